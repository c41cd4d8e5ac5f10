"""King George's Northwest Passage, by PRM: horse-and-musket skirmishes, and pirate ships."""

from battles.engine import Ruleset, marks_in
from battles.rulesets.passage import inputs, marks
from battles.rulesets.passage.actions import attempt
from battles.rulesets.passage.bot import bot
from battles.rulesets.passage.charges import declare_charges, face, facing_offers
from battles.rulesets.passage.climbing import climb
from battles.rulesets.passage.control import agree_signals, give_signal, signal_offers
from battles.rulesets.passage.corrections import CORRECTIONS
from battles.rulesets.passage.fire import declare_fire
from battles.rulesets.passage.fire_offers import firing_offers
from battles.rulesets.passage.keys import keys
from battles.rulesets.passage.loading import load
from battles.rulesets.passage.movement import draw_to_move, group_move_offers, move
from battles.rulesets.passage.report import report
from battles.rulesets.passage.ropes import swing
from battles.rulesets.passage.roster import enlist
from battles.rulesets.passage.scenario import Passage
from battles.rulesets.passage.sequence import advance, let_pass, order_offers
from battles.rulesets.passage.set_up import set_up, spares
from battles.rulesets.passage.sheets import alerts, fleet, roster
from battles.rulesets.passage.ships.boarding import throw_grapnels
from battles.rulesets.passage.ships.crew import work_ship
from battles.rulesets.passage.ships.sailing import sail, sailing_offers
from battles.rulesets.passage.ships.speed import pick_speed, speed_offers
from battles.rulesets.passage.validation import ValidatedPassage

RULESET = Ruleset[Passage](
    name="passage",
    package=__name__,
    kind="battle",
    revision=2,
    scenario=ValidatedPassage,
    set_up=set_up,
    advance=advance,
    inputs={
        inputs.AgreeSignals: agree_signals,
        inputs.Signal: give_signal,
        inputs.Charge: declare_charges,
        inputs.Draw: draw_to_move,
        inputs.Move: move,
        inputs.Load: load,
        inputs.Attempt: attempt,
        inputs.Climb: climb,
        inputs.Swing: swing,
        inputs.Face: face,
        inputs.Fire: declare_fire,
        inputs.PickSpeed: pick_speed,
        inputs.Sail: sail,
        inputs.Grapple: throw_grapnels,
        inputs.WorkShip: work_ship,
        inputs.Pass: let_pass,
    },
    menus=[
        signal_offers,
        speed_offers,
        sailing_offers,
        order_offers,
        group_move_offers,
        facing_offers,
        firing_offers,
    ],
    labels=lambda board: {"ce": "CE", "top": "top speed", "band": "speed band"},
    bot=bot,
    enlist=enlist,
    keys=keys,
    report=report,
    sheets={"roster": roster, "ships": fleet},
    alerts=alerts,
    spares=spares,
    corrections=CORRECTIONS,
    looks={"ship": "sails", "gun": "barrel", "haven": "zone"},
    declared=marks_in(marks),
)
