"""Fires aboard, in the last phase of a turn."""

from battles.engine import D6, Piece, rule
from battles.rulesets.passage.figures import PassageTable
from battles.rulesets.passage.ships.damage import damage, lose
from battles.rulesets.passage.ships.hulls import aboard, fires


@rule("passage.ship-fire")
def burn(t: PassageTable, ship: Piece) -> None:
    for fire in fires(t, ship):
        _fight(t, ship, fire)
    if burning := len(fires(t, ship)):
        damage(t, ship, t.roll(burning * D6, ship, "burns").total, "fire")
        roll_for_powder(t, ship)


def _fight(t: PassageTable, ship: Piece, fire: Piece) -> None:
    if party := [figure for figure in aboard(t, ship) if figure.text("fights_fire") == fire.id]:
        plus, outcome = {"extra hands": len(party) - 1}, ("it is out", "it burns on")
        if t.roll(D6, ship, "fights", fire, plus=plus, need=6, outcome=outcome).passed:
            t.remove(fire)


@rule("passage.ship-fire")
def roll_for_powder(t: PassageTable, ship: Piece) -> None:
    if (burning := len(fires(t, ship))) < 2:
        return
    roll = t.roll(
        burning * D6,
        ship,
        "rolls for the powder",
        need=6,
        each=True,
        outcome=lambda roll: "it catches" if roll.hits >= 2 else "it is safe for now",
    )
    if roll.hits >= 2:
        lose(t, ship, "blows up")
