"""The Men Who Would Be Kings, by Dan Mersey, as the Wilkinson expedition fights it."""

from battles import leaders
from battles.engine import Ruleset, marks_in
from battles.rulesets.kings import inputs, marks
from battles.rulesets.kings.bot import bot
from battles.rulesets.kings.corrections import CORRECTIONS
from battles.rulesets.kings.deployment import deploy, deployment_offers
from battles.rulesets.kings.hidden import hide, hiding_offers
from battles.rulesets.kings.keys import keys
from battles.rulesets.kings.offers import cautions, order_offers
from battles.rulesets.kings.orders import give_order, give_orders
from battles.rulesets.kings.overgrowth import area_offers, place_area
from battles.rulesets.kings.report import report
from battles.rulesets.kings.roster import enlist
from battles.rulesets.kings.scenario import Kings
from battles.rulesets.kings.sequence import advance, end_turn
from battles.rulesets.kings.set_up import set_up, spares
from battles.rulesets.kings.sheets import SHEETS, alerts
from battles.rulesets.kings.validation import ValidatedKings
from battles.rulesets.kings.victory import withdraw

RULESET: Ruleset[Kings] = Ruleset(
    name="kings",
    package=__name__,
    kind="battle",
    revision=2,
    scenario=ValidatedKings,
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
    menus=[area_offers, hiding_offers, deployment_offers, order_offers],
    bot=bot,
    enlist=enlist,
    keys=keys,
    report=report,
    sheets=SHEETS,
    alerts=alerts,
    cautions=cautions,
    spares=spares,
    corrections=CORRECTIONS,
    looks={
        "gunboat": "boat",
        "armed-steamer": "boat",
        "hiding-place": "face-down",
        "token": "face-down",
    },
    declared=marks_in(marks, leaders),
)
