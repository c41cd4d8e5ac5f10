"""Sending a battle to the engine's table, in the words of the ruleset that plays it."""

from collections import Counter
from collections.abc import Iterator

from battles.engine import Json, Muster, Piece, Troop, awaited, send_to_table
from battles.engine.kit.musters import battle_scenario
from campaign.kit import figures
from campaign.kit.battles import why_not_sent
from campaign.rules.expedition.boat import aboard, boat_at
from campaign.rules.expedition.force import ExpeditionBoard, ExpeditionTable, fighting, load, size
from campaign.rules.expedition.inputs import Play
from campaign.rules.expedition.marks import (
    AGROUND,
    CONDITIONS,
    DISCIPLINE,
    LEADERSHIP,
    LEVIES,
    LIMITED_AMMUNITION,
    ON_FOOT,
    OPTIONS,
    SUB_COMMANDER,
    TRAIT,
    WITH,
)
from campaign.rules.expedition.muster import BATTLES, card_of, leaders_at, tembe_supplies, units_at
from campaign.rules.expedition.scenario import SLAVERS, WILKINSON
from campaign.rules.expedition.stores import shares


def why_not_played_here(board: ExpeditionBoard, battle: Piece) -> str:
    if why_not := why_not_sent(battle):
        return why_not
    if not card_of(board, battle).scenario:
        return "Its card names no scenario to play."
    return "" if _troops(board, battle) else "Nobody has marched to it."


def play_battle(t: ExpeditionTable, order: Play) -> None:
    battle = awaited(t)[0]
    card = card_of(t, battle)
    with t.citing(t.scenario.turn_rule):
        if why_not := why_not_played_here(t, battle):
            t.refuse(why_not)
        send_to_table(t, battle, card.scenario or "", _muster(t, battle), card.changes)


def rehearsals(board: ExpeditionBoard) -> Iterator[tuple[str, Json]]:
    """Each battle whose layout the scenario changes, with the force as it now stands."""
    for id, card in board.scenario.battles.items():
        if card.scenario and card.changes:
            muster = _muster(board, BATTLES.new(board, name=card.name, kind=id))
            yield (
                f"battles.{id}",
                battle_scenario(board, card.name, card.scenario, muster) | card.changes,
            )


def _muster(board: ExpeditionBoard, battle: Piece) -> Muster:
    card = card_of(board, battle)
    troops = {WILKINSON: _troops(board, battle)}
    if card.party:
        return BATTLES.muster(board, battle, troops)
    slavers = [each for each in leaders_at(board, battle) if each.side == SLAVERS]
    troops[SLAVERS] = [_leader(board, battle, each) for each in slavers]
    conditions = {
        "limited_ammunition": battle[LIMITED_AMMUNITION],
        "events": battle[CONDITIONS],
        "tembe_supplies": tembe_supplies(board),
        "gunboat_aground": board.game[AGROUND],
        "draft_in_battle": board.scenario.options.draft_porters == "in-battle",
    }
    if boat_at(board, card):
        conditions["aboard"] = [
            unit.id for unit in aboard(board) if unit in units_at(board, battle)
        ]
    elif board.scenario.boat:
        conditions |= {"no_gunboat": True, "gunboat_aground": False}
    return BATTLES.muster(board, battle, troops, conditions)


def _troops(board: ExpeditionBoard, battle: Piece) -> list[Troop]:
    if card_of(board, battle).party:
        return party(board, battle)
    present = units_at(board, battle)
    if not any(unit in present for unit in fighting(board)):
        return []
    own = [leader for leader in leaders_at(board, battle) if leader.side == WILKINSON]
    return [*(_unit(board, battle, u) for u in present), *(_leader(board, battle, p) for p in own)]


def _unit(board: ExpeditionBoard, battle: Piece, unit: Piece) -> Troop:
    on_foot = unit.id in battle[ON_FOOT]
    marks = {
        "size": size(board, unit),
        "discipline": unit.total(DISCIPLINE),
        "options": [name for name in unit[OPTIONS] if not (on_foot and name == "mounted")],
    }
    if carries := load(board, unit):
        marks |= {"load": carries, "stores": shares(board)[unit.id]}
    if unit[LEVIES]:
        marks["levies"] = True
    return Troop(
        id=unit.id, name=unit.name, kind=unit.kind, of=unit.id, figures=figures(unit), marks=marks
    )


def _leader(board: ExpeditionBoard, battle: Piece, leader: Piece) -> Troop:
    kept = [LEADERSHIP.name, TRAIT.name, SUB_COMMANDER.name]
    if leader[WITH] in [unit.id for unit in units_at(board, battle)]:
        kept.append(WITH.name)
    marks = {mark: value for mark, value in leader.marks.items() if mark in kept and value}
    return Troop(
        id=leader.id, name=leader.name, kind=leader.kind, of=leader.id, leader=True, marks=marks
    )


def party_strength(board: ExpeditionBoard, battle: Piece) -> int:
    """How many men go, besides the leaders. At the club they may come from any unit."""
    return sum(base.figures for base in card_of(board, battle).party if not base.leader)


def party(board: ExpeditionBoard, battle: Piece) -> list[Troop]:
    """Each base's men come from whichever unit has the most left to spare."""
    spare = Counter({u.id: figures(u) for u in fighting(board) if not u[LEVIES]})
    leaders = {leader.id: leader for leader in leaders_at(board, battle)}
    troops: list[Troop] = []
    for base in card_of(board, battle).party:
        if leader := leaders.get(base.leader or ""):
            troops.append(
                Troop(id=leader.id, name=leader.name, kind=base.kind, of=leader.id, leader=True)
            )
        elif not base.leader and max(spare.values(), default=0) >= base.figures:
            [(of, _)] = spare.most_common(1)
            spare[of] -= base.figures
            id = f"{base.kind}-{1 + sum(troop.kind == base.kind for troop in troops)}"
            troops.append(Troop(id=id, name=base.name, kind=base.kind, of=of, figures=base.figures))
    return troops
