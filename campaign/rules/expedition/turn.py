"""The start, the order of the steps, the short turn, and the end."""

from collections.abc import Iterator

from battles.engine import BATTLE, Offer, Piece, awaited, menu, offer, plural, rule
from battles.leaders import question_trait
from campaign.kit.effects.queue import QUEUE
from campaign.kit.effects.running import next_effect
from campaign.kit.marks import REPORTED, WINNER
from campaign.rules.expedition import aftermath, full_turn, hands
from campaign.rules.expedition.camp import ALWAYS_IN_CAMP, camp_offers
from campaign.rules.expedition.cards import OnTheMarch, draw_card, draw_event
from campaign.rules.expedition.force import (
    ExpeditionBoard,
    ExpeditionTable,
    can_fight,
    new_unit,
    recruit,
)
from campaign.rules.expedition.inputs import Draw, Leave
from campaign.rules.expedition.marks import EVENTS_DUE, FATE, STEPS, SUPPLIER, TERRITORY, Reward
from campaign.rules.expedition.muster import card_of, muster
from campaign.rules.expedition.opening import first_leaders, take_up
from campaign.rules.expedition.reorganising import offer_to_draft, offers_to_reorganise
from campaign.rules.expedition.result import ask_for_result
from campaign.rules.expedition.scenario import SLAVERS, WILKINSON
from campaign.rules.expedition.stores import (
    EXPEDITION,
    HONGO,
    book,
    excess,
    held,
    offer_to_leave,
    stores,
    worth,
)
from campaign.rules.expedition.supplies import (
    ask_for_resupply,
    ask_for_stores,
    check_shortages,
    eat,
)


@rule("expedition.baggage")
def set_up(t: ExpeditionTable) -> None:
    scenario, opening = t.scenario, t.scenario.opening
    t.add_seat(WILKINSON, next(each.name for each in scenario.leaders if each.id == WILKINSON))
    # In the full turn they draw and score, and the story's verbs are singular.
    t.add_seat(SLAVERS, "the slaver band" if scenario.has_full_turn else "the slavers")
    with t.citing("expedition.unit-strength"):
        for unit in scenario.force:
            t.place(new_unit(scenario, unit))
    with t.citing("expedition.slaver-leaders"):
        for leader in first_leaders(scenario):
            question_trait(t, t.place(leader), scenario.traits)
    if not opening:
        points, free = scenario.force_points, scenario.free_baggage
        t.note(f"The force's {points} points bring {plural(free, 'free baggage unit')}.")
    for kind in scenario.train:
        recruit(t, kind, scenario.kinds[kind].name, kind)
    picking = scenario.options.pick_stores and not opening
    with t.citing("expedition.objects"):
        t.count(EXPEDITION, HONGO, 0)
        for kind in scenario.objects:
            book(t, kind, 0 if picking else scenario.stores.get(kind, 0), "opening stores")
        left = opening.tembe_supplies if opening else None
        supplies = scenario.options.tembe_supplies if left is None else left
        t.count(SLAVERS, "tembe-supplies", supplies, "at the start")
    with t.citing("expedition.territory"):
        t.set(t.game, TERRITORY, opening.territory if opening else "friendly")
    with t.citing(scenario.turn_rule):
        if opening:
            take_up(t, opening)
        else:
            t.begin("outfitting" if picking else "supplies", round=0 if picking else 1)


def advance(t: ExpeditionTable) -> None:
    with t.citing(t.scenario.turn_rule):
        _take_a_step(t, next(iter(awaited(t)), None))


def _take_a_step(t: ExpeditionTable, battle: Piece | None) -> None:
    """Whatever is left over from the last input comes before the turn goes on."""
    if drift := worth(t, stores(t)) - held(t, HONGO):
        with t.citing("expedition.hongo"):
            t.count(EXPEDITION, HONGO, drift, "the trade goods are valued anew")
    elif STEPS in t.game and _must_stow_first(t):
        ask_what_to_leave(t)
    elif STEPS in t.game:
        aftermath.next_step(t)
    elif ending := _ending(t):
        with t.citing("expedition.end"):
            t.end(*ending)
    elif QUEUE in t.game:
        next_effect(t, OnTheMarch(t))
    elif card := hands.unread(t):
        hands.read_in_secret(t, card)
    elif t.phase == "battle" and battle:
        ask_for_result(t, battle)
    elif excess(t):
        ask_what_to_leave(t)
    elif t.game[SUPPLIER]:
        ask_for_resupply(t)
    else:
        _follow_the_turn(t, battle)


def _follow_the_turn(t: ExpeditionTable, battle: Piece | None) -> None:
    if t.phase == "muster" and battle:
        _get_ready(t, battle)
    elif t.phase == "cards" and battle:
        full_turn.play_kept_cards(t, battle)
    elif t.phase == "outfitting":
        ask_for_stores(t)
    elif t.scenario.has_full_turn:
        full_turn.next_phase(t)
    else:
        _next_short_phase(t)


def _must_stow_first(t: ExpeditionTable) -> bool:
    """In the full turn, the spoils go to the baggage before the scenario's own effects."""
    due = t.scenario.has_full_turn and isinstance(STEPS.next(t.game), Reward)
    return due and excess(t) > 0 and not _ending(t)


def _next_short_phase(t: ExpeditionTable) -> None:
    if t.phase == "supplies":
        check_shortages(t)
        eat(t)
        t.begin("march")
    elif t.phase in ("march", "camp"):
        text = "Strike camp, or draw a card." if t.phase == "march" else "Draw when you are ready."
        t.ask(WILKINSON, text, short_turn_offers)
    else:
        t.begin("supplies", round=t.round + 1)


@menu(Draw, also=ALWAYS_IN_CAMP)
def short_turn_offers(board: ExpeditionBoard, seat: str) -> Iterator[Offer]:
    yield offer(Draw, "Draw a card")
    yield from camp_offers(board)
    yield from offers_to_reorganise(board)
    yield offer_to_leave(board)


def draw(t: ExpeditionTable, order: Draw) -> None:
    if t.scenario.has_full_turn:
        full_turn.draw(t)
    else:
        draw_card(t)


def _get_ready(t: ExpeditionTable, battle: Piece) -> None:
    if due := battle[EVENTS_DUE]:
        t.set(battle, EVENTS_DUE, due - 1)
        draw_event(t)
    else:
        muster(t, battle)


@rule("expedition.carrying")
def ask_what_to_leave(t: ExpeditionTable) -> None:
    text = f"The baggage has no room for {excess(t)} of the objects. Say what to leave."
    t.ask(WILKINSON, text, overload_offers)


@menu(Leave)
def overload_offers(board: ExpeditionBoard, seat: str) -> Iterator[Offer]:
    yield offer_to_leave(board)
    yield from offer_to_draft(board)


def _ending(t: ExpeditionTable) -> tuple[list[str], str] | None:
    commander = t.find(WILKINSON)
    if commander is None or commander[FATE] == "dead":
        return [SLAVERS], f"{t.name(WILKINSON)} is dead, and the expedition turns back"
    for battle in t.pieces(BATTLE):
        if card_of(t, battle).last and battle[REPORTED]:
            winners = [seat for seat in t.seats if seat == battle[WINNER]]
            fell = {WILKINSON: "has fallen", SLAVERS: "holds out"}.get(battle[WINNER])
            return winners, f"{battle.name} {fell or 'is fought to a standstill'}"
    return None if can_fight(t) else ([SLAVERS], "The expedition has no fighting unit left")
