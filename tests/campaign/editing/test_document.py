"""Whatever is set or removed, the text says what a plain table would, and keeps its comments."""

import random
import tomllib

import pytest

from campaign.editing.document import Document
from campaign.editing.shipped import starter, whole_file

AWKWARD = """\
# One
a.b = 1  # [not] a header
"x = y".z = '''
[inside]
# a string'''
list = [  # two
  { p = "]", q.r = 2 },
  # Three
  { p = "\\"" },
]

# Four
[t.u]
v = { w = { x = 1 } }
[other]
[t]
k.l = 1
k.m = 2
[[rows]]
n = 1
[rows.more]
n = 2
# Five
[[rows]]
n = 3
"""
VALUES = [7, False, 'a "b"\n# c', [], {"k": {"l": 1}}, [{"n": 1}]]


def tables_in(value, path=()):
    if isinstance(value, dict):
        yield path, value
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    for step, part in parts:
        if isinstance(part, dict | list):
            yield from tables_in(part, (*path, step))


def without_empties(value):
    """A table that only dotted keys made goes with the last of them."""
    if isinstance(value, list):
        return [without_empties(each) for each in value]
    if isinstance(value, dict):
        return {k: v for k, each in value.items() if (v := without_empties(each)) != {}}
    return value


@pytest.mark.parametrize("text", [AWKWARD, starter(), whole_file("open/campaign")], ids=range(3))
def test_any_change_is_that_change_alone(text):
    chance = random.Random("editor")
    assert str(Document(text)) == text
    for _ in range(300 if text == AWKWARD else 40):
        document, expected = Document(text), tomllib.loads(text)
        path, table = chance.choice(list(tables_in(expected)))
        key = chance.choice([*table, "new key"])
        if key in table and chance.random() < 0.4:
            document.remove((*path, key))
            del table[key]
        else:
            table[key] = chance.choice(VALUES)
            document.set((*path, key), table[key])
        assert without_empties(document.data()) == without_empties(expected), (path, key)
        comments = [line for line in text.splitlines() if line.startswith("# ")]
        assert [c for c in comments if c not in str(document) and "string" not in c] == []
