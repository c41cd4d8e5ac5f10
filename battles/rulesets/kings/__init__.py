"""The Men Who Would Be Kings, by Dan Mersey, as the Wilkinson expedition fights it."""

from typing import Annotated

from msgspec import Meta

from battles.engine import Count, Id, Name, Ruleset
from battles.rulesets.kings import inputs
from battles.rulesets.kings.bot import bot
from battles.rulesets.kings.deployment import deploy
from battles.rulesets.kings.hidden import hide
from battles.rulesets.kings.orders import Queued, give_order, give_orders
from battles.rulesets.kings.overgrowth import GROWTHS, place_area
from battles.rulesets.kings.pieces import Fate
from battles.rulesets.kings.profiles import Figures, Ids, Modifier, Reach, Score, Strength
from battles.rulesets.kings.report import report
from battles.rulesets.kings.roster import enlist
from battles.rulesets.kings.scenario import Kings, Side
from battles.rulesets.kings.sequence import advance, end_turn
from battles.rulesets.kings.set_up import set_up, spares
from battles.rulesets.kings.sheets import alerts, forces
from battles.rulesets.kings.victory import withdraw

_FLAGS = (
    "acted", "aground", "burning", "hidden", "jetty_reached", "levies", "marked", "pinned_by_fire",
    "scored", "sub_commander",
)  # fmt: skip

RULESET = Ruleset(
    name="kings",
    package=__name__,
    kind="battle",
    revision=1,
    scenario=Kings,
    set_up=set_up,
    advance=advance,
    inputs={
        inputs.PlaceArea: place_area,
        inputs.Hide: hide,
        inputs.Deploy: deploy,
        **dict.fromkeys(inputs.SINGLE_ORDERS, give_order),
        inputs.Orders: give_orders,
        inputs.EndTurn: end_turn,
        inputs.Withdraw: withdraw,
    },
    bot=bot,
    enlist=enlist,
    report=report,
    sheets={"forces": forces},
    alerts=alerts,
    spares=spares,
    marks={
        **dict.fromkeys(_FLAGS, bool),
        **dict.fromkeys(("aboard", "drafted_from", "hides_in", "merged_into", "with"), Id),
        **dict.fromkeys(("figures", "found", "saved", "objects"), Figures),
        **dict.fromkeys(("load", "stores", "structure", "objects_sunk"), Count),
        **dict.fromkeys(("leadership", "pins", "shots_left"), Score),
        **{growth.to_place: Score for growth in GROWTHS},
        "size": Strength,
        "discipline": Modifier,
        "options": Ids,
        "trait": Name,
        "fate": Fate,
        "visibility": Reach,
        "_placer": Side,
        "_kindling": tuple[Id, int, int],
        "_orders": Annotated[list[Queued], Meta(max_length=inputs.MOST_ORDERS)],
    },
    badges={
        "pins": "P",
        "pinned_by_fire": "F",
        "shots_left": "A",
        "found": "O",
        "saved": "S",
        "aground": "G",
    },
)
