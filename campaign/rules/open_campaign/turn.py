"""The campaign turn: upkeep, orders, events, battles, and the end."""

from collections.abc import Callable, Mapping
from typing import Any

from battles.engine import GAME, UMPIRE, Piece, awaited, rule
from battles.engine.log.marks import TEAM
from battles.engine.play.agenda import in_lane
from campaign.kit import not_done, say_done, take_step
from campaign.kit.club.arranging import put_off
from campaign.kit.club.inputs import CloseRound
from campaign.kit.effects.queue import QUEUE, queue_effects
from campaign.kit.effects.running import next_effect
from campaign.kit.marks import PRESENT
from campaign.kit.seats import is_done, playing, status_of
from campaign.rules.open_campaign import aftermath, fielding, forces, stores
from campaign.rules.open_campaign.club import RULES
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.happenings import Happenings
from campaign.rules.open_campaign.lanes import has_old_steps, waits_for_a_rival
from campaign.rules.open_campaign.marks import (
    AGENDA,
    About,
    CountTally,
    Events,
    MeetFate,
    Spoils,
    Step,
    Tidy,
    Upkeep,
)
from campaign.rules.open_campaign.offers import closing_offers, order_offers
from campaign.rules.open_campaign.opening import take_up
from campaign.rules.open_campaign.result import ask_for_result
from campaign.rules.open_campaign.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.seating import take_position
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.standings import end_if_due
from campaign.rules.open_campaign.world import holding_of


@rule("campaign.set-up")
def set_up(t: CampaignTable) -> None:
    for seat in t.scenario.seats:
        t.add_seat(seat.id, seat.name)
        t.set(t.game, TEAM[seat.id], seat.team)
    for seat in t.scenario.seats:
        take_position(t, seat.id, seat)
    for id, holding in t.scenario.holdings.items():
        if not holding.spare:
            t.place(holding_of(t.scenario, id))
    if opening := t.scenario.opening:
        take_up(t, opening)
        if opening.upkeep_paid:
            t.begin("orders", round=opening.turn)
        else:
            _begin_turn(t, opening.turn)


@rule("campaign.turn")
def advance(t: CampaignTable) -> None:
    """One step of one lane. The whole game's comes last, when every other has come to rest."""
    agenda = in_lane(AGENDA, t.lane)
    if t.lane in t.seats and FORCES.uncounted(t, t.lane):
        FORCES.count(t, t.lane, "the roster has changed")
    elif blank := forces.first_blank(t, forces.carriers(t, t.lane)):
        forces.fill_in(t, *blank)
    elif in_lane(QUEUE, t.lane).next(t.game):
        next_effect(t, Happenings(t, t.lane))
    elif waits_for_a_rival(t, t.lane):
        return
    elif agenda.next(t.game):
        take_step(t, agenda, t.game, _RULES)
    elif t.lane == GAME:
        if not RULES.step(t):
            (_keep_going if _is_free(t) else _move_on)(t)
    elif t.phase == "orders" and t.lane in t.seats and _owes_orders(t, t.lane):
        t.ask(t.lane, "Give your orders, and say when you are done.", order_offers)


def _owes_orders(t: CampaignTable, seat: str) -> bool:
    is_excused = _is_free(t) or status_of(t, seat) != "playing"
    return not (is_excused or is_done(t, seat) or has_old_steps(t))


def _is_free(board: CampaignBoard) -> bool:
    return board.scenario.options.pace == "free"


def _keep_going(t: CampaignTable) -> None:
    """At a free pace the orders last all round, and the game waits only for it to be closed."""
    if not t.round:
        _begin_turn(t, 1)
    elif t.phase != "orders":
        t.begin("orders")
    elif untidy := [seat for seat in forces.untidy(t) if not in_lane(AGENDA, seat).next(t.game)]:
        in_lane(AGENDA, untidy[0]).add(t, t.game, Tidy())
    elif fresh := [b for b in awaited(t) if PRESENT not in b and fielding.can_be_fought(t, b)]:
        for battle in fresh:
            fielding.brief(t, battle)
    else:
        t.ask(UMPIRE, f"Close round {t.round} when the club is ready.", closing_offers)


@rule("campaign.pace")
def close_round(t: CampaignTable, order: CloseRound) -> None:
    """In turns it ends the orders, or else puts off the battles that are holding the turn up."""
    if order.last:
        t.require(not t.paused_lanes, "there are dice still to roll.")
        end_if_due(t, now=True)
    elif _is_free(t):
        if not end_if_due(t):
            _begin_turn(t, t.round + 1)
    elif t.phase == "orders" and not_done(t):
        for seat in not_done(t):
            say_done(t, seat, "has had its time")
    elif t.phase == "battles" and BATTLES.due(t):
        for battle in (each for each in awaited(t) if not BATTLES.is_on_hold(t, each)):
            put_off(t, battle)
    else:
        t.refuse(
            f"the {t.state.round_name} is waiting for dice."
            if t.paused_lanes
            else "nobody is playing."
        )


def _move_on(t: CampaignTable) -> None:
    """A die that is owed holds up the end of the orders and of the turn, and nothing else."""
    if t.phase == "upkeep":
        t.begin("orders")
    elif t.phase == "orders":
        if not playing(t):
            t.ask(UMPIRE, "Nobody is playing. Add a seat, or bring one back.", closing_offers)
        elif not (not_done(t) or t.paused_lanes):
            t.begin("events")
            for seat in playing(t):
                in_lane(AGENDA, seat).add(t, t.game, Events(seat))
    elif t.phase == "events" and BATTLES.due(t):
        t.begin("battles")
    elif battles := fielding.ready(t):
        _fight(t, battles)
    elif not (t.paused_lanes or (t.round and end_if_due(t))):
        _begin_turn(t, t.round + 1)


def _begin_turn(t: CampaignTable, turn: int) -> None:
    """At a free pace, the turn's events come with its upkeep."""
    file, is_free = t.scenario, _is_free(t)
    t.begin("orders" if is_free else "upkeep", round=turn)
    kept_up = [id for id in file.resources if not is_free or stores.is_kept_up(file, id)]
    for seat in playing(t):
        events = [Events(seat)] if is_free and file.each_turn else []
        in_lane(AGENDA, seat).add(t, t.game, *(Upkeep(seat, id) for id in kept_up), *events)


def _fight(t: CampaignTable, battles: list[Piece]) -> None:
    if fresh := next((each for each in battles if BATTLES.stage(each) == "opened"), None):
        fielding.brief(t, fresh)
    else:
        for battle in battles:
            ask_for_result(t, battle)


@rule("campaign.effects")
def _events(t: CampaignTable, step: Events) -> None:
    queue_effects(t, t.scenario.each_turn, step.seat, f"the {t.state.round_name}'s events")


_RULES: Mapping[type[Step], Callable[[CampaignTable, Any], None]] = {
    Tidy: lambda t, step: None,
    Upkeep: stores.keep_up,
    Events: _events,
    About: aftermath.turn_to,
    MeetFate: aftermath.meet_fate,
    CountTally: aftermath.count_tally,
    Spoils: aftermath.take_spoils,
}
