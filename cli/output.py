"""Printing. Whatever a user named is printed as plain text, never as markup or escapes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import msgspec

from battles.engine.words import Json, capital, printable, spoken
from campaign.reading.sheets import as_csv, columns

if TYPE_CHECKING:
    from rich.console import Console

Part = str | tuple[str, str]


@cache
def _console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, highlight=False, markup=False, emoji=False)


def say(*parts: Part, indent: int = 0, stderr: bool = False) -> None:
    """One paragraph. A part is text, or text and its style."""
    from rich.text import Text

    pieces = [(part, "") if isinstance(part, str) else part for part in parts]
    text = Text.assemble(*((printable(words), style) for words, style in pieces))
    console = _console(stderr=stderr)
    # Only a terminal gets wrapped lines; a pipe keeps each paragraph whole, for grep.
    # Nor is a link ever broken, which would spoil it.
    wraps = console.is_terminal and "://" not in text.plain
    lines = text.wrap(console, console.width - indent) if wraps else text.split()
    for line in lines or [Text()]:
        console.print(Text(" " * indent) + line, soft_wrap=True)


def write(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def print_json(value: object) -> None:
    write(msgspec.json.encode(value) + b"\n")


def cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(cell, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}={cell(item)}" for key, item in value.items())
    return "" if value is None else printable(str(value))


def print_table(rows: Sequence[Json], only: Sequence[str] = ()) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    names = [name for name in only or columns(rows) if any(cell(row.get(name)) for row in rows)]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in names:
        numeric = all(type(row.get(name)) in (int, type(None)) for row in rows)
        table.add_column(
            Text(printable(capital(spoken(name)))),
            justify="right" if numeric else "left",
            overflow="fold",
            no_wrap=name in ("id", "token", "rule"),
        )
    for row in rows:
        table.add_row(*(Text(cell(row.get(name))) for name in names))
    console = _console()
    if not console.is_terminal:
        console.width = 200
    console.print(table)


def print_rows(
    rows: Sequence[object], *, json: bool, csv: bool, empty: str, only: Sequence[str] = ()
) -> None:
    """A table in the format asked for. `only` picks the columns that people see."""
    plain = msgspec.to_builtins(rows)
    if json:
        print_json(plain)
    elif csv:
        write(as_csv(plain).encode())
    elif rows:
        print_table(plain, only)
    else:
        say(empty)


@contextmanager
def progress(doing: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call what it gives with the work done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    parts = (doing, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*parts, console=_console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.advance(task, done)
