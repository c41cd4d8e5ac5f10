"""What becomes of those who went out of action. Each roll is one step."""

from battles.engine import D6, Dice, Piece, Roll, rule
from campaign.kit import figures
from campaign.kit.effects.queue import queue_effects
from campaign.rules.warband import changes
from campaign.rules.warband.band import FORCES, WarbandTable, has_trait, leave_to_the_umpire
from campaign.rules.warband.happenings import names_after, names_for
from campaign.rules.warband.marks import (
    BATTERED,
    FALLEN,
    GEAR,
    LEADS,
    PROFILE,
    TRAITS,
    XP,
)
from campaign.rules.warband.tables import Injury, Outcome, look_up


@rule("warband.injuries")
def roll_for_henchmen(t: WarbandTable, group: Piece) -> None:
    fallen, need = group[FALLEN], t.scenario.tables.henchman_dies + 1
    roll = t.roll(
        fallen * D6,
        group,
        "rolls for the fallen",
        need=need,
        each=True,
        outcome=lambda roll: f"{fallen - roll.hits or 'none'} dead",
    )
    fate = "is dead" if figures(group) == 1 else "is wiped out"
    FORCES.lose(t, t.set(group, FALLEN, None), fallen - roll.hits, last=fate)


@rule("warband.injuries")
def roll_for_hero(t: WarbandTable, hero: Piece) -> None:
    def result(roll: Roll) -> Injury | None:
        injury = look_up(t.scenario.tables.injuries, 10 * roll.faces[0] + roll.faces[1])
        return None if hero[BATTERED] and injury.fate != "lives" else injury

    def words(roll: Roll) -> str:
        return injury.name if (injury := result(roll)) else "rolled again"

    what = "rolls d66 for his injuries"
    if (injury := result(t.roll(2 * D6, hero, what, each=True, outcome=words))) is None:
        return
    hero = t.set(hero, FALLEN, hero[FALLEN] - 1 or None)
    if not hero[FALLEN]:
        hero = t.set(hero, BATTERED, None)
    suffer(t, hero, injury)
    effects = injury.effects
    if (then := injury.then) and t.find(hero.id):
        roll = t.roll(
            D6, hero, "learns how bad it is", outcome=lambda r: look_up(then, r.total).name
        )
        suffer(t, t.piece(hero.id), outcome := look_up(then, roll.total))
        effects = [*effects, *outcome.effects]
    if effects:
        names = names_after(t, hero.side) | names_for(hero)
        queue_effects(t, effects, hero.side, injury.name, names)


@rule("warband.injuries")
def suffer(t: WarbandTable, hero: Piece, outcome: Outcome) -> None:
    """A row's own keys. Stored games have them done at once, so they are not queued as effects."""
    trait = outcome.trait
    if outcome.fate == "dead":
        changes.kill(t, hero)
        return
    if trait and outcome.retires_if_twice and has_trait(hero, trait):
        FORCES.leave(t, hero, "must retire")
        return
    if outcome.fate == "more-rolls":
        t.set(hero, FALLEN, t.roll(D6, hero, "counts his wounds").total)
        t.set(hero, BATTERED, True)
    elif outcome.fate == "captured":
        changes.capture(t, hero)
    if outcome.lowers:
        changes.change_characteristic(t, hero, outcome.lowers, -1)
    if trait and not has_trait(hero, trait):
        t.add(hero, TRAITS, trait)
    if sides := outcome.misses:
        battles = 1 if sides == 1 else t.roll(Dice(sides), hero, "rolls for his recovery").total
        changes.change_misses(t, hero, battles)
    if outcome.robbed:
        t.set(hero, GEAR, [], "loses all his gear")
    if outcome.xp:
        changes.change_experience(t, hero, outcome.xp)
    if outcome.adjudicated:
        text = f"The umpire settles this for {hero.name}: {outcome.name}"
        leave_to_the_umpire(t, "injuries", hero.side, text, hero)


def heir(band: list[Piece]) -> Piece | None:
    """Which of a warband's heroes must take over, if it has no leader."""
    if any(hero[LEADS] for hero in band):
        return None
    return max(band, key=lambda hero: (hero[PROFILE["ld"]], hero[XP]), default=None)


@rule("warband.injuries")
def succeed(t: WarbandTable, hero: Piece) -> None:
    t.set(hero, LEADS, True, "now leads the warband")
