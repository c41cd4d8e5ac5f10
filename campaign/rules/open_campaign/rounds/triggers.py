"""Triggers that come at a moment. Each waits its turn in the lane of the seat that it befalls."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from battles.engine import UMPIRE, Piece, rule, spoken
from battles.engine.play.agenda import in_lane
from campaign.kit.coverage import came_up
from campaign.kit.effects.queue import kept, queue_effects
from campaign.kit.formulas.kinds import FOR_A_SEAT, HELD, IN_A_BATTLE
from campaign.kit.formulas.names import CONDITION, Bound, Names, Scope, item_of
from campaign.kit.formulas.world import for_seat
from campaign.kit.marks import FRIENDLY
from campaign.kit.seats import playing
from campaign.rules.open_campaign.file.entries import Trigger
from campaign.rules.open_campaign.file.scenario import CampaignTable, OpenCampaign
from campaign.rules.open_campaign.formulas.bars import AT_STAKE, SCOPES
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.lanes import CAMPAIGN
from campaign.rules.open_campaign.marks import AGENDA, Fire
from campaign.rules.open_campaign.sides import BATTLES

# These come to every seat at once, as a stage's beginning does.
SCHEDULED = ("turn", "turn-end", "end")
# The names that a trigger has at each moment.
MOMENTS: Mapping[str, Scope] = {
    **dict.fromkeys((*SCHEDULED, "joining"), FOR_A_SEAT),
    **dict.fromkeys(("arranged", "result"), IN_A_BATTLE),
    "forfeit": {**IN_A_BATTLE, "it": HELD},
    **{order: scope for order, scope in SCOPES.items() if order not in ("played", "trade")},
    **dict.fromkeys(("accept", "turn-down"), AT_STAKE),
}


def name_of_trigger(file: OpenCampaign, id: str) -> str:
    trigger = file.triggers.get(id)
    return (trigger and trigger.name) or spoken(id)


def is_scheduled(file: OpenCampaign, step: Fire) -> bool:
    at = file.triggers[step.trigger].at if step.trigger in file.triggers else None
    return at in SCHEDULED or any(stage.id == at for stage in file.stages)


def steps_at(
    file: OpenCampaign, moment: str, seat: str, names: Mapping[str, Bound] = {}
) -> list[Fire]:
    """The umpire's seat stands for the campaign."""
    own = {name: kept(bound) for name, bound in names.items() if name != "me"}
    return [
        Fire(id, seat, own)
        for id, trigger in file.triggers_in_order.items()
        if trigger.at == moment and trigger.once == (seat == UMPIRE)
    ]


def put_in_lane(t: CampaignTable, seat: str, steps: Iterable[Fire]) -> None:
    if steps := list(steps):
        in_lane(AGENDA, CAMPAIGN if seat == UMPIRE else seat).add(t, t.game, *steps)


def befall(t: CampaignTable, moment: str, seat: str, names: Mapping[str, Bound] = {}) -> None:
    """Whatever a secret order sets off is as secret."""
    steps = steps_at(t.scenario, moment, seat, names)
    put_in_lane(t, seat, (replace(step, seen_by=t.run.audience) for step in steps))


def befall_all(t: CampaignTable, moment: str) -> None:
    for seat in (UMPIRE, *playing(t)) if t.scenario.triggers else ():
        befall(t, moment, seat)


def befall_sides(t: CampaignTable, battle: Piece, only: Container[str] | None = None) -> None:
    """As a battle is arranged."""
    for seat in BATTLES.seats(t, battle) if t.scenario.triggers and not battle[FRIENDLY] else ():
        if only is None or seat in only:
            befall(t, "arranged", seat, CampaignWorld(t).in_battle(battle, seat))


def cases(
    world: CampaignWorld, id: str, trigger: Trigger, seat: str, names: Mapping[str, Bound] = {}
) -> Iterator[tuple[Any, Names]]:
    """Each of a trigger's `for` with its names, or else just one case."""
    names = {**({} if trigger.once else for_seat(seat)), **names}
    if not trigger.for_:
        yield "", names
        return
    type, found = world.bound(f"triggers.{id}.for", trigger.for_, names)
    for each in dict.fromkeys(each for each in found if each is not None):
        yield each, {**names, "it": Bound(item_of(type), each)}


@rule("campaign.triggers")
def fire(t: CampaignTable, step: Fire) -> None:
    """A house rule may have taken it out since."""
    trigger, world = t.scenario.triggers.get(id := step.trigger), CampaignWorld(t).consulting()
    if trigger is None or trigger.once != (step.seat == UMPIRE):
        return
    read = world.language.type_called
    given = {name: Bound(read(it.type), it.value) for name, it in step.names.items()}
    due = [
        names
        for each, names in cases(world, id, trigger, step.seat, given)
        if step.only is None or each in step.only
        if not trigger.if_ or world.value(f"triggers.{id}.if", trigger.if_, names, CONDITION)
    ]
    for names in reversed(due):
        came_up(f"triggers.{id}")
        with t.run.shown_to(step.seen_by):
            queue_effects(t, trigger.effects, step.seat, name_of_trigger(t.scenario, id), names)
