"""What becomes of those who went out of action. Each roll is one step."""

from collections.abc import Sequence
from typing import TypeVar

from battles.engine import D6, Dice, Piece, Roll, plural, rule
from campaign.rules.warband.band import (
    WarbandBoard,
    WarbandTable,
    figures,
    has_trait,
    heroes,
    lose_figures,
)
from campaign.rules.warband.scenario import Advance, Injury, Outcome

Row = TypeVar("Row", bound=Outcome | Advance)


def look_up(table: Sequence[Row], roll: int) -> Row:
    return next(row for row in table if roll <= row.upto)


@rule("warband.injuries")
def roll_for_henchmen(t: WarbandTable, group: Piece) -> None:
    fallen, need = group.number("_fallen"), t.scenario.tables.henchman_dies + 1
    roll = t.roll(
        fallen * D6,
        group,
        "rolls for the fallen",
        need=need,
        each=True,
        outcome=lambda roll: f"{fallen - roll.hits or 'none'} dead",
    )
    fate = "is dead" if figures(group) == 1 else "is wiped out"
    lose_figures(t, t.mark(group, "_fallen", None), fallen - roll.hits, fate)


@rule("warband.injuries")
def roll_for_hero(t: WarbandTable, hero: Piece) -> None:
    def result(roll: Roll) -> Injury | None:
        injury = look_up(t.scenario.tables.injuries, 10 * roll.faces[0] + roll.faces[1])
        return None if hero.has("_battered") and injury.fate != "lives" else injury

    def words(roll: Roll) -> str:
        return injury.name if (injury := result(roll)) else "rolled again"

    what = "rolls d66 for his injuries"
    if (injury := result(t.roll(2 * D6, hero, what, each=True, outcome=words))) is None:
        return
    hero = t.mark(hero, "_fallen", hero.number("_fallen") - 1 or None)
    if not hero.has("_fallen"):
        hero = t.mark(hero, "_battered", None)
    suffer(t, hero, injury)
    if (then := injury.then) and t.find(hero.id):
        roll = t.roll(
            D6, hero, "learns how bad it is", outcome=lambda r: look_up(then, r.total).name
        )
        suffer(t, t.piece(hero.id), look_up(then, roll.total))


@rule("warband.injuries")
def suffer(t: WarbandTable, hero: Piece, outcome: Outcome) -> None:
    trait = outcome.trait
    if outcome.fate == "dead":
        t.remove(hero, "is dead, and his gear is lost with him")
        return
    if trait and outcome.retires_if_twice and has_trait(hero, trait):
        t.remove(hero, "must retire")
        return
    if outcome.fate == "more-rolls":
        t.mark(hero, "_fallen", t.roll(D6, hero, "counts his wounds").total)
        t.mark(hero, "_battered")
    elif outcome.fate == "captured":
        t.mark(hero, "captured", True, "is a captive until the umpire frees him")
    if name := outcome.lowers:
        lower = max(0, hero.number(name) - 1)
        t.mark(hero, name, lower, f"drops to {name.upper()} {lower}")
    if trait and not has_trait(hero, trait):
        t.append(hero, "traits", trait)
    if sides := outcome.misses:
        battles = 1 if sides == 1 else t.roll(Dice(sides), hero, "rolls for his recovery").total
        total = hero.number("misses") + battles
        t.mark(hero, "misses", total, f"will miss {plural(total, 'battle')}")
    if outcome.robbed:
        t.mark(hero, "gear", [], "loses all his gear")
    if outcome.xp:
        t.mark(hero, "xp", hero.number("xp") + outcome.xp, f"gains {outcome.xp} xp")
    if outcome.adjudicated:
        t.note(f"The umpire settles this for {hero.name}: {outcome.name}")


def heir(board: WarbandBoard, seat: str) -> Piece | None:
    """The hero who must take over a warband that has no leader."""
    band = heroes(board, seat)
    if any(hero.has("leader") for hero in band):
        return None
    return max(band, key=lambda hero: (hero.number("ld"), hero.number("xp")), default=None)


@rule("warband.injuries")
def succeed(t: WarbandTable, hero: Piece) -> None:
    t.mark(hero, "leader", True, "now leads the warband")
