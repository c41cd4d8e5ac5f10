"""The effects that follow a result: leaders' fates, the form's tallies, and the spoils."""

from msgspec.structs import replace

from battles.effects import Effect
from battles.effects.running import queue_effects
from battles.engine import Piece, rule
from campaign.rules.open_campaign import fielding
from campaign.rules.open_campaign.agenda import Step, schedule
from campaign.rules.open_campaign.happenings import SUBJECTS
from campaign.rules.open_campaign.inputs import Report
from campaign.rules.open_campaign.scenario import CampaignTable


def plan(
    t: CampaignTable,
    battle: Piece,
    fought: list[str],
    report: Report,
    counted: list[tuple[str, str, int]],
) -> None:
    steps: list[Step] = []
    for id, fate in report.fates.items():
        if getattr(t.scenario.fates, fate, None):
            steps += [["about", {"fought": fought, "leader": [id]}], ["fate", id, fate]]
    steps += [["about", {"fought": fought}], *(["tally", *each] for each in counted)]
    for seat in fielding.seats_at(battle):
        outcome = "drawn" if not report.winner else "won" if report.winner == seat else "lost"
        earned = ["always", outcome, *["held"] * (report.holds == seat)]
        steps.append(["spoils", seat, battle.kind, battle.name, earned])
    schedule(t, [*steps, ["about", None]])


def turn_to(t: CampaignTable, subjects: dict[str, list[str]] | None) -> None:
    t.mark(t.game, SUBJECTS, subjects)


@rule("campaign.leaders")
def meet_fate(t: CampaignTable, id: str, fate: str) -> None:
    if leader := t.find(id):
        effects = getattr(t.scenario.fates, fate)
        queue_effects(t, effects, leader.side, f"the fate of {leader.name}")


@rule("campaign.aftermath")
def count_tally(t: CampaignTable, seat: str, id: str, n: int) -> None:
    if tally := t.scenario.aftermath.get(id):
        t.note(f"{tally.name}: {n} for {t.name(seat)}.")
        queue_effects(t, [e for each in tally.effects for e in _times(each, n)], seat, tally.name)


def _times(effect: Effect, n: int) -> list[Effect]:
    """A plain gain or loss is one line of the ledger, however many times it comes."""
    plain = (effect.gain or effect.lose) and not effect.one
    if plain and isinstance(effect.amount, int) and effect.amount * n <= 999:
        return [replace(effect, amount=effect.amount * n)]
    return [effect] * n


@rule("campaign.aftermath")
def take_spoils(t: CampaignTable, seat: str, id: str, name: str, earned: list[str]) -> None:
    sources = filter(None, (t.scenario.battles.get(id), t.scenario.after))
    queue_effects(t, [e for each in sources for o in earned for e in getattr(each, o)], seat, name)
