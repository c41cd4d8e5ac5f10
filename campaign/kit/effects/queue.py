"""The effects that wait in a lane. Their names are plain data, so a pause saves no stack."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from battles.effects import Effect
from battles.engine import Agenda, Board, Mark, Table
from battles.engine.play.agenda import in_lane
from campaign.kit.effects.places import Place, is_plain, places_in
from campaign.kit.formulas.language import tag_of
from campaign.kit.formulas.names import Bound

# A table or a card can lead back to itself, and the game must still go on.
LONGEST_RUN = 1000


class Kept(Struct, frozen=True, array_like=True):
    """A name's type and value. `since` tells it from any other that has the same name."""

    type: str
    value: Any
    since: int = -1


class Waiting(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A plain `effect` is kept whole. Any other is read from its `place` when its time comes.

    One that goes through a list, or repeats, keeps what it has `left` to do.
    """

    effect: Effect | None = None
    place: Place | None = None
    seat: str
    source: str
    rule: str
    names: dict[str, Kept] = {}
    left: Kept | None = None
    seen_by: list[str] | None = None


QUEUE = Agenda("_effects", Waiting)
# How many effects have run since the queue was last empty.
RUN = Mark("_effects_run", int, default=0)
MARKS: list[Mark[Any]] = [QUEUE, RUN]


def kept(bound: Bound, since: int = -1) -> Kept:
    return Kept(tag_of(bound.type), bound.value, since)


def queue_effects(
    t: Table[Any],
    effects: Sequence[Effect],
    seat: str,
    source: str,
    names: Mapping[str, Bound | Kept] = {},
) -> None:
    """They go to the front, so that a row's effects come before the rest of its card's.

    They are whole lists of the scenario's own. `names` are those that they have beside `me`.
    """
    if not effects or is_cut_short(t, source, effects[0]):
        return
    own = {n: kept(it) if isinstance(it, Bound) else it for n, it in names.items() if n != "me"}
    blank = Waiting(seat=seat, source=source, rule=t.rule, names=own, seen_by=t.run.audience)

    def waiting(effect: Effect) -> Waiting:
        place = None if is_plain(effect) else places_in(t.scenario).of(effect)
        return replace(blank, place=place) if place else replace(blank, effect=effect)

    in_lane(QUEUE, t.lane).put_first(t, t.game, *map(waiting, effects))


def is_cut_short(t: Table[Any], source: str, first: Effect) -> bool:
    """Whether this run of effects is too long to take any more. The story then says so."""
    queued = t.game.items(in_lane(QUEUE, t.lane).name)
    if is_cut := len(queued) + t.game[in_lane(RUN, t.lane)] > LONGEST_RUN:
        place = places_in(t.scenario).of(first)
        these = f"those from {place.key} on" if place and not is_plain(first) else "these"
        t.note(f"{source} leads to too many effects, so {these} are passed over.")
    return is_cut


def next_in(board: Board[Any], lane: str) -> Effect | None:
    """The effect that a lane is at."""
    waiting = in_lane(QUEUE, lane).next(board.game)
    if waiting and waiting.place:
        found = places_in(board.scenario).find(waiting.place)
        return found.effect if found else None
    return waiting.effect if waiting else None


def bind(t: Table[Any], name: str, bound: Bound, count: int) -> None:
    """Gives a name to the next few effects, which are the rest of its list."""
    queue, new = in_lane(QUEUE, t.lane), kept(bound, t.game[in_lane(RUN, t.lane)])
    if count and (waiting := t.game[queue]):
        named = [replace(each, names={**each.names, name: new}) for each in waiting[:count]]
        t.set(t.game, queue, [*named, *waiting[count:]])


def rebind(t: Table[Any], name: str, was: Kept, value: Any) -> None:
    """Changes a name's value for every effect that has it from the same `let`."""
    queue, now = in_lane(QUEUE, t.lane), {name: replace(was, value=value)}
    changed = [
        replace(each, names=each.names | now) if each.names.get(name) == was else each
        for each in t.game[queue]
    ]
    t.set(t.game, queue, changed or None)
