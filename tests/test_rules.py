"""Every rule is explained, and held by a test."""

import ast
from pathlib import Path

from campaign import registry

ROOT = Path(__file__).parents[1]


def ids_given_to(names, folders):
    """The text arguments of every call to a function with one of these names."""
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    return {
        arg.value
        for call in calls
        if f".{ast.unparse(call.func)}".endswith(names)
        for arg in call.args
        if isinstance(arg, ast.Constant)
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
