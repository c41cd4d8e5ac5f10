"""The rest of a battle's consequences. Each is a short step, since most take a die or a card."""

from collections.abc import Callable

from battles.engine import D3, Piece, plural, rule
from campaign.kit import figures
from campaign.kit.effects.queue import queue_effects
from campaign.kit.marks import FIGURES, HOLDS, WINNER
from campaign.rules.expedition.boat import moor, wade
from campaign.rules.expedition.force import (
    ExpeditionBoard,
    ExpeditionTable,
    baggage,
    load,
    lose_figures,
    recruit,
)
from campaign.rules.expedition.inputs import Report
from campaign.rules.expedition.leaders import new_leader, own_leaders
from campaign.rules.expedition.marks import (
    AGROUND,
    DISCIPLINE_FROM,
    SAVED,
    STEPS,
    Capture,
    Discard,
    Find,
    LoseBaggage,
    Recover,
    Reward,
    Shed,
    SpendAmmunition,
    Step,
    TakeSpoils,
    ThinBaggage,
    Wade,
)
from campaign.rules.expedition.muster import card_of, tembe_supplies
from campaign.rules.expedition.recovery import recover
from campaign.rules.expedition.scenario import SLAVERS, WILKINSON
from campaign.rules.expedition.stores import (
    book,
    carried,
    discard_at_random,
    draw_object,
    places,
    room,
    stores,
    weight,
)
from campaign.rules.expedition.supplies import open_resupply, use_up

TALLIES = {
    "baggage-captured": "Slavers' baggage units captured",
    "objects-found": "Objects found and carried off",
    "objects-lying": "Objects left lying on the table",
    "objects-saved": "Own objects carried off from lost baggage",
    "objects-sunk": "Own objects lost in the shallows",
    "characters-lost": "People to be rescued who died or were taken",
    "aground": "The gunboat ran aground",
    "jetty": "The gunboat reached the jetty",
}
_MOST_TALLY = 99


def could_hold(board: ExpeditionBoard, unit: Piece, objects: int, room: int) -> tuple[int, int]:
    """The fewest and the most places that some objects can have filled in one baggage unit."""
    most = min(load(board, unit), objects)
    return min(most, max(0, objects - (room - load(board, unit)))), most


def plan_aftermath(
    t: ExpeditionTable, battle: Piece, report: Report, recoveries: list[Recover]
) -> None:
    tally = dict.fromkeys(TALLIES, 0) | report.tallies
    if max(tally.values()) > _MOST_TALLY:
        t.refuse(f"no battle counts more than {_MOST_TALLY} of anything.")
    card, captured = card_of(t, battle), tally["baggage-captured"]
    problem = f"the slavers had {plural(card.slaver_baggage, 'baggage unit')} in {battle.name}."
    t.require(captured <= card.slaver_baggage, problem, "expedition.capture-baggage")
    hurt = {unit.id: n for unit in baggage(t) if (n := report.losses.get(unit.id))}
    lost = [unit for unit in baggage(t) if hurt.get(unit.id, 0) >= figures(unit)]
    _check_held(t, lost, report)
    t.set(t.game, SAVED, tally["objects-saved"] or None)
    losses: list[Step] = [
        *(LoseBaggage(unit.id, report.held.get(unit.id)) for unit in lost),
        ThinBaggage(hurt, tally["objects-saved"]),
        *[Discard("lost in the shallows")] * tally["objects-sunk"],
        *recoveries,
    ]
    # The author spends the ammunition before anything is lost, and the short turn after.
    fired = SpendAmmunition()
    steps: list[Step] = [
        *([fired, *losses] if t.scenario.has_full_turn else [*losses, fired]),
        *[Capture()] * captured,
        TakeSpoils(tally["objects-found"], tally["objects-lying"], report.holds == WILKINSON),
        Reward(battle.id, tally),
    ]
    t.set(t.game, STEPS, steps)


@rule("expedition.lose-baggage")
def _check_held(t: ExpeditionTable, lost: list[Piece], report: Report) -> None:
    for id, n in report.held.items():
        if n and (unit := t.piece(id, "unit")) not in lost:
            t.refuse(f"{unit.name} was not lost. Give all of its figures as losses if it was.")
    fewest, most, left = carried(t), carried(t), places(t)
    for unit in lost:
        low, high = could_hold(t, unit, fewest, left)[0], could_hold(t, unit, most, left)[1]
        if unit.id in report.held:
            n = report.held[unit.id]
            t.require(low <= n <= high, f"{unit.name} can have held {low} to {high}, not {n}.")
            low = high = n
        fewest, most, left = max(0, fewest - high), max(0, most - low), left - load(t, unit)


def next_step(t: ExpeditionTable) -> None:
    """Unlike the kit's `take_step`, this crosses a step off last, as stored games have it."""
    step, *later = t.game[STEPS]
    more = _RULES[type(step)](t, step) or ()
    t.set(t.game, STEPS, [*more, *later] or None)


@rule("expedition.lose-baggage")
def lose_baggage(t: ExpeditionTable, step: LoseBaggage) -> list[Step]:
    """What it held is discarded at random. The player says how much, if that is in doubt."""
    if (unit := t.find(step.unit)) is None or unit not in baggage(t):
        return []
    if (held := step.held) is None:
        least, most = could_hold(t, unit, carried(t), places(t))
        counts = {str(n): str(n) for n in range(least, most + 1)}
        held = int(t.choose(WILKINSON, f"How many places were filled in {unit.name}?", counts))
    saved = min(held, t.game[SAVED])
    t.set(t.game, SAVED, t.game[SAVED] - saved or None)
    rescued = f", of which the expedition saves {saved}" if saved else ""
    t.remove(t.set(unit, FIGURES, 0), f"is lost with {plural(held, 'place')} filled{rescued}")
    return _discards(t, held - saved, f"lost with {unit.name}")


@rule("expedition.lose-baggage")
def thin_baggage(t: ExpeditionTable, step: ThinBaggage) -> list[Step]:
    """Each porter lost is a place lost, and what no longer fits is discarded at random."""
    thinned = [unit for unit in baggage(t) if unit.id in step.losses]
    for unit in thinned:
        lose_figures(t, unit, step.losses[unit.id])
    return _discards(t, -room(t) - step.saved, "lost with their porters") if thinned else []


def _discards(t: ExpeditionTable, count: int, why: str) -> list[Step]:
    """Discard as many objects as fill `count` places."""
    if count < carried(t):
        has_heavy = any(weight(t, {kind: 1}) > 1 for kind in stores(t))
        return [Shed(count, why)] if has_heavy and count > 0 else [Discard(why)] * count
    for kind, n in stores(t).items():
        book(t, kind, -n, why)
    return []


@rule("expedition.lose-baggage")
def discard(t: ExpeditionTable, step: Discard) -> None:
    discard_at_random(t, step.why)


@rule("expedition.encumbrance")
def shed(t: ExpeditionTable, step: Shed) -> list[Step]:
    """What is too heavy for the places left to empty is passed over, unless all of it is."""
    fitting = [kind for kind in stores(t) if weight(t, {kind: 1}) <= step.places]
    left = step.places - discard_at_random(t, step.why, fitting)
    return [Shed(left, step.why)] if left > 0 and stores(t) else []


@rule("expedition.capture-baggage")
def capture_baggage(t: ExpeditionTable, step: Capture) -> list[Step]:
    """It joins as drafted tribal porters, with 1d3+1 objects that the tembe will not get."""
    what, plus = "opens the captured loads", {"always": 1}
    cards = t.roll(D3, WILKINSON, what, plus=plus, outcome=lambda r: f"{r.total} objects").total
    marks = DISCIPLINE_FROM["drafted"].of(t.scenario.drafted["tribal"])
    recruit(t, "porters", "Porters", "porters", **marks)
    t.count(SLAVERS, "tembe-supplies", -min(1, tembe_supplies(t)), "baggage captured")
    return [Find(t.rule, "captured")] * cards


@rule("expedition.spoils")
def take_spoils(t: ExpeditionTable, step: TakeSpoils) -> list[Step]:
    found, lying, holds = step.found, step.lying, step.holds
    if lying and not holds:
        t.note(f"The expedition does not hold the table, and loses {plural(lying, 'object')}.")
    in_hand: list[Step] = [Find("expedition.carrying", "carried off")] * found
    return [*in_hand, *[Find(t.rule, "spoils")] * (lying if holds else 0)]


def find_object(t: ExpeditionTable, step: Find) -> None:
    with t.citing(step.rule):
        draw_object(t, step.why)


@rule("expedition.aftermath")
def give_rewards(t: ExpeditionTable, step: Reward) -> None:
    if (battle := t.find(step.battle)) is None:
        return
    tally, card, won = step.tally, card_of(t, battle), battle[WINNER] == WILKINSON
    counted = [e for name, each in card.tallies.items() for e in each.effects * tally.get(name, 0)]
    queue_effects(t, [*counted, *(card.rewards if won else ())], WILKINSON, battle.name)
    if won and card.joins and not (tally["characters-lost"] or t.find(card.joins.id)):
        t.place(new_leader(card.joins, WILKINSON), "joins the expedition")
    for leader in own_leaders(t):
        if leader.id in card.leaves:
            t.remove(leader, f"stays at {battle.name}")
    if not t.scenario.boat and (tally["aground"] or tally["jetty"]):
        text = "The gunboat is aground" if tally["aground"] else ""
        t.set(t.game, AGROUND, bool(tally["aground"]) or None, text)
    if card.resupply == "gunboat" or (card.resupply and battle[HOLDS] == WILKINSON):
        open_resupply(t, card.resupply, at_jetty=bool(tally["jetty"]))
    moor(t, battle, card, tally)


def _fire(t: ExpeditionTable, step: SpendAmmunition) -> None:
    use_up(t, "ammunition", t.scenario.options.ammunition_a_battle, "fired in the battle")


_RULES: dict[type[Step], Callable[..., list[Step] | None]] = {
    LoseBaggage: lose_baggage,
    ThinBaggage: thin_baggage,
    Discard: discard,
    Shed: shed,
    Recover: recover,
    Wade: wade,
    SpendAmmunition: _fire,
    Capture: capture_baggage,
    TakeSpoils: take_spoils,
    Find: find_object,
    Reward: give_rewards,
}
