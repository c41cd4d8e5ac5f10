"""The parts that a formula's value is made of, for "why?"."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from battles.engine import listed, spoken
from battles.engine.story.values import Path
from battles.engine.story.workings import Part, Working
from campaign.kit.formulas.columns import Column
from campaign.kit.formulas.kinds import BATTLE
from campaign.kit.formulas.names import Computed, Names, Stored
from campaign.kit.formulas.parsing import Formula
from campaign.kit.formulas.world import FailedWithin, World, for_seat
from campaign.kit.standings import in_brief

if TYPE_CHECKING:
    from campaign.kit.formulas.evaluating import Item


class Source(NamedTuple):
    """A column of the standings, or else a computed field, and whose."""

    id: str
    owner: str
    is_column: bool = False


def working_of_field(world: World, id: str, owner: str) -> Working:
    if isinstance(value := world.shown(id, owner), FailedWithin):
        return Working(None, f"since {value.key} {value.problem}")
    return working(world, Source(id, owner), value)


def working(
    world: World, asked: Source, value: Any, columns: Mapping[str, Formula] = {}
) -> Working:
    """It leads through any other formulas that it reads, to their battles too."""

    def formula_of(source: Source) -> tuple[Formula, Names]:
        if source.is_column:
            return columns[source.id], for_seat(source.owner)
        return world.language.formulas[source.id], world.names_of_field(source.id, source.owner)

    parts: list[Part] = []
    stored: list[Path] = []
    clauses: list[str] = []
    waiting = [asked]
    for source in waiting:
        for each in _trace(world, *formula_of(source), source, asked):
            match each:
                case Part():
                    parts.append(each)
                case str():
                    clauses.append(each)
                case (Column(id=id) | Computed(id=id) as field, owner):
                    if (more := Source(id, owner, isinstance(field, Column))) not in waiting:
                        waiting.append(more)
                case (Stored(id=id), owner):
                    stored.append(Path(owner.partition(" ")[0], id))
    where = f", where {listed(list(dict.fromkeys(clauses)))}" if clauses else ""
    return Working(value, f"by {formula_of(asked)[0].text}{where}", parts, stored)


def _trace(
    world: World, formula: Formula, names: Names, source: Source, asked: Source
) -> Iterator[Any]:
    from campaign.kit.formulas.evaluating import Tracer

    tracer, is_asked = Tracer(formula, world), source == asked
    world.run(tracer, names)
    whose = "" if source.owner == asked.owner else f" of {world.piece(source.owner).name}"
    for item in tracer.items:
        term = "" if item.term.text == formula.text else item.term.text
        column = "" if is_asked else f"the {spoken(source.id)}{whose}"
        part = _part(world, item, " in ".join(filter(None, (term, column))))
        if part.battle:
            yield part
        elif is_asked:
            yield part.text
    for reading in tracer.readings:
        if is_asked and reading.term.text != formula.text:
            yield f"{reading.term.text} is {world.words(reading.field.type, reading.value)}"
        yield reading.field, reading.owner


def _part(world: World, item: "Item", whole: str) -> Part:
    """Says what an item gave. `whole` names what it gave it to, if that is not plain."""
    battles = [world.fought(it) for kind, it in item.things if kind is BATTLE and it]
    others = [world.words(kind, it) for kind, it in item.things if kind is not BATTLE]
    is_number = isinstance(item.value, int) and item.term.function != "len"
    amount = int(item.value) if is_number else 1 if item.term.function == "len" else None
    if item.term.function in ("sum", "len"):
        did = f"adds {amount}{whole and f' to {whole}'}"
    else:
        did = f"{f'gives {amount} to' if is_number else 'counts in'} {whole or 'the formula'}"
    if not battles:
        return Part("", f"{listed(others)} {did}", amount)
    through = f", for {listed(others)}" if others else ""
    return Part(battles[0].battle.id, f"{in_brief(battles[0])} {did}{through}.", amount)
