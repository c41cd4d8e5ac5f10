"""What each seat knows of others' armies and of places, and the lines of its report on them."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from battles.engine import GAME, Piece, rule
from battles.engine.log import events as e
from battles.engine.log.marks import TEAM
from campaign.kit.marks import STATUS
from campaign.rules.open_campaign.file.map_keys import CONVOY
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching.watching import Circle, Lookouts, Seen
from campaign.rules.open_campaign.theatre.armies import Theatre, map_of
from campaign.rules.open_campaign.theatre.marks import AT, OWNERS, SIGHTINGS, Held, Sighting
from campaign.rules.open_campaign.theatre.secrets import is_on_the_map

RULE = "map.fog"
# A lost sighting is forgotten once it is this many turns old.
REMEMBERED_FOR = 3
# A seat's own orders wait for the turn's end, and a fork's seats know just what they knew.
_UNSTIRRING = ("map.convoys", "map.armies", "umpire.fork")
_RUNGS: list[int] = [n * 10**power for power in range(6) for n in (1, 2, 5)]


class Knowledge(NamedTuple):
    sightings: dict[str, Sighting]
    owners: dict[str, Held]


def knowledge_of(board: CampaignBoard, seat: str) -> Knowledge:
    return Knowledge(board.game[SIGHTINGS[seat]], board.game[OWNERS[seat]])


def write(t: CampaignTable, seat: str, was: Knowledge, now: Knowledge) -> None:
    if now.sightings != was.sightings:
        t.set(t.game, SIGHTINGS[seat], now.sightings or None)
    if now.owners != was.owners:
        t.set(t.game, OWNERS[seat], now.owners or None)


def roughly(figures: int) -> int:
    """The nearest of 1, 2, 5, 10, 20, 50 and so on, by ratio."""
    return next((low for low, high in pairwise(_RUNGS) if figures**2 < low * high), _RUNGS[-1])


def sighting_of(theatre: Theatre, army: Piece, spot: str, turn: int | None) -> Sighting:
    strength = 0 if army.group == CONVOY else roughly(theatre.strength(army))
    return Sighting(army.name, army.side, spot, strength, turn)


def _since_the_last_look(t: CampaignTable) -> list[e.AnyEvent]:
    found = []
    for event in reversed([*t.run.so_far, *t.run.events]):
        if isinstance(event, e.Revealed) and event.rule == RULE:
            break
        found.append(event)
    return found[::-1]


def is_stirred(t: CampaignTable) -> bool:
    """Whether this record has changed what is in sight."""
    events = _since_the_last_look(t) if map_of(t).has_fog else ()
    return any(event.rule not in _UNSTIRRING and _stirs(t, event) for event in events)


def _stirs(t: CampaignTable, event: e.AnyEvent) -> bool:
    match event:
        case e.Ruled(key=["map", *_]):
            return True
        case e.Marked(piece=id, mark=mark) if id == GAME:
            return TEAM.covers(mark) or (STATUS.covers(mark) and event.value != "away")
        case e.Marked(piece=id, mark=AT.name | "side") | e.Removed(piece=id):
            piece = t.state.pieces.get(id) or t.state.removed[id]
        case e.Placed(piece=piece):
            pass
        case _:
            return False
    return is_on_the_map(piece)


@rule(RULE)
def look(t: CampaignTable, glimpses: Mapping[Circle, Seen] | None = None) -> None:
    """Brings what each seat knows up to date. There are `glimpses` only as a turn is resolved."""
    if not map_of(t).has_fog:
        return
    losses = _places_lost(t)
    t.consult_secret()
    lookouts = Lookouts(CampaignWorld(t))
    for circle, seen in lookouts.now().items():
        readers: dict[str, list[str]] = {}
        for seat in circle:
            was, glimpsed = knowledge_of(t, seat), (glimpses or {}).get(circle, Seen())
            now = Knowledge(
                _sightings(lookouts, circle, was, glimpsed, seen, forgets=glimpses is not None),
                _owners(t, was, glimpsed.owners | losses.get(seat, {}), seen),
            )
            write(t, seat, was, now)
            for line in news(t, was, now):
                readers.setdefault(line, []).append(seat)
        for line, seats in readers.items():
            with t.run.shown_to(seats):
                t.note(line)
    for seat in (each for each in t.seats if each not in lookouts.circle_of):
        _go_stale(t, seat)


def _go_stale(t: CampaignTable, seat: str) -> None:
    """A seat that has retired has nothing in sight any more."""
    was, turn = knowledge_of(t, seat), max(1, t.round)
    sightings = {id: replace(it, turn=it.turn or turn) for id, it in was.sightings.items()}
    write(t, seat, was, Knowledge(sightings, _owners(t, was, {}, Seen())))


def _places_lost(t: CampaignTable) -> dict[str, dict[str, str]]:
    """Whoever saw a place change hands knows to whom."""
    places, found = map_of(t).places, dict[str, dict[str, str]]()
    for event in _since_the_last_look(t):
        if isinstance(event, e.Marked) and event.mark == "side" and event.piece in places:
            for seat in event.seen_by or ():
                found.setdefault(seat, {})[event.piece] = event.value or ""
    return found


def _sightings(
    lookouts: Lookouts, circle: Circle, was: Knowledge, glimpsed: Seen, seen: Seen, *, forgets: bool
) -> dict[str, Sighting]:
    theatre, watched = lookouts.theatre, lookouts.watched[circle]
    state, turn = theatre.board.state, max(1, theatre.board.round)
    # A convoy that was glimpsed may since have unloaded, or been taken.
    armies = ChainMap(state.pieces, state.removed)
    old = {id: replace(it, turn=it.turn or turn) for id, it in was.sightings.items()}
    old |= {id: sighting_of(theatre, armies[id], at, turn) for id, at in glimpsed.armies.items()}
    found = {}
    for id, it in old.items():
        is_lost = it.lost or it.place in watched
        is_forgotten = forgets and is_lost and turn - (it.turn or turn) >= REMEMBERED_FOR
        if not (is_forgotten or it.side in circle):
            found[id] = replace(it, lost=is_lost)
    return found | {
        id: sighting_of(theatre, armies[id], at, None) for id, at in seen.armies.items()
    }


def _owners(
    board: CampaignBoard, was: Knowledge, glimpsed: Mapping[str, str], seen: Seen
) -> dict[str, Held]:
    turn = max(1, board.round)
    found = {id: Held(it.owner, it.turn or turn) for id, it in was.owners.items()}
    found |= {id: Held(owner, turn) for id, owner in glimpsed.items()}
    return found | {id: Held(owner) for id, owner in seen.owners.items()}


def news(board: CampaignBoard, was: Knowledge, now: Knowledge) -> Iterator[str]:
    """What has changed, in an order that tells nothing of what has not."""
    keys = map_of(board)
    for id, it in sorted(now.sightings.items()):
        old, where = was.sightings.get(id), keys.ground.name(it.place)
        whose = f"{it.name} ({board.name(it.side)})"
        is_new = old is None or (old.place, old.strength) != (it.place, it.strength)
        if is_new or (old and old.turn and old.turn != it.turn):
            verb = "is" if it.turn is None else "was"
            gone = ", and is there no longer" if it.lost else ""
            size = "" if it.is_a_convoy else f", about {it.strength} strong"
            yield f"{whose} {verb} sighted at {where}{size}{gone}."
        elif it.lost and old and not old.lost:
            yield f"{whose} is no longer at {where}."
    for id, held in sorted(now.owners.items()):
        place = keys.places.get(id)
        if place and held.owner != was.owners.get(id, Held(place.owner or "")).owner:
            yield f"{place.name} is now held by {board.name(held.owner) or 'nobody'}."
