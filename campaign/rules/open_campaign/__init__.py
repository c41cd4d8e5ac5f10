"""The open campaign: any campaign that one TOML file can describe.

Start with `file/scenario.py`, which has what a file can say, and `turn`, which runs it. Each
folder lists its own files. The lowest come first, and none imports one that comes after it.

| Here | Holds |
|---|---|
| `file/` | The keys of a campaign's file |
| `inputs`, `marks` | What is sent, and what the rules keep |
| `forces`, `stages`, `lanes` | Units and leaders; the schedule; what goes at its own pace |
| `theatre/` | What stands on a map |
| `sides` | Who is in a battle |
| `formulas/` | What formulas read, and the bars |
| `rounds/` | Stores, statuses, triggers and the ending |
| `books/` | Rosters, and players' own changes to their forces |
| `screen` | Who sees what |
| `fighting/` | A battle, its result and its aftermath |
| `marching/`, `effects/` | A map's rules; what each effect does |
| `seating`, `opening` | What a seat starts with; a campaign that is already under way |
| `club` | Challenges, pairings and results, by the kit's rules |
| `orders/` | A seat's orders, and their forms |
| `checks/`, `reading/`, `umpiring/` | A file's mistakes; sheets and alerts; corrections |
| `turn`, `bots/` | The turn from first to last; the bots |
"""

from battles.engine import Piece, Ruleset, marks_in
from battles.engine.play.extras import Extras
from campaign import kit
from campaign.kit import tasks
from campaign.kit.club.inputs import CloseRound
from campaign.kit.effects import queue
from campaign.kit.marks import HOLDS, PLAYED_ON, TURN, WINNER
from campaign.rules.open_campaign import club, forces, inputs, marks, stages, turn
from campaign.rules.open_campaign.books import keeping
from campaign.rules.open_campaign.books import offers as books
from campaign.rules.open_campaign.books.roster import enlist
from campaign.rules.open_campaign.bots.answering import bot
from campaign.rules.open_campaign.bots.entries import entries
from campaign.rules.open_campaign.bots.volunteering import unasked, volunteer
from campaign.rules.open_campaign.checks.validation import ValidatedCampaign
from campaign.rules.open_campaign.effects import hands
from campaign.rules.open_campaign.fighting import fielding, result
from campaign.rules.open_campaign.file.scenario import CampaignBoard, Kind, Member, OpenCampaign
from campaign.rules.open_campaign.lanes import lanes
from campaign.rules.open_campaign.marching import offers as map_offers
from campaign.rules.open_campaign.marching.atlas import atlas_of
from campaign.rules.open_campaign.marching.wiring import map_inputs
from campaign.rules.open_campaign.orders import actions, built_in, offers
from campaign.rules.open_campaign.orders.guarding import guarded
from campaign.rules.open_campaign.reading.cautions import cautions
from campaign.rules.open_campaign.reading.news import news
from campaign.rules.open_campaign.reading.sheets import SHEETS, alerts, umpires_alerts, workings
from campaign.rules.open_campaign.rounds import stores
from campaign.rules.open_campaign.theatre import marks as map_marks
from campaign.rules.open_campaign.umpiring.corrections import CORRECTIONS
from campaign.rules.open_campaign.umpiring.keys import keys

# A file may give a roster field one of these names, and a correction must then fit the field.
_KIT_MARKS = [mark for mark in kit.MARKS if mark not in (HOLDS, PLAYED_ON, TURN, WINNER)]

# The rest are a file's to use if it has no map. With one, the corrections give their types.
_MAP_MARKS = [mark for mark in marks_in(map_marks) if mark.name.startswith("_")]


def _spares(board: CampaignBoard) -> list[Piece]:
    plain = {"unit": Kind(name="Unit"), "leader": Kind(name="Leader", leader=True)}
    return [
        forces.new_piece(
            board,
            seat,
            Member(id=id, name=kind.name, kind=id),
            "leader" if kind.leader else "unit",
        )
        for seat in board.seats[:1]
        for id, kind in (board.scenario.kinds | plain).items()
    ]


RULESET: Ruleset[OpenCampaign] = Ruleset(
    name="open-campaign",
    package=__name__,
    shelf="open",
    kind="campaign",
    revision=2,
    scenario=ValidatedCampaign,
    set_up=turn.set_up,
    advance=turn.advance,
    inputs=guarded(
        {
            inputs.Do: actions.do,
            inputs.Buy: built_in.buy,
            inputs.Sell: built_in.sell,
            inputs.Drop: built_in.drop,
            inputs.Equip: built_in.equip,
            inputs.Stow: built_in.stow,
            inputs.Hire: built_in.hire,
            inputs.Reinforce: built_in.reinforce,
            inputs.Dismiss: built_in.dismiss,
            inputs.PlayCard: hands.play_card,
            inputs.Done: built_in.done,
            inputs.NotDone: built_in.withdraw_done,
            inputs.Play: fielding.play,
            inputs.Played: club.played,
            inputs.MySide: club.my_side,
            CloseRound: turn.close_round,
            **club.RULES.inputs,
            **keeping.INPUTS,
            **map_inputs(club.CLUB),
        }
    ),
    lanes=lanes,
    lane_of=club.RULES.lane_of,
    spell_out=lambda board, order: club.RULES.spell_out(board, keeping.spell_out(board, order)),
    own_results=result.own_result_offers,
    menus=[
        offers.order_offers,
        offers.second_thoughts,
        offers.any_time_offers,
        offers.closing_offers,
        offers.game_offers,
        result.battle_offers,
        result.table_offers,
        result.own_side_offers,
        *club.RULES.menus,
        books.own_offers,
        hands.hand_offers,
        map_offers.order_offers,
        map_offers.settling_offers,
    ],
    may=offers.may,
    may_afterwards=tasks.may,
    powers=[
        offers.hurrying_offers,
        club.RULES.umpires,
        books.umpires_offers,
        map_offers.umpires_offers,
    ],
    bot=bot,
    unasked=unasked,
    default_order=lambda board, prompt, whim: inputs.Done() if prompt.offer(inputs.Done) else None,
    volunteer=volunteer,
    headline=lambda board: board.scenario.options.headline or board.scenario.counted,
    results=result.result_offers,
    rehearsals=fielding.rehearsals,
    sheets=SHEETS,
    labels=forces.labels,
    alerts=alerts,
    own_alerts=alerts,
    cautions=cautions,
    spares=_spares,
    corrections=CORRECTIONS,
    recount=stores.STORES.recount,
    enlist=enlist,
    keys=keys,
    news=news,
    declared=[*_KIT_MARKS, *queue.MARKS, *marks_in(marks), *club.RULES.marks, *_MAP_MARKS],
    extras=Extras(
        with_written_order=ValidatedCampaign.with_written_order,
        entries=entries,
        has_sheet=lambda file, name: bool(file.map) or name not in ("armies", "places"),
        atlas=atlas_of,
        stage=stages.stage_name,
        sits_out=forces.sits_out,
        umpires_alerts=umpires_alerts,
        workings=workings,
    ),
)
