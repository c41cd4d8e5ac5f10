"""Every rule is explained, and held by a test."""

import ast
from pathlib import Path

from campaign import registry

ROOT = Path(__file__).parents[1]


def ids_given_to(names, folders):
    """The text arguments of every call to a function with one of these names."""
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    sources = (file.read_text("utf-8") for file in files)
    likely = (text for text in sources if any(f"{name.split('.')[-1]}(" in text for name in names))
    nodes = (node for text in likely for node in ast.walk(ast.parse(text)))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    return {
        arg.value
        for call in calls
        for arg in call.args
        if isinstance(arg, ast.Constant) and f".{ast.unparse(call.func)}".endswith(names)
    }


def explained():
    return {rule.id for rule in registry.rules() if not rule.id.startswith("shells.")}


def test_every_rule_has_a_test_and_every_tested_rule_is_explained():
    assert ids_given_to(("mark.rule",), ["tests"]) ^ explained() == set()


def test_every_rule_that_the_code_cites_is_explained():
    assert ids_given_to((".rule", ".citing"), ["battles", "campaign"]) - explained() == set()


def test_no_rule_is_explained_twice():
    ids = [rule.id for rule in registry.rules()]
    assert len(ids) == len(set(ids))
