"""Beyond the Gates of Antares, as far as the scenario of the Gulper's nests needs it."""

from typing import Annotated, Literal

from msgspec import Meta

from battles.engine import Count, Id, Ruleset
from battles.rulesets.antares import inputs, orders
from battles.rulesets.antares.agenda import Job
from battles.rulesets.antares.bot import bot
from battles.rulesets.antares.pieces import spares
from battles.rulesets.antares.report import alerts, report
from battles.rulesets.antares.roster import enlist
from battles.rulesets.antares.scenario import Antares, Figures
from battles.rulesets.antares.sequence import advance
from battles.rulesets.antares.set_up import set_up
from battles.rulesets.antares.shooting import hold_fire, take_the_shot

_FLAGS = ("down", "ambush", "suspensored", "searched", "distorted")
_BOOKKEEPING = ("_called", "_tested", "_event_out", "_distort_out", "_scored")

RULESET = Ruleset(
    name="antares",
    package=__name__,
    kind="battle",
    revision=1,
    scenario=Antares,
    set_up=set_up,
    advance=advance,
    inputs={
        inputs.Fire: orders.fire,
        inputs.Advance: orders.move,
        inputs.Run: orders.move,
        inputs.Assault: orders.assault,
        inputs.Ambush: orders.ambush,
        inputs.Rally: orders.rally,
        inputs.Down: orders.go_down,
        inputs.Shoot: take_the_shot,
        inputs.HoldFire: hold_fire,
    },
    bot=bot,
    enlist=enlist,
    report=report,
    alerts=alerts,
    spares=spares,
    badges={"pins": "P", "eggs": "E", "wounds": "W", "down": "D", "ambush": "A", "order": "O"},
    marks={
        **dict.fromkeys((*_FLAGS, *_BOOKKEEPING), bool),
        **dict.fromkeys(("pins", "eggs", "wounds", "counter"), Count),
        **dict.fromkeys(("figures", "started", "inside"), Figures),
        **dict.fromkeys(("drawn", "controller", "west", "_tried"), Id),
        "order": Literal["fire", "advance", "run", "ambush", "rally", "down"],
        "label": Annotated[str, Meta(max_length=3)],
        "_agenda": Annotated[list[tuple[Job, Id, str]], Meta(max_length=200)],
    },
)
