"""Triggers that come when a condition becomes true.

They are looked at in a lane of their own, which never pauses, and only for the seats that the
record has touched. So an input costs the same in a club of any size.
"""

from collections.abc import Iterator

from battles.engine import GAME, UMPIRE, Piece, listed, rule
from battles.engine.log import events as e
from campaign.kit import leave_task
from campaign.kit.club.marks import CAPTOR
from campaign.kit.formulas.names import CONDITION
from campaign.kit.marks import SEATS
from campaign.kit.seats import playing
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.lanes import CAMPAIGN, at_work
from campaign.rules.open_campaign.marks import SET_OFF, TRUE, Fire
from campaign.rules.open_campaign.rounds import triggers

# How often one trigger may come to one seat before things settle.
MOST_IN_A_ROW = 10


def _concerned(piece: Piece | None) -> list[str]:
    return [piece.side, piece[CAPTOR], *piece[SEATS]] if piece else []


def _touched(t: CampaignTable) -> set[str] | None:
    """The seats whose own things this record has changed. None means all of them."""
    ids = set[str]()
    for event in t.run.so_far:
        match event:
            case e.Began() | e.Ruled():
                return None
            case e.Marked() if event.piece == GAME:
                if not event.mark.startswith("_"):
                    return None
                # The game keeps a seat's or a battle's own marks under its id.
                ids.add(event.mark.partition(".")[2])
            case e.Marked() | e.Removed():
                ids.add(event.piece)
            case e.Placed():
                ids.add(event.piece.id)
            case e.Counted(holder=id) | e.Scored(side=id) | e.Seated(seat=id):
                ids.add(id)
    pieces = (state.pieces.get(id) for state in (t.run.before, t.state) for id in ids)
    return ids.union(*map(_concerned, pieces))


def _to_look_at(t: CampaignTable) -> Iterator[str]:
    """A seat that is in the middle of some effects is looked at once they are done."""
    lanes, touched = at_work(t), _touched(t)
    busy = {*lanes, *(seat for lane in lanes for seat in _concerned(t.find(lane)))}
    if CAMPAIGN not in lanes:
        yield UMPIRE
    yield from (s for s in playing(t) if s not in busy and (touched is None or s in touched))


@rule("campaign.triggers")
def look(t: CampaignTable) -> None:
    if not (t.round and t.run.so_far):
        return
    # Nothing that is written here is read by a formula, so one world does for all.
    world, seats = CampaignWorld(t).consulting(), list(_to_look_at(t))
    if not [seat for seat in seats if _look_at(t, world, seat)]:
        for seat in seats:
            t.set(t.game, SET_OFF[seat], None)


def _look_at(t: CampaignTable, world: CampaignWorld, seat: str) -> bool:
    """Sets off the first trigger that has become true. The rest wait for its effects."""
    was, now, first = t.game[TRUE[seat]], {}, None
    for id, trigger in t.scenario.triggers_in_order.items():
        if not trigger.when or trigger.once != (seat == UMPIRE):
            continue
        true = [
            each
            for each, names in triggers.cases(world, id, trigger, seat)
            if world.value(f"triggers.{id}.when", trigger.when, names, CONDITION)
        ]
        new = [each for each in true if each not in was.get(id, ())]
        if new and first is None:
            first, new = Fire(id, seat, {}, new), []
        if seen := [each for each in true if each not in new]:
            now[id] = seen
    if now != was:
        t.set(t.game, TRUE[seat], now or None)
    if first:
        _set_off(t, first)
    return first is not None


def _set_off(t: CampaignTable, step: Fire) -> None:
    so_far = t.game[SET_OFF[step.seat]]
    if so_far.count(step.trigger) < MOST_IN_A_ROW:
        t.add(t.game, SET_OFF[step.seat], step.trigger)
        triggers.put_in_lane(t, step.seat, [step])
        return
    every = (id for seat in (UMPIRE, *t.seats) for id in _repeated(t.game[SET_OFF[seat]]))
    keys = listed([f"triggers.{id}" for id in dict.fromkeys(every)])
    whom = "the campaign" if step.seat == UMPIRE else t.name(step.seat)
    stopped = f"So triggers.{step.trigger} was stopped for {whom}, after {MOST_IN_A_ROW} times"
    cure = "Correct what they did, and mend them with a house rule"
    leave_task(t, step.seat, f"These keep being set off again: {keys}. {stopped}. {cure}.")


def _repeated(ids: list[str]) -> list[str]:
    return [id for id in ids if ids.count(id) > 1]
