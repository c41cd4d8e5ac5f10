"""The open campaign: any campaign that one TOML file can describe."""

from typing import Annotated

from msgspec import Meta

from battles.engine import Count, Fate, Id, Piece, Ruleset, Text
from campaign.rules.open_campaign import fielding, forces, inputs, orders, result, stores, turn
from campaign.rules.open_campaign.bot import bot
from campaign.rules.open_campaign.roster import enlist
from campaign.rules.open_campaign.scenario import CampaignBoard, Kind, Member, OpenCampaign
from campaign.rules.open_campaign.sheets import SHEETS, alerts


def _spares(board: CampaignBoard) -> list[Piece]:
    plain = {"unit": Kind(name="Unit"), "leader": Kind(name="Leader", leader=True)}
    return [
        forces.new_piece(
            board,
            board.seats[0],
            Member(id=id, name=kind.name, kind=id),
            "leader" if kind.leader else "unit",
        )
        for id, kind in (board.scenario.kinds | plain).items()
    ]


RULESET = Ruleset(
    name="open-campaign",
    package=__name__,
    shelf="open",
    kind="campaign",
    revision=1,
    scenario=OpenCampaign,
    set_up=turn.set_up,
    advance=turn.advance,
    inputs={
        inputs.Do: orders.do,
        inputs.Buy: orders.buy,
        inputs.Sell: orders.sell,
        inputs.Drop: orders.drop,
        inputs.Equip: orders.equip,
        inputs.Stow: orders.stow,
        inputs.Hire: orders.hire,
        inputs.Reinforce: orders.reinforce,
        inputs.Dismiss: orders.dismiss,
        inputs.Done: orders.done,
        inputs.Play: fielding.play,
        inputs.Report: result.enter_result,
    },
    bot=bot,
    headline=lambda board: board.scenario.options.headline,
    results=result.result_offers,
    rehearsals=fielding.rehearsals,
    sheets=SHEETS,
    alerts=alerts,
    spares=_spares,
    recount=stores.recount,
    enlist=enlist,
    marks={
        "figures": Count,
        "size": Count,
        "fate": Fate,
        "gear": Annotated[list[Id], Meta(max_length=100)],
        "profile": dict[Id, Text],
        "note": Text,
    },
)
