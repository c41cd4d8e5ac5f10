"""Sandstorm: Mordheim warbands that meet in the desert, hidden under numbered counters."""

from typing import Annotated, Literal

from msgspec import Meta

from battles.engine import Count, Id, Name, Ruleset
from battles.rulesets.mordheim import ground, inputs
from battles.rulesets.mordheim.bot import bot
from battles.rulesets.mordheim.characteristics import take_called_test
from battles.rulesets.mordheim.charges import make_charges
from battles.rulesets.mordheim.counters import reveal_by_choice
from battles.rulesets.mordheim.deployment import deploy
from battles.rulesets.mordheim.movement import make_moves
from battles.rulesets.mordheim.nerve import alerts, withdraw
from battles.rulesets.mordheim.report import report
from battles.rulesets.mordheim.roster import enlist
from battles.rulesets.mordheim.scenario import Sandstorm, Words
from battles.rulesets.mordheim.sequence import advance
from battles.rulesets.mordheim.set_up import place_mirage, place_terrain, set_up
from battles.rulesets.mordheim.shooting import declare_shots
from battles.rulesets.mordheim.warriors import spare_warriors
from battles.warriors import CHARACTERISTICS, Stat

_Ids = Annotated[list[Id], Meta(max_length=inputs.MOST)]
_FLAGS = (
    "knocked_down", "stunned", "just_stood", "just_revealed", "moved", "charged", "failed_charge",
    "filled_up", "_enemy_near", "_was_charged", "_struck", "_parried", "_critical",
)  # fmt: skip
_COUNTS = (
    "wounds", "reloading", "kills", "mirages", "valuables", "_ran", "_drew", "_terrain_placed",
    "_mirages_left",
)  # fmt: skip

RULESET = Ruleset(
    name="mordheim",
    package=__name__,
    kind="battle",
    revision=1,
    scenario=Sandstorm,
    set_up=set_up,
    advance=advance,
    inputs={
        inputs.PlaceTerrain: place_terrain,
        inputs.PlaceMirage: place_mirage,
        inputs.Deploy: deploy,
        inputs.Reveal: reveal_by_choice,
        inputs.Charge: make_charges,
        inputs.Move: make_moves,
        inputs.Shoot: declare_shots,
        inputs.TakeTest: take_called_test,
        inputs.Withdraw: withdraw,
    },
    bot=bot,
    enlist=enlist,
    report=report,
    alerts=alerts,
    spares=lambda board: [*spare_warriors(board), *ground.spares(board).values()],
    marks={
        **dict.fromkeys(CHARACTERISTICS, Stat),
        **dict.fromkeys(_FLAGS, bool),
        **dict.fromkeys(_COUNTS, Count),
        **dict.fromkeys(("gear", "routed", "_deployed", "_deploy_order"), _Ids),
        **dict.fromkeys(("_kind", "_of", "_placer", "_touched_by", "_done"), Id),
        "traits": Words,
        "under": Name,
        "_edges": dict[Id, Literal["north", "east", "south", "west"]],
        "_shots": Annotated[list[tuple[Id, Id]], Meta(max_length=inputs.MOST)],
    },
    badges={
        "knocked_down": "KD",
        "stunned": "St",
        "just_revealed": "R",
        "valuables": "V",
        "reloading": "Re",
    },
)
