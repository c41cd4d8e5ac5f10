"""A campaign that carries Mordheim warbands from one Sandstorm battle to the next."""

from battles.engine import Input, Piece, Ruleset, marks_in
from battles.engine.play.extras import Extras
from campaign import kit
from campaign.kit import tasks
from campaign.kit.club.inputs import CloseRound
from campaign.kit.club.promises import Handler
from campaign.kit.effects import queue
from campaign.kit.marks import DONE, FATE, FIGURES, GEAR, SEATS, TURN
from campaign.rules.warband import (
    club,
    inputs,
    marks,
    recruiting,
    rounds,
    sheets,
    standings,
    trading,
)
from campaign.rules.warband.band import LEDGER, WarbandBoard
from campaign.rules.warband.bot import bot
from campaign.rules.warband.camp import (
    break_camp,
    camp_menu,
    return_menu,
    return_to_camp,
)
from campaign.rules.warband.cautions import cautions
from campaign.rules.warband.corrections import CORRECTIONS
from campaign.rules.warband.keys import keys
from campaign.rules.warband.news import news
from campaign.rules.warband.results import own_result_offers, result_menu, result_offers
from campaign.rules.warband.roster import enlist
from campaign.rules.warband.scenario import Campaign, Veteran
from campaign.rules.warband.water import buy_water

# The campaign has its own marks in place of these, or no use for them.
_KIT_MARKS = [mark for mark in kit.MARKS if mark not in (DONE, FATE, FIGURES, GEAR, SEATS, TURN)]


def _spares(board: WarbandBoard) -> list[Piece]:
    scenario = board.scenario
    blanks = {id: Veteran(kind=id, leader=False) for id in scenario.kinds}
    return [recruiting.new_warrior(scenario, id, "", blank) for id, blank in blanks.items()]


_INPUTS: dict[type[Input], Handler] = {
    inputs.Muster: recruiting.muster,
    inputs.Hire: recruiting.hire,
    inputs.Reinforce: recruiting.reinforce,
    inputs.Dismiss: recruiting.dismiss,
    inputs.Equip: trading.equip,
    inputs.SellGear: trading.sell_gear,
    inputs.SellShards: trading.sell_shards,
    inputs.BuyWater: buy_water,
    inputs.BreakCamp: break_camp,
    inputs.ReturnToCamp: return_to_camp,
    inputs.OpenBattle: rounds.open_battle,
    inputs.EndRound: rounds.end_round,
    CloseRound: rounds.close_round,
    **club.RULES.inputs,
    inputs.Report: club.enter_result,
}

RULESET = Ruleset(
    name="warband",
    package=__name__,
    kind="campaign",
    revision=2,
    scenario=Campaign,
    set_up=rounds.set_up,
    advance=rounds.advance,
    inputs={
        kind: club.RULES.spending(handler) if issubclass(kind, inputs.InCamp) else handler
        for kind, handler in _INPUTS.items()
    },
    menus=[camp_menu, return_menu, rounds.pairing_menu, result_menu, *club.RULES.menus],
    may=club.may,
    may_afterwards=tasks.may,
    powers=[rounds.closing_menu, club.RULES.umpires],
    lanes=rounds.lanes,
    lane_of=club.RULES.lane_of,
    spell_out=club.RULES.spell_out,
    bot=bot,
    # A round closes without waiting for anybody in camp.
    default_order=lambda board, prompt, whim: None,
    enlist=enlist,
    keys=keys,
    news=news,
    results=result_offers,
    own_results=own_result_offers,
    sheets={
        "roster": sheets.roster,
        "baggage": sheets.baggage,
        "leaders": sheets.leaders,
        "battles": sheets.battles,
        "standings": standings.rows,
        **club.RULES.sheets,
    },
    headline=lambda board: ("gold", "shards", "water"),
    labels=sheets.labels,
    extras=Extras(workings=standings.workings),
    alerts=sheets.alerts,
    own_alerts=sheets.alerts,
    cautions=cautions,
    spares=_spares,
    corrections=CORRECTIONS,
    recount=LEDGER.recount,
    declared=[
        *_KIT_MARKS,
        *marks.PROFILE.values(),
        *marks_in(marks),
        *club.RULES.marks,
        *queue.MARKS,
    ],
)
