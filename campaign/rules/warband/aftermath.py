"""After a battle: injuries, experience, advances, exploration and water, in that order.

Each warband goes through these in a lane of its own, and rolls only for itself.
"""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import chain
from typing import NamedTuple

from battles.engine import BATTLE, D6, Piece, Roll, rule
from battles.engine.play.agenda import in_lane
from campaign.kit import take_step
from campaign.kit.effects.queue import QUEUE, queue_effects
from campaign.kit.formulas.names import NUMBER, Bound
from campaign.kit.marks import WINNER
from campaign.rules.warband.advances import is_due, roll_advance
from campaign.rules.warband.band import (
    HENCHMEN,
    HERO,
    LEDGER,
    WarbandBoard,
    WarbandTable,
    is_hero,
    learns,
    leave_to_the_umpire,
    privately,
    warriors,
)
from campaign.rules.warband.battles import BATTLES, miss_another, sat_out_in_vain
from campaign.rules.warband.happenings import names_after, take_effect
from campaign.rules.warband.injuries import heir, roll_for_henchmen, roll_for_hero, succeed
from campaign.rules.warband.marks import (
    FALLEN,
    OASIS,
    RATING,
    SHOWING,
    TO_DO,
    XP,
    Experience,
    Exploration,
    Showing,
    Step,
    Water,
)
from campaign.rules.warband.trading import set_sold
from campaign.rules.warband.vocabulary import THE_DICE
from campaign.rules.warband.water import drink

_DEEDS = ("for leading the winners", "for enemies put out of action", "for mirages")


class Due(NamedTuple):
    """Something that a warband has to do: a rule, and the warrior or the battle that it is for."""

    seat: str
    rule: Callable[[WarbandTable, Piece], None]
    piece: Piece


def things_due(board: WarbandBoard, seats: list[str]) -> Iterator[Due]:
    """A row's effects come first, and then a warrior's own rolls, whatever made them due."""
    for seat in seats:
        if in_lane(QUEUE, seat) in board.game:
            yield Due(seat, take_effect, board.game)
    leaders, groups = _by_warband(board, HERO, seats), _by_warband(board, HENCHMEN, seats)
    everyone = list(chain(*leaders, *groups))
    for warrior in everyone:
        if warrior[FALLEN]:
            roll = roll_for_hero if is_hero(warrior) else roll_for_henchmen
            yield Due(warrior.side, roll, warrior)
        if sat_out_in_vain(board, warrior):
            yield Due(warrior.side, miss_another, warrior)
    for hero in filter(None, map(heir, leaders)):
        yield Due(hero.side, succeed, hero)
    for warrior in everyone:
        if is_due(board, warrior):
            yield Due(warrior.side, roll_advance, warrior)
    for battle in board.pieces(BATTLE):
        for step in battle[TO_DO]:
            if step.seat in seats:
                yield Due(step.seat, _take_own_step, battle)


def _by_warband(board: WarbandBoard, group: str, seats: list[str]) -> list[list[Piece]]:
    found: dict[str, list[Piece]] = {seat: [] for seat in seats}
    for warrior in board.pieces(group):
        if warrior.side in found:
            found[warrior.side].append(warrior)
    return list(found.values())


def carry_out(t: WarbandTable, due: Due) -> None:
    # Everybody sees a step crossed off a battle's agenda, though not what comes of it.
    with nullcontext() if due.piece.group == BATTLE else privately(t, due.seat):
        due.rule(t, due.piece)


def _take_own_step(t: WarbandTable, battle: Piece) -> None:
    def take(t: WarbandTable, step: Step) -> None:
        if showing := battle[SHOWING[step.seat]]:
            with privately(t, step.seat):
                STEPS[type(step)](t, battle, step.seat, showing)

    take_step(t, TO_DO, battle, dict.fromkeys(STEPS, take), only=lambda step: step.seat == t.lane)


def underdog_bonus(t: WarbandTable, battle: Piece, seat: str) -> int:
    ratings = [battle[RATING[side]] for side in BATTLES.seats(t, battle)]
    gap = max(ratings, default=0) - battle[RATING[seat]]
    return sum(gap >= least for least in t.scenario.tables.underdog)


@rule("sandstorm.experience")
def gain_experience(t: WarbandTable, battle: Piece, seat: str, showing: Showing) -> None:
    bonus = underdog_bonus(t, battle, seat)
    for warrior in warriors(t, seat):
        if warrior.id in showing.deeds and learns(warrior):
            deeds = dict(zip(_DEEDS, showing.deeds[warrior.id], strict=True))
            warrior = _gain(t, warrior, {"for surviving": 1, **deeds})
            with t.citing("warband.rating"):
                _gain(t, warrior, {"as an underdog": bonus})


def _gain(t: WarbandTable, warrior: Piece, points: dict[str, int]) -> Piece:
    if not (gained := sum(points.values())):
        return warrior
    xp = warrior[XP] + gained
    why = ", ".join(f"{n} {reason}" for reason, n in points.items() if n)
    return t.set(warrior, XP, xp, f"has {xp} XP: {why}")


@rule("warband.exploration")
def explore(t: WarbandTable, battle: Piece, seat: str, showing: Showing) -> None:
    tables = t.scenario.tables

    def total(roll: Roll) -> int:
        return sum(sorted(roll.faces)[-tables.exploration_dice :])

    dice = (showing.explorers + (battle[WINNER] == seat)) * D6
    roll = t.roll(dice, seat, "explores", each=True, outcome=lambda r: f"a total of {total(r)}")
    LEDGER.book(
        t, seat, "shards", sum(total(roll) >= least for least in tables.shards), "exploration"
    )
    set_sold(t, seat, sold=False)
    alike, face = max(((roll.faces.count(face), face) for face in roll.faces), default=(0, 0))
    if find := tables.find_for(alike, face):
        fell = zip(THE_DICE, (total(roll), alike, face), strict=True)
        names = names_after(t, seat, battle) | {name: Bound(NUMBER, n) for name, n in fell}
        text = f"{t.name(seat)} finds {find.name}"
        if find.effects:
            t.note(text)
            queue_effects(t, find.effects, seat, find.name, names)
        else:
            leave_to_the_umpire(t, "exploration", seat, text)
    elif alike > 1:
        text = f"{t.name(seat)} explored, and {alike} dice showed {face}"
        leave_to_the_umpire(t, "exploration", seat, f"{text}. The umpire says what place it found")


def use_water(t: WarbandTable, battle: Piece, seat: str, showing: Showing) -> None:
    holds_the_oasis = battle[OASIS] and battle[WINNER] == seat
    drink(t, seat, showing.thirst, at_an_oasis=holds_the_oasis)


STEPS = {Experience: gain_experience, Exploration: explore, Water: use_water}
