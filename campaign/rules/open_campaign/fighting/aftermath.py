"""The effects that follow a result: leaders' fates, the form's tallies, and the spoils."""

from collections.abc import Collection

from msgspec.structs import replace

from battles.effects import Effect
from battles.engine import BATTLE, Piece, rule
from battles.engine.play.agenda import in_lane
from campaign.kit.club.marks import UNTOLD
from campaign.kit.effects.places import is_plain, places_in
from campaign.kit.effects.queue import queue_effects
from campaign.kit.formulas.kinds import PIECE
from campaign.kit.formulas.names import Bound
from campaign.kit.marks import HOLDS
from campaign.rules.open_campaign.fighting import fates
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.inputs import Report
from campaign.rules.open_campaign.marks import (
    AGENDA,
    SUBJECTS,
    About,
    CountTally,
    MeetFate,
    Spoils,
    Step,
)
from campaign.rules.open_campaign.rounds import triggers
from campaign.rules.open_campaign.sides import BATTLES


def plan(
    t: CampaignTable,
    battle: Piece,
    fought: list[str],
    report: Report,
    counted: list[CountTally],
    *,
    spoils: Collection[str] | None = None,
) -> None:
    """Where effects can ask for a choice, each seat's are in its own lane, to hold up no rival.

    So are they where they must keep their place among a seat's triggers and statuses. `spoils` are
    the seats that take theirs now, if not all.
    """
    seats, file = BATTLES.seats(t, battle), t.scenario
    apart = places_in(file).asks or file.triggers or file.statuses or fates.are_noted(t)
    for lane, own in [(seat, [seat]) for seat in seats] if apart else [(battle.id, seats)]:
        subjects = {"fought": fought} | ({BATTLE: [battle.id]} if apart else {})
        steps: list[Step] = []
        for id, fate in report.fates.items():
            if getattr(t.scenario.fates, fate, None) and (not apart or t.piece(id).side in own):
                steps += [About(subjects | {"leader": [id]}), MeetFate(id, fate)]
        steps += [About(subjects), *(each for each in counted if each.seat in own)]
        for seat in (each for each in own if spoils is None or each in spoils):
            held = "held" if battle[HOLDS] == seat else None
            earned = filter(None, ("always", BATTLES.outcome(t, battle, seat), held))
            steps.append(Spoils(seat, battle.kind, battle.name, list(earned)))
        in_lane(AGENDA, lane).add(t, t.game, *steps, About(None))


def names_for(t: CampaignTable, seat: str) -> dict[str, Bound]:
    """`rival` and `battle`, in the aftermath that this lane is at."""
    battle = t.find(t.game[in_lane(SUBJECTS, t.lane)].get(BATTLE, [t.lane])[0])
    return CampaignWorld(t).in_battle(battle, seat) if battle and battle.group == BATTLE else {}


def turn_to(t: CampaignTable, step: About) -> None:
    t.set(t.game, in_lane(SUBJECTS, t.lane), step.subjects)


@rule("campaign.leaders")
def meet_fate(t: CampaignTable, step: MeetFate) -> None:
    if leader := t.find(step.leader):
        effects = getattr(t.scenario.fates, step.fate)
        names = names_for(t, leader.side) | {"it": Bound(PIECE, leader.id)}
        queue_effects(t, effects, leader.side, f"the fate of {leader.name}", names)


@rule("campaign.aftermath")
def count_tally(t: CampaignTable, step: CountTally) -> None:
    if tally := t.scenario.aftermath.get(step.tally):
        t.note(f"{tally.name}: {step.number} for {t.name(step.seat)}.")
        if all(map(is_plain, tally.effects)):
            effects = [effect for each in tally.effects for effect in _times(each, step.number)]
        else:
            effects = tally.effects * step.number
        queue_effects(t, effects, step.seat, tally.name, names_for(t, step.seat))


def _times(effect: Effect, n: int) -> list[Effect]:
    """A plain gain or loss is one line of the ledger, however many times it comes."""
    plain = (effect.gain or effect.lose) and not effect.one
    if plain and isinstance(effect.amount, int) and effect.amount * n <= 999:
        return [replace(effect, amount=effect.amount * n)]
    return [effect] * n


@rule("campaign.aftermath")
def take_spoils(t: CampaignTable, step: Spoils) -> None:
    names = names_for(t, step.seat)
    if names and fates.are_noted(t):
        battle = t.piece(names["battle"].value.partition(" ")[0])
        if step.seat in battle[UNTOLD]:
            t.note(f"What follows {step.name} for {t.name(step.seat)} waits for its own side.")
            return
    if names and (after := triggers.steps_at(t.scenario, "result", step.seat, names)):
        in_lane(AGENDA, t.lane).put_first(t, t.game, *after)
    sources = filter(None, (t.scenario.battles.get(step.kind), t.scenario.after))
    effects = [e for source in sources for name in step.earned for e in getattr(source, name)]
    queue_effects(t, effects, step.seat, step.name, names)
