"""Parts of a campaign's file as grids, and what is typed or pasted there as changes to its text."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec import inspect as mi
from msgspec.structs import replace

from battles.engine.kit.enlisting import ids_from, slug, stems
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import part_type
from battles.engine.schema.errors import Malformed
from battles.engine.schema.types import Json
from battles.engine.schema.wording import capital, listed, plural, spoken
from campaign.editing.cells import Cells, GridColumn, columns_of
from campaign.editing.document import Document, Path, inline, value_at
from campaign.files.cells import entries, member
from campaign.files.grids import Span, read_grid, read_span
from campaign.files.headings import DICE, Headings
from campaign.files.ranges import range_mistakes, read_range, top_of
from campaign.setting_up.set_up_notes import notes_of, wording_of

_ROLLS = ("upto", "range")
_PIECES = ("holdings", "seats.*.units", "seats.*.leaders", "seats.*.armies")
_READERS = ("umpire", "spectator")
_NEW_ROWS = [{"upto": 6, "text": "Nothing happens."}]


class GridRow(Struct, frozen=True):
    """`key` is its place in the file, as a mistake names it."""

    key: str
    cells: list[str]


class Grid(Struct, frozen=True, kw_only=True):
    """`entries` have names, those of a `list` have none, and `rolls` are a table's rows.

    `settings` are one row alone. One that is `written` some other way is edited in the text.
    """

    path: list[str]
    title: str
    shape: Literal["entries", "rolls", "list", "settings", "written"]
    columns: list[GridColumn]
    rows: list[GridRow]


class Edit(Struct, frozen=True, kw_only=True):
    """`row` counts from 0, and the one after the last is new. `columns` are keys, from the cell on.

    To `open` a cell gives it a line in the text. A paste with no `row` takes a table's place.
    """

    do: Literal["type", "paste", "remove", "open"]
    grid: list[str]
    row: int | None = None
    columns: list[list[str]] = []
    text: str = ""


def ids_in(ruleset: AnyRuleset, data: Json) -> set[str]:
    """Formulas and effects name the entries of every grid alike, so no two share an id."""
    tables = [key for key in notes_of(ruleset).grids if key != "map"]
    return {*entries(data, [*tables, *_PIECES]), *_READERS}


def new_id(name: str, taken: set[str]) -> str:
    """It is added to those that are `taken`, and never reads as a cell of a map's grid."""
    stem = re.sub(r"^([a-z]{1,2})(\d+)$", r"\1-\2", slug(name)) or "entry"
    taken.add(id := next(ids_from(stem, taken)))
    return id


class Sheet:
    """A grid with the means to change it."""

    shape: Literal["entries", "rolls", "list", "settings"]
    holds: type = dict

    def __init__(
        self,
        ruleset: AnyRuleset,
        data: Json,
        path: Path,
        struct: mi.StructType,
        title: str = "",
        without: Collection[str] = (),
    ) -> None:
        """It has no columns for the keys that it is `without`."""
        # The notes name a key without the entry that it is in.
        notes, at = notes_of(ruleset), (path[0], *path[2:]) if path[2:] else path
        self.ruleset, self.path, self.data, self.struct = ruleset, path, data, struct
        self.title = (
            title or wording_of(notes, list(map(str, at))).label or capital(spoken(str(at[-1])))
        )
        self.given = value_at(data, path)
        self.is_written = self.given is not None and not isinstance(self.given, self.holds)
        self.rows: list[Path] = [] if self.is_written else self._rows()
        values = [value_at(data, row) for row in self.rows]
        columns = columns_of(struct, at, notes, data, values)
        self.columns = self._ordered([each for each in columns if each.key[0] not in without])

    def _ordered(self, columns: list[Cells]) -> list[Cells]:
        """A table's rows are a grid of their own."""
        return [each for each in columns if each.key != ["rows"]]

    def _rows(self) -> list[Path]:
        return [self.path]

    def _cell(self, row: int, cells: Cells) -> str:
        return cells.show(value_at(self.data, (*self.rows[row], *cells.key)))

    def grid(self) -> Grid:
        rows = [
            GridRow(key_text(path), [self._cell(i, each) for each in self.columns])
            for i, path in enumerate(self.rows)
        ]
        return Grid(
            path=list(map(str, self.path)),
            title=self.title,
            shape="written" if self.is_written else self.shape,
            columns=[
                each.column(is_used=any(row.cells[i] for row in rows))
                for i, each in enumerate(self.columns)
            ],
            rows=rows,
        )

    def change(self, document: Document, edit: Edit) -> tuple[str, Path]:
        by_key = {tuple(each.key): each for each in self.columns}
        columns = [by_key[tuple(key)] for key in edit.columns if tuple(key) in by_key]
        if self.is_written and edit.do == "open":
            return "", self.path
        if edit.do == "paste" and not self.is_written:
            return self._paste(document, edit, columns), self.path
        most = len(self.rows) - (edit.do != "type")
        is_there = edit.row is not None and 0 <= edit.row <= most and not self.is_written
        if edit.row is None or not is_there or not (columns or edit.do == "remove"):
            raise Malformed("The text no longer has that cell.")
        if edit.do == "type":
            self._fill(document, edit.row, {columns[0]: edit.text})
        elif edit.do == "remove":
            self._remove(document, edit.row)
        else:
            path = (*self.rows[edit.row], *columns[0].key)
            if value_at(self.data, path) is None:
                document.set(path, inline(columns[0].empty))
            return "", path
        return "", self.path

    def _remove(self, document: Document, row: int) -> None:
        document.remove(self.rows[row])

    def _fill(self, document: Document, row: int, texts: dict[Cells, str]) -> None:
        values = {tuple(each.key): self._read(each, text) for each, text in texts.items()}
        if row >= len(self.rows):
            self.rows.append(self._add(document, _nested(values)))
            return
        for cells, value in zip(texts, values.values(), strict=True):
            path = (*self.rows[row], *cells.key)
            old = value_at(self.data, path)
            if (type(old), old) == (type(value), value):
                continue
            if value is not None:
                document.set(path, value)
            elif cells.is_entry and self._is_emptied(path[:-1], cells.key[0], values):
                # An empty price would make a thing free, where none means that it is not sold.
                document.remove(path[:-1])
            else:
                document.remove(path)

    def _is_emptied(self, path: Path, name: str, values: dict[tuple[str, ...], Any]) -> bool:
        left = {(name, id): old for id, old in value_at(self.data, path).items()} | values
        return all(value is None for key, value in left.items() if key[0] == name)

    def _read(self, cells: Cells, text: str) -> Any:
        return cells.read(text)

    def _add(self, document: Document, values: Json) -> Path:
        raise Malformed(f"{self.title} cannot have another row.")

    def _paste(self, document: Document, edit: Edit, columns: list[Cells]) -> str:
        if not (rows := read_grid(edit.text, None if edit.row is None else "\t")):
            raise Malformed("There is nothing to paste.")
        headed = [self._headed(heading) for heading in rows[0]]
        has_headings = self._are_headings(rows[0], headed)
        titles = rows.pop(0) if has_headings else [f"column {i + 1}" for i in range(len(headed))]
        if not rows:
            raise Malformed("There are headings, and no rows under them.")
        wanted = headed if has_headings else [*columns, *[None] * len(titles)][: len(titles)]
        taken = {
            i: c
            for i, c in enumerate(wanted)
            if c and (c.types or c.is_list) and c not in wanted[:i]
        }
        texts = [{cells: row[i] for i, cells in taken.items()} for row in rows]
        self._take(document, None if has_headings else edit.row, texts)
        said = f"Took {plural(len(rows), 'row')} into {self.title}."
        left = [
            t or "a column"
            for i, t in enumerate(titles)
            if i not in taken and any(r[i] for r in rows)
        ]
        return f"{said} Left out {listed(left)}, which no column here takes." if left else said

    def _headed(self, heading: str) -> Cells | None:
        """A column's own name comes first, and then whatever a long table would take it for."""
        words = stems(heading)
        own = (each for each in self.columns if words and words in map(stems, each.names))
        meant = Headings(self.struct, self.data, has_ids=False).meant(heading)
        usual = (each for it in meant for each in self.columns if tuple(each.key) == it.key)
        return next(own, None) or next(usual, None)

    def _are_headings(self, cells: list[str], headed: list[Cells | None]) -> bool:
        has_numbers = any(read_span(cell) for cell in cells)
        return not has_numbers and (
            self.columns[0] in headed or 2 * sum(map(bool, headed)) > len(cells) > 1
        )

    def _take(self, document: Document, first: int | None, texts: list[dict[Cells, str]]) -> None:
        for i, each in enumerate(texts, max(0, min(first or 0, len(self.rows)))):
            self._fill(document, i, each)


class Settings(Sheet):
    shape = "settings"


class Entries(Sheet):
    shape = "entries"

    @cached_property
    def rows_type(self) -> Any:
        rows = member(part_type(self.struct, "rows"), mi.ListType)
        return rows and member(rows.item_type, mi.StructType)

    @cached_property
    def ids(self) -> set[str]:
        return ids_in(self.ruleset, self.data)

    def _rows(self) -> list[Path]:
        return [(*self.path, id) for id in self.given or ()]

    def _cell(self, row: int, cells: Cells) -> str:
        """A table that is pasted in the text may give its dice in a heading."""
        rows, own = value_at(self.data, (*self.rows[row], "rows")), super()._cell(row, cells)
        if cells.key == ["dice"] and not own and isinstance(rows, str):
            headed = DICE.search(rows.strip().partition("\n")[0])
            return headed[0].lower() if headed else ""
        return own

    def _paste(self, document: Document, edit: Edit, columns: list[Cells]) -> str:
        rows = read_grid(edit.text, None if edit.row is None else "\t")[1:]
        if self.rows_type and rows and all(len(row) > 1 and read_span(row[0]) for row in rows):
            cure = "Type the table's name here, and then paste them into its own grid below"
            raise Malformed(f"Those are the rows of one table. {cure}.")
        return super()._paste(document, edit, columns)

    def _new_id(self, values: Json) -> str:
        if not isinstance(name := values.get("name"), str):
            raise Malformed("Give a new row its name first.")
        return new_id(name, self.ids)

    def _add(self, document: Document, values: Json) -> Path:
        id = self._new_id(values)
        document.set((*self.path, id), values | ({"rows": _NEW_ROWS} if self.rows_type else {}))
        return (*self.path, id)

    def _take(self, document: Document, first: int | None, texts: list[dict[Cells, str]]) -> None:
        """Rows that come with their names change the entries of those names, or else are new."""
        if first is not None and self.columns[0] not in texts[0]:
            return super()._take(document, first, texts)
        names = (str(value_at(self.data, (*row, "name")) or row[-1]) for row in self.rows)
        rows = {name.casefold(): i for i, name in enumerate(names)}
        for each in texts:
            if not (name := each.get(self.columns[0], "")):
                raise Malformed("Each row needs a name. Head its column Name.")
            self._fill(document, rows.pop(name.casefold(), len(self.rows)), each)
        return None


class Rolls(Sheet):
    shape = "rolls"
    holds = list

    def _rows(self) -> list[Path]:
        return [(*self.path, i) for i in range(len(self.given or ()))]

    def _ordered(self, columns: list[Cells]) -> list[Cells]:
        """One column stands for both ways of writing a roll."""
        others = (each for each in columns if each.key != ["range"])
        return sorted(others, key=lambda each: each.key != ["upto"])

    def _range(self, row: int) -> Span | None:
        written = value_at(self.given, (row, "range"))
        return read_span(written) if isinstance(written, str) else None

    def _most(self, row: int) -> int | None:
        most = span.most if (span := self._range(row)) else value_at(self.given, (row, "upto"))
        return most if type(most) is int and row >= 0 else None

    def _cell(self, row: int, cells: Cells) -> str:
        if cells.key != ["upto"] or (most := self._most(row)) is None:
            return super()._cell(row, cells)
        span, before = self._range(row), self._most(row - 1)
        if (least := span.least if span else None if before is None else before + 1) is None:
            return f"up to {most}"
        return f"{least} to {most}" if least < most else str(most)

    def grid(self) -> Grid:
        grid = super().grid()
        roll = {"label": "Roll", "kind": "roll", "help": "Such as 7 or 11-15."}
        columns = [replace(c, **roll) if c.key == ["upto"] else c for c in grid.columns]
        return replace(grid, columns=columns)

    def _read(self, cells: Cells, text: str) -> Any:
        if cells.key == ["upto"] and (span := read_span(text)):
            return top_of(span)
        return cells.read(text)

    def _fill(self, document: Document, row: int, texts: dict[Cells, str]) -> None:
        super()._fill(document, row, texts)
        if not (span := read_span(texts.get(self.columns[0], ""))):
            return
        document.remove((*self.rows[row], "range"))
        # A row starts where the one before it ends, so a new start is a change to that one.
        if row and span.least not in (None, span.most) and len(texts) == 1:
            document.remove((*self.rows[row - 1], "range"))
            document.set((*self.rows[row - 1], "upto"), (span.least or 0) - 1)

    def _add(self, document: Document, values: Json) -> Path:
        row = {"upto": (self._most(len(self.rows) - 1) or 0) + 1, **values}
        path = (*self.path, len(self.rows))
        document.set(*((path, row) if self.rows else (self.path, [row])))
        self.given = [*(self.given or ()), row]
        return path

    def _headed(self, heading: str) -> Cells | None:
        is_dice = any(DICE.fullmatch(word) for word in heading.split())
        return self.columns[0] if is_dice else super()._headed(heading)

    def _take(self, document: Document, first: int | None, texts: list[dict[Cells, str]]) -> None:
        """A whole table takes the old one's place. A row with the same words keeps the rest."""
        roll = self.columns[0]
        if roll in texts[0]:
            dice = "" if first else value_at(self.data, (*self.path[:-1], "dice"))
            _check_rolls([each[roll] for each in texts], str(dice or ""))
        if first or (first == 0 and roll not in texts[0]):
            return super()._take(document, first, texts)
        old = {str(row.get("text")): row for row in self.given or () if isinstance(row, dict)}
        rows = []
        for i, each in enumerate(texts, 1):
            new = _nested({tuple(c.key): self._read(c, text) for c, text in each.items()})
            kept = old.get(str(new.get("text")), {})
            rows.append({"upto": i} | {k: v for k, v in kept.items() if k not in _ROLLS} | new)
        return document.set(self.path, inline(rows, in_lines=True))


def _check_rolls(rolls: list[str], dice: str) -> None:
    spans = {line: read_range(text) for line, text in enumerate(rolls, 1)}
    for line, problem in range_mistakes(spans, dice):
        raise Malformed(f"On line {line} of those rows, {problem}.")


def _nested(values: dict[tuple[str, ...], Any]) -> Json:
    whole: Json = {}
    for (*outer, name), value in values.items():
        if value is not None:
            table = whole
            for step in outer:
                table = table.setdefault(step, {})
            table[name] = value
    return whole


def key_text(path: Path) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in path).removeprefix(".")
