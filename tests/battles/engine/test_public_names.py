"""The reference is the promise to plug-ins."""

import re
from pathlib import Path

import battles.engine

PAGE = Path(__file__).parents[3] / "docs" / "rulesets.md"


def test_the_reference_has_every_public_name():
    reference = PAGE.read_text(encoding="utf-8").partition("## Reference")[2]
    named = set(re.findall(r"\w+", " ".join(re.findall("`(.+?)`", reference))))
    assert set(battles.engine.__all__) - named == set()
