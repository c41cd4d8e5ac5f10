"""A campaign that carries Mordheim warbands from one Sandstorm battle to the next."""

from typing import Annotated

from msgspec import Meta

from battles.engine import Count, Id, Piece, Ruleset
from battles.warriors import CHARACTERISTICS, Stat
from campaign.rules.warband import inputs, recruiting, sheets, trading
from campaign.rules.warband.band import WarbandBoard, recount
from campaign.rules.warband.bot import bot
from campaign.rules.warband.camp import break_camp
from campaign.rules.warband.fixtures import open_battle
from campaign.rules.warband.results import enter_result, result_offers
from campaign.rules.warband.roster import enlist
from campaign.rules.warband.rounds import advance, end_round, set_up
from campaign.rules.warband.scenario import Campaign, Figures, Items, Owed, Veteran, Words
from campaign.rules.warband.water import buy_water

_Ids = Annotated[list[Id], Meta(max_length=20)]
_FLAGS = ("leader", "captured", "oasis", "_battered", "_promoted", "_passed_over", "_sheets_open")


def _spares(board: WarbandBoard) -> list[Piece]:
    scenario = board.scenario
    blanks = {id: Veteran(kind=id, leader=False) for id in scenario.kinds}
    return [recruiting.new_warrior(scenario, id, "", blank) for id, blank in blanks.items()]


RULESET = Ruleset(
    name="warband",
    package=__name__,
    kind="campaign",
    revision=1,
    scenario=Campaign,
    set_up=set_up,
    advance=advance,
    inputs={
        inputs.Muster: recruiting.muster,
        inputs.Hire: recruiting.hire,
        inputs.Reinforce: recruiting.reinforce,
        inputs.Dismiss: recruiting.dismiss,
        inputs.Equip: trading.equip,
        inputs.SellGear: trading.sell_gear,
        inputs.SellShards: trading.sell_shards,
        inputs.BuyWater: buy_water,
        inputs.BreakCamp: break_camp,
        inputs.OpenBattle: open_battle,
        inputs.EndRound: end_round,
        inputs.Report: enter_result,
    },
    bot=bot,
    enlist=enlist,
    results=result_offers,
    sheets={
        "roster": sheets.roster,
        "baggage": sheets.baggage,
        "leaders": sheets.leaders,
        "battles": sheets.battles,
        "standings": sheets.standings,
    },
    headline=lambda board: ("gold", "shards", "water"),
    badges={"leader": "L", "captured": "C", "misses": "M", "owed": "A"},
    alerts=sheets.alerts,
    spares=_spares,
    recount=recount,
    marks={
        **dict.fromkeys(CHARACTERISTICS, Stat),
        **dict.fromkeys(_FLAGS, bool),
        **dict.fromkeys(("xp", "misses", "round", "_counted"), Count),
        **dict.fromkeys(("sides", "_risen", "_broke_camp"), _Ids),
        **dict.fromkeys(("traits", "skills"), Words),
        **dict.fromkeys(("figures", "_fallen"), Figures),
        "gear": Items,
        "owed": Owed,
        "winner": Id,
        "_to_do": list[tuple[Id, Id]],
    },
)
