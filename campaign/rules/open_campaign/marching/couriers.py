"""Messages, and allies' sightings. With couriers, each takes the time of the ride."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from battles.engine import rule
from campaign.kit.seats import must_be_in
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.marching import fog
from campaign.rules.open_campaign.marching.control import owners_of
from campaign.rules.open_campaign.marching.fog import Knowledge
from campaign.rules.open_campaign.marching.ordering import require_a_map
from campaign.rules.open_campaign.theatre.armies import Theatre, map_of
from campaign.rules.open_campaign.theatre.inputs import Message
from campaign.rules.open_campaign.theatre.marks import AT, POST, Dispatch, Held

# The turn in which a message is due, until its courier sets out.
_UNSENT = 0


@rule("map.couriers")
def send(t: CampaignTable, order: Message) -> None:
    """Its sender is not told how long it will take, which would say where the other is."""
    require_a_map(t)
    must_be_in(t, order.to)
    if order.to == t.seat:
        t.refuse("a message goes to another seat.")
    message = Dispatch(t.seat, t.round, {order.to: _UNSENT}, order.text.strip())
    if map_of(t).courier:
        t.note(f"A courier is to take this to {t.name(order.to)}: “{message.text}”")
        t.add(t.game, POST, message)
    else:
        with t.secretly(t.seat, order.to):
            t.note(f"{t.name(t.seat)} writes to {t.name(order.to)}: “{message.text}”")


def _headquarters(theatre: Theatre, seat: str) -> str | None:
    """With its strongest army, or else at the first of its places."""
    if armies := theatre.of(seat):
        return max(armies, key=theatre.strength)[AT]
    held = (id for id, owner in owners_of(theatre).items() if owner == seat)
    return min(held, key=theatre.ground.order, default=None)


@rule("map.couriers")
def ride(t: CampaignTable, *, at_once: bool = False) -> None:
    """As a turn ends. A message has ridden all that turn, and a sighting has yet to leave."""
    theatre = Theatre(t)
    speed, headquarters = theatre.keys.courier, cache(partial(_headquarters, theatre))
    if not (speed or POST in t.game):
        return

    def turns(sender: str, seat: str) -> int:
        start, end = headquarters(sender), headquarters(seat)
        if at_once or not (speed and start and end):
            return 0
        return (theatre.ground.apart(start, end) + speed - 1) // speed

    post = [
        replace(it, due={s: n or t.round + turns(it.sender, s) - 1 for s, n in it.due.items()})
        for it in t.game[POST]
    ]
    for it, allies in _sightings_to_send(theatre) if speed and theatre.keys.has_fog else ():
        post.append(replace(it, due={seat: t.round + turns(it.sender, seat) for seat in allies}))
    post.sort(key=lambda it: (it.turn, it.sender))
    for seat in sorted(theatre.camps):
        _deliver(t, seat, [it for it in post if it.due.get(seat, t.round + 1) <= t.round])
    left = (replace(it, due={s: n for s, n in it.due.items() if n > t.round}) for it in post)
    t.set(t.game, POST, [it for it in left if it.due] or None)
    fog.look(t)


def _sightings_to_send(theatre: Theatre) -> Iterator[tuple[Dispatch, list[str]]]:
    """What each seat has seen this turn, and where its own armies are."""
    board, turn = theatre.board, max(1, theatre.board.round)
    for seat in theatre.camps:
        if allies := [ally for ally in board.allies(seat) if ally in theatre.camps]:
            sightings, owners = fog.knowledge_of(board, seat)
            armies = {
                id: replace(it, turn=turn)
                for id, it in sightings.items()
                if it.turn in (None, turn)
            }
            armies |= {it.id: fog.sighting_of(theatre, it, it[AT], turn) for it in theatre.of(seat)}
            held = {
                id: Held(it.owner, turn) for id, it in owners.items() if it.turn in (None, turn)
            }
            yield Dispatch(seat, turn, {}, "", armies, held), allies


def _deliver(t: CampaignTable, seat: str, post: Sequence[Dispatch]) -> None:
    first = was = fog.knowledge_of(t, seat) if post else Knowledge({}, {})
    for it in post:
        source = f"From {t.name(it.sender)}, sent in {t.state.round_name} {it.turn}"
        now = _with(was, it, seat)
        with t.secretly(seat):
            for line in [f"“{it.text}”"] if it.text else fog.news(t, was, now):
                t.note(f"{source}: {line}")
        was = now
    fog.write(t, seat, first, was)


def _with(known: Knowledge, dispatch: Dispatch, seat: str) -> Knowledge:
    """News does not take the place of what is in sight, or of what is newer."""
    sightings, owners = dict(known.sightings), dict(known.owners)
    for id, it in dispatch.sightings.items():
        old = sightings.get(id)
        is_newer = not old or (old.turn and (old.turn, it.lost) <= (dispatch.turn, old.lost))
        if is_newer and it.side != seat:
            sightings[id] = it
    for id, held in dispatch.owners.items():
        is_newer = id not in owners or 0 < (owners[id].turn or 0) <= dispatch.turn
        # A seat knows best which places are its own.
        if is_newer and held.owner != seat:
            owners[id] = held
    return Knowledge(sightings, owners)
