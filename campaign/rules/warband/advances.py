"""Advances. Each roll is one step, so one that must be made again just leaves the advance due."""

from msgspec.structs import replace

from battles.engine import D6, Piece, Roll, listed, rule
from battles.warriors import STAT_LINE, Characteristic
from campaign.kit import figures
from campaign.kit.effects.queue import queue_effects
from campaign.kit.forces import own_member
from campaign.rules.warband.band import (
    FORCES,
    HERO,
    WarbandBoard,
    WarbandTable,
    heroes,
    is_hero,
    learns,
)
from campaign.rules.warband.changes import change_characteristic, change_skills_to_pick
from campaign.rules.warband.happenings import names_for
from campaign.rules.warband.inputs import BreakCamp
from campaign.rules.warband.marks import (
    COUNTED,
    FIGURES,
    OWED,
    PASSED_OVER,
    PROFILE,
    PROMOTED,
    RISEN,
    SKILLS,
    XP,
    Pick,
)
from campaign.rules.warband.recruiting import new_id, new_name
from campaign.rules.warband.tables import Advance, Ladder, look_up


def _ladder(board: WarbandBoard, warrior: Piece) -> Ladder:
    tables = board.scenario.tables
    return tables.heroes if is_hero(warrior) else tables.henchmen


def next_rung(board: WarbandBoard, warrior: Piece) -> int | None:
    """The experience at which he next advances."""
    return _ladder(board, warrior).rung_after(warrior[COUNTED if COUNTED in warrior else XP])


def is_due(board: WarbandBoard, warrior: Piece) -> bool:
    if warrior[PROMOTED]:
        return learns(warrior)
    rung = next_rung(board, warrior)
    return rung is not None and rung <= warrior[XP] and learns(warrior)


def _room(board: WarbandBoard, warrior: Piece, name: Characteristic) -> int:
    room = max(0, board.scenario.maximum[name] - warrior[PROFILE[name]])
    return room if is_hero(warrior) else min(room, int(name not in warrior[RISEN]))


def can_rise(
    board: WarbandBoard, warrior: Piece, names: list[Characteristic]
) -> list[Characteristic]:
    return [name for name in names if _room(board, warrior, name)]


def to_choose_from(board: WarbandBoard, warrior: Piece) -> list[Characteristic]:
    rows = [row for row in _ladder(board, warrior).table if row.gives == "choice"]
    return can_rise(board, warrior, list(dict.fromkeys(n for row in rows for n in row.raises)))


def _can_take(board: WarbandBoard, warrior: Piece, advance: Advance) -> bool:
    if advance.gives == "talent":
        full = len(heroes(board, warrior.side)) >= board.scenario.limits.heroes
        return not (full or is_hero(warrior) or warrior[PASSED_OVER])
    # A choice that is still to be made has a claim on the room that is left.
    claimed = warrior[OWED].count("choice") if advance.gives == "choice" else 0
    room = sum(_room(board, warrior, name) for name in advance.raises)
    return advance.gives == "skill" or advance.is_only_effects or room > claimed


@rule("warband.advances")
def roll_advance(t: WarbandTable, warrior: Piece) -> None:
    table = _ladder(t, warrior).table
    if not any(_can_take(t, warrior, row) for row in table):
        t.note(f"{warrior.name} has nothing left to learn")
        _count_it(t, warrior)
        return

    def words(roll: Roll) -> str:
        row = look_up(table, roll.total)
        rises = listed([STAT_LINE[name] for name in row.raises], "or")
        said = {"skill": "a skill", "talent": "one of them has talent"}.get(row.gives, rises)
        said = row.name or said or "something of its own"
        return said if _can_take(t, warrior, row) else f"{said}, so it is rolled again"

    advance = look_up(table, t.roll(2 * D6, warrior, "rolls an advance", outcome=words).total)
    if not _can_take(t, warrior, advance):
        return
    if advance.gives == "talent":
        warrior = _promote(t, warrior)
    else:
        _count_it(t, warrior)
        _take(t, warrior, advance)
    queue_effects(
        t, advance.effects, warrior.side, advance.name or "an advance", names_for(warrior)
    )


def _take(t: WarbandTable, warrior: Piece, advance: Advance) -> None:
    names = can_rise(t, warrior, advance.raises)
    if advance.gives == "skill":
        change_skills_to_pick(t, warrior, 1)
    elif advance.gives == "choice" and len(names) > 1:
        t.add(warrior, OWED, "choice", "has a rise to pick")
    elif len(names) > 1:
        first, second = (STAT_LINE[name] for name in names)
        roll = t.roll(
            D6, warrior, f"rolls between {first} and {second}", at_most=3, outcome=(first, second)
        )
        _rise(t, warrior, names[not roll.passed])
    elif names:
        _rise(t, warrior, names[0])


def _count_it(t: WarbandTable, warrior: Piece) -> None:
    if warrior[PROMOTED]:
        t.set(warrior, PROMOTED, None)
    else:
        t.set(warrior, COUNTED, next_rung(t, warrior))
    t.set(warrior, PASSED_OVER, None)


def _rise(t: WarbandTable, warrior: Piece, name: Characteristic) -> None:
    change_characteristic(t, warrior, name, 1)
    if not is_hero(warrior):
        t.add(warrior, RISEN, name)


def _promote(t: WarbandTable, group: Piece) -> Piece:
    marks = {m: v for m, v in group.marks.items() if m not in (FIGURES.name, RISEN.name)}
    marks |= PROMOTED.of(True) | COUNTED.of(next_rung(t, group))
    id = new_id(t, group.side, group.kind)
    name = new_name(t, id, group.side, f"{group.name} hero")
    hero = FORCES.join(
        t, replace(group, id=id, name=name, group=HERO, marks=marks), "rises from the ranks"
    )
    if figures(group) > 1:
        t.set(group, PASSED_OVER, True)
    FORCES.lose(t, group, 1, last="")
    return hero


@rule("warband.advances")
def pick_advances(t: WarbandTable, order: BreakCamp) -> None:
    for rise in order.rises:
        warrior = _spend(t, rise.warrior, "choice", "rise")
        name = rise.characteristic
        t.require(
            name in to_choose_from(t, warrior), f"{warrior.name} cannot pick {STAT_LINE[name]}."
        )
        _rise(t, warrior, name)
    for skill in order.skills:
        warrior = _spend(t, skill.warrior, "skill", "skill")
        t.add(warrior, SKILLS, skill.skill, f"learns {skill.skill}")


def _spend(t: WarbandTable, id: str, owed: Pick, word: str) -> Piece:
    warrior = own_member(t, id)
    left = list(warrior[OWED])
    t.require(owed in left, f"{warrior.name} has no {word} to pick.")
    if owed in left:
        left.remove(owed)
    return t.set(warrior, OWED, left or None)
