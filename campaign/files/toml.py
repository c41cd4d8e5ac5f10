"""TOML as people type and paste it, and the lines that its keys and its slips are on."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from battles.engine.schema.errors import Malformed
from battles.engine.schema.steps import count_steps
from battles.engine.schema.types import Json

_MOST_SLIPS = 50

_PARTS = re.compile(
    r'"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#[^\n]*'
    r'|[\u201c\u201d\u201e](?P<curly>[^\u201c\u201d\u201e"\n]*)[\u201c\u201d"]'
    r"|(?P<space>[\u00a0\u2000-\u200b\u202f\u3000\ufeff])",
    re.DOTALL,
)
_HINTS = {
    r"^\{\\rtf": "This is rich text. Save it as plain text.",
    "[\u201c\u201d\u2018\u2019]": "Curly quotes must be straight ones.",
    r"=\s*(True|False|TRUE|FALSE|yes|no)\b": "Write true or false, in small letters.",
    r"=\s*(?!true\b|false\b)\d*[^\W\d]": 'Text and dice go in quotes, as in "2d6".',
    r"\{[^}]*$": "A table in braces must end on the line where it starts.",
    r"^\s*[\w-]+\s*:": "Write key = value.",
}


def mended(text: str) -> str:
    """Word processors curl quotes, and web pages have no-break spaces. Text keeps its own."""

    def mend(part: re.Match[str]) -> str:
        if part["curly"] is not None:
            return f'"{part["curly"]}"'
        return " " if part["space"] else part[0]

    return text if text.isascii() else _PARTS.sub(mend, text)


def bare_of_text(text: str) -> str:
    """With each string and comment blanked out, so that only TOML's own signs are left in place."""
    return _PARTS.sub(lambda part: (" " if part[0][0] == "#" else "x") * len(part[0]), text)


def read_toml(text: str) -> Json:
    try:
        return tomllib.loads(mended(text))
    except (ValueError, RecursionError):
        line, problem = next(slips(text))
        raise Malformed(f"Line {line}: {problem}" if line else problem) from None


def slips(text: str) -> Iterator[tuple[int | None, str]]:
    """Each line that is not TOML. One that comes straight after another is put down to that."""
    lines, last = mended(text).split("\n"), -1
    for _ in range(_MOST_SLIPS):
        try:
            tomllib.loads("\n".join(lines) + "\n")
        except (ValueError, RecursionError) as error:
            found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error), re.DOTALL)
            if not found:
                if last < 0:
                    yield None, f"this is not valid TOML: {error}. Is a bracket or quote left open?"
                return
            at = int(found[2]) - 1
            if last < 0 or any(line.strip() for line in lines[last:at]):
                yield at + 1, _explained(found[1], lines[at], int(found[3]))
            lines[at], last = "", at
        else:
            return


def _explained(cause: str, line: str, column: int) -> str:
    bare = re.sub(r'"[^"]*"', '""', line).partition("#")[0]
    hints = (f" {hint}" for pattern, hint in _HINTS.items() if re.search(pattern, bare))
    hint = " Is a comma missing before it?" if cause == "Unclosed array" else next(hints, "")
    near = line[max(0, column - 30) : column + 30].strip()
    return f"this is not valid TOML ({cause[:1].lower()}{cause[1:]}): {near!r}.{hint}"


class Lines:
    """tomllib gives no places, so a key's line is that of the shortest start that has the key."""

    def __init__(self, text: str) -> None:
        self.lines = mended(text).split("\n")
        self.upto = cache(self._upto)

    def of(self, key: str) -> int | None:
        """For a key that is missing, the line of the table that lacks it."""
        steps = [name or int(i) for name, i in re.findall(r"([^.\[\]]+)|\[(\d+)\]", key)]
        if not (depth := _depth(self.upto(len(self.lines)), steps)):
            return None
        counts = range(len(self.lines))
        return bisect_left(counts, depth, key=lambda count: _depth(self.upto(count), steps))

    def opens_a_text(self, line: int) -> bool:
        """Whether a text of several lines starts on the line after this one."""
        return self.lines[line - 1].endswith(('"""', "'''"))

    def _upto(self, count: int) -> Json:
        """What the first lines hold, with as many more as it takes to finish a value."""
        for end in range(count, len(self.lines) + 1):
            count_steps(end)
            for closing in ("", "\n]", '\n"""', "\n'''"):
                with suppress(tomllib.TOMLDecodeError):
                    return tomllib.loads("\n".join(self.lines[:end]) + closing)
        return {}


def _depth(data: Any, steps: list[str | int]) -> int:
    for depth, step in enumerate(steps):
        try:
            data = data[step]
        except (LookupError, TypeError):
            return depth
    return len(steps)
