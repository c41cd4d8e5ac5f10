"""A file's `[standings]`: columns that are formulas, and the order in which they rank the seats."""

from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from battles.engine import Id, Json, Malformed, if_unknown, mistake
from campaign.kit.formulas.kinds import SEAT
from campaign.kit.formulas.language import Language
from campaign.kit.formulas.names import NUMBER, Environment, Field, name_of
from campaign.kit.formulas.parsing import Formula, parse
from campaign.kit.standings import LESS_IS_BETTER

_MOST_COLUMNS = 30
# The sheets have these columns already, or the page takes them for a row's own.
_TAKEN = ("side", "name", "rank", "team", "seats", "id", "label")
# A seat's place. The columns decide it, so none of them can read it.
RANK = Field(NUMBER, lambda world, seat: world.rank(seat))


class StandingsTable(Struct, frozen=True, kw_only=True):
    """The columns of the standings, and which of them rank the seats."""

    order: Annotated[
        list[Annotated[str, Meta(max_length=61)]],
        Meta(
            min_length=1,
            max_length=_MOST_COLUMNS,
            description="The first decides, and the rest break ties. Write -lost for fewest lost.",
        ),
    ]
    columns: Annotated[
        dict[Id, Annotated[str, Meta(max_length=1000)]],
        Meta(
            min_length=1,
            max_length=_MOST_COLUMNS,
            description="A formula for each, such as sum(3 for b in me.battles if b.won).",
        ),
    ]
    shown: Annotated[
        list[Id],
        Meta(max_length=_MOST_COLUMNS, description="The columns to show first, from the left."),
    ] = []

    @property
    def left_to_right(self) -> list[str]:
        """A house rule may have added columns, or taken some away."""
        ranking = (name.removeprefix(LESS_IS_BETTER) for name in self.order)
        every = dict.fromkeys([*self.shown, *ranking, *self.columns])
        return [id for id in every if id in self.columns]


def with_columns_shown(table: object) -> object:
    """A log sorts a table's keys, so the order in which they were written is kept as a list."""
    given: Json = table if isinstance(table, dict) else {}
    columns, shown = given.get("columns"), given.get("shown", [])
    if not (isinstance(columns, dict) and isinstance(shown, list)):
        return table
    rest = [id for id in columns if id not in shown]
    return {**given, "shown": [*shown, *rest][:_MOST_COLUMNS]}


@dataclass(frozen=True, eq=False)
class Column(Field):
    id: str


class Columns(NamedTuple):
    """Each sound formula comes after those that it reads. `mistakes` has the others' problems."""

    formulas: dict[str, Formula]
    mistakes: dict[str, str]


def columns_of(table: StandingsTable, language: Language) -> Columns:
    texts = tuple(table.columns.items())
    return language.remember(texts, lambda: _parsed(texts, language.environment({"me": SEAT})))


def _parsed(texts: tuple[tuple[str, str], ...], plain: Environment) -> Columns:
    columns = {name_of(id): _column(id) for id, _ in texts}
    formulas, mistakes = {}, {}
    given = {name: it for name, it in plain.own.get(SEAT, {}).items() if it is not RANK}
    plain = plain._replace(own={**plain.own, SEAT: given})
    for id, text in texts:
        own: dict[str, Field] = {**given, **columns}
        # No column can read itself, so `gold = "me.gold"` must mean the resource.
        if hidden := plain.fields(SEAT).get(name_of(id)):
            own[name_of(id)] = hidden
        try:
            formulas[id] = parse(text, plain._replace(own={**plain.own, SEAT: own}))
        except Malformed as error:
            mistakes[id] = error.message
    while True:
        reads = {id: _columns_read(formulas[id]) for id in formulas}
        try:
            in_order = list(TopologicalSorter(reads).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            mistakes[cycle[0]] = f"it depends on itself: {' reads '.join(cycle)}"
            del formulas[cycle[0]]
        else:
            return Columns({id: formulas[id] for id in in_order if id in formulas}, mistakes)


def _column(id: str) -> Column:
    return Column(NUMBER, lambda world, seat: world.column(id, seat), id)


def _columns_read(formula: Formula) -> list[str]:
    return [field.id for field in formula.fields.values() if isinstance(field, Column)]


def standings_mistakes(table: StandingsTable, language: Language) -> Iterator[Malformed]:
    written: dict[str, str] = {}
    for id in table.columns:
        key = f"standings.columns.{id}"
        if id in _TAKEN:
            yield mistake(key, f"{id!r} is one of the sheet's own columns. Choose another name")
        elif (first := written.setdefault(name_of(id), id)) != id:
            yield mistake(key, f"a formula could not tell this from {first!r}")
    for id, problem in columns_of(table, language).mistakes.items():
        yield mistake(f"standings.columns.{id}", problem)
    ranking = [name.removeprefix(LESS_IS_BETTER) for name in table.order]
    for i, id in enumerate(ranking):
        yield from if_unknown(f"standings.order[{i}]", "column", id, table.columns)
        if id in ranking[:i]:
            yield mistake(f"standings.order[{i}]", f"{id!r} is in the order already")
