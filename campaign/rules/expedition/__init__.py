"""The Wilkinson expedition: Gary Chalk's campaign, for The Men Who Would Be Kings."""

from battles.engine import Piece, Ruleset, marks_in
from campaign.kit import MARKS, tasks
from campaign.kit.effects import queue
from campaign.rules.expedition import (
    boat,
    camp,
    full_turn,
    hands,
    inputs,
    marks,
    reorganising,
    supplies,
    turn,
)
from campaign.rules.expedition.bot import bot, default_order
from campaign.rules.expedition.cautions import cautions
from campaign.rules.expedition.corrections import CORRECTIONS
from campaign.rules.expedition.fielding import play_battle, rehearsals
from campaign.rules.expedition.force import ExpeditionBoard, new_unit
from campaign.rules.expedition.keys import keys
from campaign.rules.expedition.leaders import new_leader
from campaign.rules.expedition.muster import join, march, muster_offers
from campaign.rules.expedition.news import news
from campaign.rules.expedition.result import battle_offers, enter_result, result_offers
from campaign.rules.expedition.roster import RANKS, enlist
from campaign.rules.expedition.scenario import (
    GORILLA,
    SLAVERS,
    WILKINSON,
    Expedition,
    Leader,
    LeaderKind,
    Unit,
)
from campaign.rules.expedition.sheets import SHEETS, alerts, labels
from campaign.rules.expedition.stores import LEDGER, leave_objects
from campaign.rules.expedition.validation import ValidatedExpedition

_SPARE_PEOPLE: list[LeaderKind] = ["regular-leader", "scout", "holy-man", "escorted"]


def _spares(board: ExpeditionBoard) -> list[Piece]:
    scenario = board.scenario
    held = {id: card for id, card in scenario.campaign_deck.items() if card.kept}
    return [
        *(hands.kept_card(id, id, card) for id, card in held.items() if not card.gorilla),
        *([hands.gorilla_card(GORILLA)] if hands.gorillas_left(board) > 0 else []),
        *(new_unit(scenario, Unit(id=k, name=v.name, kind=k)) for k, v in scenario.kinds.items()),
        *(new_leader(Leader(id=k, name=RANKS[k], kind=k), WILKINSON) for k in _SPARE_PEOPLE),
    ]


RULESET = Ruleset[Expedition](
    name="expedition",
    package=__name__,
    kind="campaign",
    revision=2,
    scenario=ValidatedExpedition,
    set_up=turn.set_up,
    advance=turn.advance,
    inputs={
        inputs.PickStores: supplies.pick_stores,
        inputs.StrikeCamp: camp.strike_camp,
        inputs.HireLevies: camp.hire_levies,
        inputs.HirePorters: camp.hire_porters,
        inputs.Barter: camp.barter,
        inputs.Buy: camp.buy,
        inputs.Forage: camp.forage,
        inputs.DraftPorters: reorganising.draft_porters,
        inputs.ReturnPorters: reorganising.return_porters,
        inputs.Merge: reorganising.merge_in_camp,
        inputs.Leave: leave_objects,
        inputs.Resupply: supplies.resupply,
        inputs.Draw: turn.draw,
        inputs.EndTurn: full_turn.end_turn,
        inputs.PlayCard: hands.play_from_hand,
        inputs.KeepCards: hands.keep_cards,
        inputs.Join: join,
        inputs.Embark: boat.embark,
        inputs.Land: boat.land,
        inputs.March: march,
        inputs.Play: play_battle,
        inputs.Report: enter_result,
        tasks.TickOff: tasks.tick_off,
    },
    menus=[
        turn.short_turn_offers,
        turn.overload_offers,
        full_turn.march_offers,
        full_turn.full_camp_offers,
        hands.hand_offers,
        supplies.depot_offers,
        supplies.resupply_offers,
        muster_offers,
        battle_offers,
        tasks.task_menu,
    ],
    may=tasks.may,
    may_afterwards=tasks.may,
    rehearsals=rehearsals,
    bot=bot,
    default_order=default_order,
    enlist=enlist,
    keys=keys,
    news=news,
    results=result_offers,
    sheets=SHEETS | {"tasks": tasks.rows},
    headline=lambda board: ("hongo", "food", "ammunition", "forage"),
    labels=labels,
    alerts=alerts,
    own_alerts=lambda board, seat: [] if seat == SLAVERS else None,
    cautions=cautions,
    spares=_spares,
    corrections=CORRECTIONS,
    recount=LEDGER.recount,
    declared=[*MARKS, *queue.MARKS, *tasks.MARKS, *marks_in(marks)],
)
