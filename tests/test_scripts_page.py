"""docs/scripts.md is true: its examples run, and its tables match the product."""

import os
import re
import shlex
import shutil
import subprocess

import pytest

from campaign.tables.schema import COLUMNS
from tests.driving import ADMIN_KEY, HONGO, ROOT

PAGE = (ROOT / "docs/scripts.md").read_text(encoding="utf-8")


def blocks(text):
    return re.findall(r"^```(\w+)\n(.*?)^```$", text, re.S | re.M)


def in_shell(transcript):
    """What a command prints, and what the page says that it prints."""
    command, expected = re.fullmatch(r"\$ (.*\n(?: {4}.*\n)*)((?s:.*))", transcript).groups()
    script = f'hongo() {{ {shlex.join(HONGO)} "$@"; }}\n{command}'
    return subprocess.check_output(["sh", "-c", script], encoding="utf-8"), expected


@pytest.mark.skipif(not (shutil.which("sh") and shutil.which("curl")), reason="needs sh and curl")
def test_the_ten_questions_have_the_answers_shown(db, url, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    settings = {"HONGO_DB": db, "HONGO_ADMIN_KEY": ADMIN_KEY, "URL": url, "no_proxy": "127.0.0.1"}
    for name, value in settings.items():
        monkeypatch.setenv(name, os.fspath(value))
    setting_up, *questions = PAGE.partition("\n## Ten questions")[2].split("\n### ")
    names = {}
    exec(dict(blocks(setting_up))["python"], names)
    for variable in capsys.readouterr().out.split()[1:]:
        monkeypatch.setenv(*variable.split("="))
    assert len(questions) == 10
    for question in questions:
        code = dict(blocks(question))
        if "console" in code:
            printed, expected = in_shell(code["console"])
        else:
            exec(code["python"], names)
            printed, expected = capsys.readouterr().out, code["text"]
        assert printed.splitlines() == expected.splitlines(), question


def test_every_route_and_column_is_on_the_page(http):
    for path, methods in http(None).get("/schema/openapi.json").json()["paths"].items():
        for method in methods:
            assert re.search(rf"`{method.upper()} {re.escape(path)}[`?]", PAGE), path
    for table, columns in COLUMNS.items():
        assert re.search(rf"^\| `{table}` \|.*\| `{' '.join(columns)}` \|$", PAGE, re.M), table
