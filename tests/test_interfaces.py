"""A program written against a release keeps working."""

import pytest

from tests import interfaces

UPDATE = "Run `uv run python -m tests.interfaces`."


@pytest.mark.parametrize("kind", interfaces.KINDS, ids=lambda kind: kind.__name__)
def test_nothing_released_is_gone_and_nothing_new_is_unlisted(kind):
    # The tests' own game is no part of the product.
    now = {line for line in kind() if "shells" not in line.lower()}
    assert sorted(interfaces.released(kind) - now) == []
    assert sorted(now - interfaces.released(kind)) == [], UPDATE


def test_the_command_reference_is_up_to_date():
    assert interfaces.REFERENCE.read_text(encoding="utf-8") == interfaces.reference(), UPDATE
