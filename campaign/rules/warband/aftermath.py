"""After a battle: injuries, experience, advances, exploration and water, in that order."""

from typing import Any

from battles.engine import BATTLE, D6, Piece, Roll, rule
from campaign.rules.warband.advances import is_due, roll_advance
from campaign.rules.warband.band import WarbandTable, book, is_hero, learns, privately, warriors
from campaign.rules.warband.fixtures import sides
from campaign.rules.warband.injuries import heir, roll_for_henchmen, roll_for_hero, succeed
from campaign.rules.warband.trading import set_sold
from campaign.rules.warband.water import drink

_DEEDS = ("for leading the winners", "for enemies put out of action", "for mirages")


def next_in_aftermath(t: WarbandTable) -> bool:
    """False if nothing is due. A warrior's own rolls come first, whatever made them due."""
    everyone = warriors(t)
    if hurt := next((warrior for warrior in everyone if warrior.has("_fallen")), None):
        with privately(t, hurt.side):
            (roll_for_hero if is_hero(hurt) else roll_for_henchmen)(t, hurt)
    elif hero := next(filter(None, (heir(t, seat) for seat in t.seats)), None):
        with privately(t, hero.side):
            succeed(t, hero)
    elif pupil := next((warrior for warrior in everyone if is_due(t, warrior)), None):
        with privately(t, pupil.side):
            roll_advance(t, pupil)
    elif battle := next((b for b in t.pieces(BATTLE) if b.has("_to_do")), None):
        step, seat = t.take_first(battle, "_to_do")
        if step in STEPS and (after := battle.marks.get(f"_after-{seat}")):
            with privately(t, seat):
                STEPS[step](t, battle, seat, after)
    else:
        return False
    return True


def underdog_bonus(t: WarbandTable, battle: Piece, seat: str) -> int:
    ratings = [battle.number(f"_rating-{side}") for side in sides(t, battle)]
    gap = max(ratings, default=0) - battle.number(f"_rating-{seat}")
    return sum(gap >= least for least in t.scenario.tables.underdog)


@rule("sandstorm.experience")
def gain_experience(t: WarbandTable, battle: Piece, seat: str, after: dict[str, Any]) -> None:
    bonus = underdog_bonus(t, battle, seat)
    for warrior in warriors(t, seat):
        if warrior.id in after["deeds"] and learns(warrior):
            deeds = dict(zip(_DEEDS, after["deeds"][warrior.id], strict=True))
            warrior = _gain(t, warrior, {"for surviving": 1, **deeds})
            with t.citing("warband.rating"):
                _gain(t, warrior, {"as an underdog": bonus})


def _gain(t: WarbandTable, warrior: Piece, points: dict[str, int]) -> Piece:
    if not (gained := sum(points.values())):
        return warrior
    xp = warrior.number("xp") + gained
    why = ", ".join(f"{n} {reason}" for reason, n in points.items() if n)
    return t.mark(warrior, "xp", xp, f"has {xp} xp: {why}")


@rule("warband.exploration")
def explore(t: WarbandTable, battle: Piece, seat: str, after: dict[str, Any]) -> None:
    tables = t.scenario.tables

    def total(roll: Roll) -> int:
        return sum(sorted(roll.faces)[-tables.exploration_dice :])

    dice = (after["explorers"] + (battle.text("winner") == seat)) * D6
    roll = t.roll(dice, seat, "explores", each=True, outcome=lambda r: f"a total of {total(r)}")
    book(t, seat, "shards", sum(total(roll) >= least for least in tables.shards), "exploration")
    set_sold(t, seat, sold=False)


def use_water(t: WarbandTable, battle: Piece, seat: str, after: dict[str, Any]) -> None:
    holds_the_oasis = battle.has("oasis") and battle.text("winner") == seat
    drink(t, seat, after["thirst"], at_an_oasis=holds_the_oasis)


STEPS = {"experience": gain_experience, "exploration": explore, "water": use_water}
