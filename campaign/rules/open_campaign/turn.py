"""The campaign turn: upkeep, orders, events, battles, and the end."""

from collections.abc import Callable, Mapping
from typing import Any

from battles.engine import GAME, UMPIRE, Piece, awaited, rule
from battles.engine.log.marks import TEAM
from battles.engine.play.agenda import in_lane
from campaign.kit import not_done, say_done, take_step
from campaign.kit.club.arranging import put_off
from campaign.kit.club.inputs import CloseRound
from campaign.kit.club.marks import HOLDING
from campaign.kit.effects.queue import QUEUE, queue_effects
from campaign.kit.effects.running import next_effect
from campaign.kit.forces import uncounted
from campaign.kit.formulas.kinds import HELD
from campaign.kit.formulas.names import Bound
from campaign.kit.marks import PRESENT
from campaign.kit.seats import is_done, playing, status_of
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.club import CLUB, RULES
from campaign.rules.open_campaign.effects.happenings import Happenings
from campaign.rules.open_campaign.fighting import aftermath, fielding
from campaign.rules.open_campaign.fighting.result import ask_for_result
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.formulas.world import holding_of
from campaign.rules.open_campaign.lanes import (
    CAMPAIGN,
    MAP,
    WATCH,
    at_work,
    has_old_steps,
    waits_for_a_rival,
)
from campaign.rules.open_campaign.marching import control, resolving, retreating, supply
from campaign.rules.open_campaign.marks import (
    AGENDA,
    CLOSING,
    About,
    CountTally,
    CutOff,
    Events,
    Fire,
    Income,
    MeetFate,
    RunOut,
    Spoils,
    Starve,
    Step,
    Suffer,
    Tidy,
    Upkeep,
)
from campaign.rules.open_campaign.opening import take_up
from campaign.rules.open_campaign.orders.offers import closing_offers, order_offers
from campaign.rules.open_campaign.rounds import (
    conditions,
    ending,
    standings,
    statuses,
    stores,
    triggers,
)
from campaign.rules.open_campaign.seating import take_position
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.armies import map_of
from campaign.rules.open_campaign.theatre.marks import WHERE
from campaign.rules.open_campaign.theatre.places import new_place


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
    for id in map_of(t).places:
        t.place(new_place(t, id))
    supply.stock_depots(t)
    if opening := t.scenario.opening:
        take_up(t, opening)
        if opening.upkeep_paid:
            t.begin("orders", round=opening.turn)
        else:
            _begin_turn(t, opening.turn)
    else:
        for id in t.seats:
            triggers.befall(t, "joining", id)
        # The first round waits for nobody's dice, so they fall in it, real or not.
        if _is_free(t) and at_work(t):
            _begin_turn(t, 1)


@rule("campaign.turn")
def advance(t: CampaignTable) -> None:
    """One step of one lane. The whole game's comes last, when every other has come to rest."""
    agenda = in_lane(AGENDA, t.lane)
    if t.lane == WATCH:
        conditions.look(t)
    elif t.lane == MAP:
        resolving.keep_up(t)
    elif t.lane in t.seats and uncounted(t, t.lane):
        FORCES.count(t, t.lane, "the roster has changed")
    elif blank := forces.first_blank(t, forces.carriers(t, t.lane)):
        forces.fill_in(t, *blank)
    elif in_lane(QUEUE, t.lane).next(t.game):
        next_effect(t, Happenings(t, t.lane))
    elif waits_for_a_rival(t, t.lane) or _waits_for_the_campaign(t, agenda.next(t.game)):
        return
    elif agenda.next(t.game):
        take_step(t, agenda, t.game, _RULES)
    elif t.lane == GAME:
        _advance_the_campaign(t)
    elif t.phase == "orders" and t.lane in t.seats and _owes_orders(t, t.lane):
        t.ask(t.lane, "Give your orders, and say when you are done.", order_offers)


def _advance_the_campaign(t: CampaignTable) -> None:
    """The turn moves on only when the map and the club have nothing left to do or to ask."""
    if (t.scenario.map and resolving.ready_battles(t, CLUB)) or RULES.step(t):
        return
    if _asks_for_map_results(t) or _waits_for_dice(t):
        return
    if _is_closing(t):
        _close_turn(t)
    elif _is_free(t):
        _keep_going(t)
    else:
        _move_on(t)


def _waits_for_the_campaign(t: CampaignTable, step: Step | None) -> bool:
    """What comes to every seat at once may read what the campaign's own triggers are rolling."""
    if step is None or t.lane == CAMPAIGN or not t.scenario.triggers:
        return False
    is_for_all = isinstance(step, Fire) and triggers.is_scheduled(t.scenario, step)
    return (is_for_all or isinstance(step, Upkeep | Events)) and CAMPAIGN in at_work(t)


def _asks_for_map_results(t: CampaignTable) -> bool:
    """At a free pace, a round that is closing asks for the battles that it has to wait for."""
    is_closing = t.scenario.map and _is_free(t) and t.game[CLOSING] == "turn"
    due = [battle for battle in BATTLES.due(t) if WHERE in battle] if is_closing else []
    for battle in due:
        ask_for_result(t, battle)
    return bool(due)


def _waits_for_dice(t: CampaignTable) -> bool:
    """What a round's end brings is rolled in that round, whether the dice are real or not."""
    if not (_is_free(t) and t.game[CLOSING] and t.run.is_chance_owed):
        return False
    return bool(t.scenario.map) or any(it.at == "turn-end" for it in t.scenario.triggers.values())


def _is_closing(board: CampaignBoard) -> bool:
    """In turns, a battle that the end of a turn brings is fought before the next."""
    closing = board.game[CLOSING]
    return bool(closing) and (closing != "turn" or _is_free(board))


def _owes_orders(t: CampaignTable, seat: str) -> bool:
    is_excused = _is_free(t) or _is_closing(t) or status_of(t, seat) != "playing"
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
    if t.game[CLOSING] == "end":
        t.refuse("the campaign ends as soon as the dice and choices that are owed are in.")
    if order.last:
        t.require(not t.paused_lanes, "there are dice still to roll.")
        _close_turn(t, is_last=True)
    elif _is_free(t):
        _close_turn(t)
    elif t.phase == "orders" and not_done(t):
        for seat in not_done(t):
            say_done(t, seat, "has had its time")
    elif t.phase == "battles" and BATTLES.due(t):
        for battle in BATTLES.under_way(t):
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
            if t.scenario.map:
                resolving.resolve(t)
            for seat in playing(t):
                in_lane(AGENDA, seat).add(t, t.game, Events(seat))
    elif t.phase == "events" and BATTLES.due(t):
        t.begin("battles")
    elif battles := fielding.ready(t):
        _fight(t, battles)
    elif t.round and not t.paused_lanes:
        _close_turn(t)
    elif not t.paused_lanes:
        _begin_turn(t, 1)


def _close_turn(t: CampaignTable, *, is_last: bool = False) -> None:
    """One step towards the next turn or the end. Triggers come between the steps."""
    file, closing = t.scenario, t.game[CLOSING]
    is_last = is_last or closing == "last"
    if closing == "end":
        if not t.paused_lanes:
            standings.end(t)
    elif not closing and (file.triggers or file.awards or (file.map and _is_free(t))):
        t.set(t.game, CLOSING, "last" if is_last else "turn")
        if file.map and _is_free(t):
            resolving.resolve(t)
        triggers.befall_all(t, "turn-end")
    elif not (is_last or standings.is_target_reached(t) or ending.ends_with_this_turn(t)):
        _begin_turn(t, t.round + 1)
    elif closing:
        t.set(t.game, CLOSING, "end")
        triggers.befall_all(t, "end")
    else:
        standings.end(t)


def _begin_turn(t: CampaignTable, turn: int) -> None:
    """At a free pace, the turn's events come with its upkeep."""
    file, is_free = t.scenario, _is_free(t)
    stage = ending.stage_of_next(t, turn)
    is_first = not t.round
    t.begin("orders" if is_free else "upkeep", round=turn)
    if not is_first:
        statuses.count_off_a_turn(t)
    if stage:
        ending.enter_stage(t, stage)
        if stage.since == turn:
            triggers.befall_all(t, stage.stage.id)
    triggers.befall_all(t, "turn")
    places = map_of(t).places.values()
    has_events = file.each_turn or any(each.each_turn for each in file.holdings.values())
    has_events = has_events or any(place.each_turn for place in places)
    has_income = any(place.income for place in places)
    kept_up = [id for id in file.resources if not is_free or stores.is_kept_up(file, id)]
    for seat in playing(t):
        events = [Events(seat)] if is_free and has_events else []
        income, upkeep = [Income(seat)] if has_income else [], [Upkeep(seat, id) for id in kept_up]
        in_lane(AGENDA, seat).add(t, t.game, *income, *upkeep, *events)


def _fight(t: CampaignTable, battles: list[Piece]) -> None:
    if fresh := next((each for each in battles if BATTLES.stage(each) == "opened"), None):
        fielding.brief(t, fresh)
    else:
        for battle in battles:
            ask_for_result(t, battle)


@rule("campaign.effects")
def _events(t: CampaignTable, step: Events) -> None:
    queue_effects(t, t.scenario.each_turn, step.seat, f"the {t.state.round_name}'s events")
    # Each list goes to the front, so the holdings come first, and the oldest of them before all.
    for holding in reversed(t.pieces(HOLDING, side=step.seat)):
        if given := t.scenario.holdings.get(holding.id) or map_of(t).places.get(holding.id):
            names = {"it": Bound(HELD, holding.id)}
            with t.run.shown_to(t.state.hidden.get(holding.id)):
                queue_effects(t, given.each_turn, step.seat, holding.name, names)


_RULES: Mapping[type[Step], Callable[[CampaignTable, Any], None]] = {
    Tidy: lambda t, step: None,
    Upkeep: stores.keep_up,
    Events: _events,
    About: aftermath.turn_to,
    MeetFate: aftermath.meet_fate,
    CountTally: aftermath.count_tally,
    Spoils: aftermath.take_spoils,
    Suffer: statuses.suffer,
    RunOut: statuses.run_out,
    Fire: triggers.fire,
    Income: control.pay_income,
    CutOff: retreating.suffer,
    Starve: supply.starve,
}
