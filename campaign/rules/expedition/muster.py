"""From a battle's card to the table: who is paid, who goes, and in what state."""

from collections import Counter
from collections.abc import Iterator

from battles.engine import (
    BATTLE,
    Offer,
    Piece,
    among,
    awaited,
    capital,
    listed,
    menu,
    offer,
    plural,
    rule,
    spoken,
)
from campaign.kit import Battles
from campaign.kit.battles import Side
from campaign.kit.effects.queue import queue_effects
from campaign.rules.expedition.boat import aboard, arrive, boat_at
from campaign.rules.expedition.force import (
    ExpeditionBoard,
    ExpeditionTable,
    can_dismount,
    fighting,
    mounted,
    named_unit,
    units,
)
from campaign.rules.expedition.inputs import Join, March
from campaign.rules.expedition.leaders import (
    lacks_values,
    own_leaders,
    roll_values,
    settle_fate,
    slaver_leaders,
)
from campaign.rules.expedition.marking import other_marks
from campaign.rules.expedition.marks import (
    ABOARD,
    AGROUND,
    CONDITIONS,
    EVENTS_DUE,
    FATE,
    IN_CAMP,
    LEVIES,
    LIMITED_AMMUNITION,
    MARCHED,
    NEXT_BATTLE,
    ON_FOOT,
    PAID,
    WITH,
)
from campaign.rules.expedition.reorganising import offer_to_draft
from campaign.rules.expedition.scenario import SLAVERS, WILKINSON, Battle, Expedition
from campaign.rules.expedition.stores import HONGO, held, pay_hongo, payment_limit


def card_of(board: ExpeditionBoard, battle: Piece) -> Battle:
    """A house rule may have taken the card out of the deck since it was drawn."""
    return board.scenario.battles.get(battle.kind) or Battle(name=battle.name)


class _Battles(Battles[Expedition]):
    """Wilkinson is in every battle, against whichever enemy its card names."""

    def sides(self, board: ExpeditionBoard, battle: Piece) -> dict[str, str]:
        return {side: board.name(side) for side in (WILKINSON, card_of(board, battle).enemy)}

    def enemy(self, board: ExpeditionBoard, battle: Piece) -> Side:
        enemy = card_of(board, battle).enemy
        return Side(enemy, board.name(enemy))


BATTLES = _Battles()


def played(board: ExpeditionBoard) -> list[str]:
    before = board.scenario.opening.played if board.scenario.opening else []
    return [*before, *(battle.kind for battle in board.pieces(BATTLE))]


def leaders_at(board: ExpeditionBoard, battle: Piece) -> list[Piece]:
    card, own = card_of(board, battle), own_leaders(board)
    if card.party:
        return [leader for leader in own if leader.id in [base.leader for base in card.party]]
    return [*own, *slaver_leaders(board, card)]


def units_at(board: ExpeditionBoard, battle: Piece) -> list[Piece]:
    return [unit for unit in units(board) if unit.id not in battle[IN_CAMP]]


def open_battle(t: ExpeditionTable, id: str) -> None:
    card = t.scenario.battles[id]
    with t.citing(t.scenario.turn_rule):
        marks = EVENTS_DUE.of(card.event_cards)
        BATTLES.open(t, BATTLES.new(t, name=card.name, kind=id, marks=marks))
        t.begin("muster")
        queue_effects(t, card.before, WILKINSON, card.name)
    if card.boat_arrives and t.scenario.boat:
        arrive(t, t.scenario.boat)


def muster(t: ExpeditionTable, battle: Piece) -> None:
    """One step of getting ready."""
    leaders, full = leaders_at(t, battle), t.scenario.has_full_turn
    if missing := next((each for each in leaders if each[FATE] == "unknown"), None):
        settle_fate(t, missing)
    elif not battle[MARCHED]:
        if full or card_of(t, battle).jungle or (unpaid_levies(t, battle) and _can_pay(t)):
            ask_who_marches(t, battle)
        else:
            march(t, March())
    elif not card_of(t, battle).party and (new := next(filter(lacks_values, leaders), None)):
        roll_values(t, new)
    elif full:
        check_ammunition(t, battle)
        t.begin("cards")
    else:
        take_the_field(t, battle)


def unpaid_levies(board: ExpeditionBoard, battle: Piece) -> list[Piece]:
    """Levies take no part in a hunt, and so ask nothing for it."""
    levies = [unit for unit in units(board) if unit[LEVIES] and not unit[PAID]]
    return [] if card_of(board, battle).party else levies


def _can_pay(board: ExpeditionBoard) -> int:
    price = board.scenario.prices.levies_pay
    return held(board, HONGO) // price if price else len(units(board))


def to_be_paid(board: ExpeditionBoard, battle: Piece, order: March) -> list[Piece]:
    wanted = [unit for unit in unpaid_levies(board, battle) if unit.id not in order.unpaid]
    return wanted[: _can_pay(board)]


def ask_who_marches(t: ExpeditionTable, battle: Piece) -> None:
    owed, jungle = unpaid_levies(t, battle), card_of(t, battle).jungle
    text = f"March to {battle.name}."
    text += f" The levies ask {len(owed) * t.scenario.prices.levies_pay} hongo." if owed else ""
    text += " It is jungle, so the baggage and all mounts stay in camp." if jungle else ""
    t.ask(WILKINSON, text, muster_offers)


@menu(March)
def muster_offers(board: ExpeditionBoard, seat: str) -> Iterator[Offer]:
    battle = awaited(board)[0]
    owed, jungle = unpaid_levies(board, battle), card_of(board, battle).jungle
    yield offer(
        March,
        unpaid=among(owed),
        pay=payment_limit(board) if owed else among([]),
        guard=among(unit for unit in fighting(board) if jungle and unit not in mounted(board)),
        on_foot=among(unit for unit in mounted(board) if can_dismount(unit) and jungle),
    )
    if board.scenario.has_full_turn:
        people = own_leaders(board)
        now = {each.id: each[WITH] for each in people if board.find(each[WITH])}
        whom = among(people, default=now, value=among(fighting(board)))
        yield offer(Join, "Join leaders to units", leaders=whom)
        yield from offer_to_draft(board)


@rule("expedition.full-turn")
def join(t: ExpeditionTable, order: Join) -> None:
    for id, host in order.leaders.items():
        leader, unit = t.piece(id, "leader"), named_unit(t, host)
        if leader not in own_leaders(t):
            t.refuse(f"{leader.name} is not with the expedition.")
        t.require(unit in fighting(t), f"{leader.name} must join a fighting unit.")
        if leader[WITH] != unit.id:
            t.set(leader, WITH, unit.id, f"goes with {unit.name}")


@rule("expedition.full-turn")
def _join_the_rest(t: ExpeditionTable, battle: Piece) -> None:
    """Whoever has no unit at the battle goes with the one that has the least company."""
    present = [unit.id for unit in units_at(t, battle) if unit in fighting(t)]
    for leader in own_leaders(t):
        if present and leader[WITH] not in present:
            company = Counter(each[WITH] for each in own_leaders(t))
            host = min(present, key=lambda id: company[id])
            t.set(leader, WITH, host, f"goes with {t.name(host)}")


def march(t: ExpeditionTable, order: March) -> None:
    battle = awaited(t)[0]
    pay_levies(t, battle, order)
    leave_in_camp(t, battle, order)
    if t.scenario.has_full_turn:
        _join_the_rest(t, t.now(battle))
    t.set(battle, MARCHED, True)


@rule("expedition.levies")
def pay_levies(t: ExpeditionTable, battle: Piece, order: March) -> None:
    """Each battle after their first is paid for as it begins, and the unpaid go home."""
    owed = unpaid_levies(t, battle)
    for id in order.unpaid:
        if (unit := named_unit(t, id)) not in owed:
            t.refuse(f"{unit.name} is owed nothing.")
    kept = to_be_paid(t, battle, order)
    if kept:
        pay_hongo(t, len(kept) * t.scenario.prices.levies_pay, order.pay, "the levies' service")
    elif order.pay:
        t.note("No levies are paid, so nothing is handed over.")
    for unit in owed:
        if unit in kept:
            t.set(unit, PAID, True)
        else:
            t.remove(unit, "is not paid, and goes home")


@rule("expedition.mounted")
def leave_in_camp(t: ExpeditionTable, battle: Piece, order: March) -> None:
    """In the jungle, mounts and baggage stay behind with any guard, but riders may walk."""
    jungle = card_of(t, battle).jungle
    guard = [named_unit(t, id) for id in order.guard]
    walkers = [named_unit(t, id) for id in order.on_foot]
    t.require(jungle or not guard, "a camp is left only for a battle in the jungle.")
    for unit in walkers:
        t.require(can_dismount(unit), f"{unit.name} is not mounted infantry, and cannot walk.")
    able = [u for u in fighting(t) if u in walkers or u not in mounted(t)] if jungle else units(t)
    if not boat_at(t, card_of(t, battle)):
        able = [unit for unit in able if not unit[ABOARD]]
    if staying := [unit for unit in units(t) if unit in guard or unit not in able]:
        text = f"leaves {listed([unit.name for unit in staying])} in camp"
        t.note(f"{t.name(WILKINSON)} {text}.")
        t.set(battle, IN_CAMP, [unit.id for unit in staying])
    t.set(battle, ON_FOOT, [unit.id for unit in walkers] or None)


@rule("expedition.low-ammunition")
def check_ammunition(t: ExpeditionTable, battle: Piece) -> None:
    if not held(t, "ammunition"):
        text = "is fought with Limited Ammunition, and regular infantry may fix bayonets"
        t.set(battle, LIMITED_AMMUNITION, True, text)


def take_the_field(t: ExpeditionTable, battle: Piece) -> None:
    card = card_of(t, battle)
    conditions = [] if card.party else t.game[NEXT_BATTLE]
    t.set(battle, CONDITIONS, list(dict.fromkeys([*card.conditions, *conditions])) or None)
    if conditions:
        t.set(t.game, NEXT_BATTLE, None)
    if not t.scenario.has_full_turn:
        check_ammunition(t, battle)
    brief(t, t.now(battle))
    t.begin("battle")


def brief(t: ExpeditionTable, battle: Piece) -> None:
    card = card_of(t, battle)
    own = {WILKINSON: card.briefing} | (
        {SLAVERS: card.enemy_briefing} if card.enemy == SLAVERS else {}
    )
    briefings = {seat: " ".join([text, *_notes(t, battle)]).strip() for seat, text in own.items()}
    BATTLES.brief(t, battle, [*units_at(t, battle), *leaders_at(t, battle)], briefings)


def _notes(board: ExpeditionBoard, battle: Piece) -> list[str]:
    card = card_of(board, battle)
    notes = {
        "It is fought in jungle.": card.jungle,
        "The expedition has Limited Ammunition.": battle[LIMITED_AMMUNITION],
        f"The slavers have {plural(card.slaver_baggage, 'baggage unit')}.": card.slaver_baggage,
        f"Tembe Supplies stand at {tembe_supplies(board)}.": card.last,
        **{f"{capital(spoken(condition))}.": True for condition in battle[CONDITIONS]},
        **{f"{capital(note)}.": True for note in other_marks(board.game)},
    }
    if boat := boat_at(board, card):
        passengers, name = listed([unit.name for unit in aboard(board)]), capital(boat.name)
        notes |= {
            f"{name} is on the river.": not board.game[AGROUND],
            f"{name} is aground, and comes on in a turn that starts with 10+ on 2d6.": (
                board.game[AGROUND]
            ),
            f"Aboard her: {passengers}.": bool(passengers),
        }
    return [note for note, holds in notes.items() if holds]


def tembe_supplies(board: ExpeditionBoard) -> int:
    return board.balance(SLAVERS, "tembe-supplies")
