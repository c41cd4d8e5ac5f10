"""The objects in the baggage, the room for them, and paying hongo with them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from battles.engine import (
    Choice,
    Limit,
    Offer,
    among,
    between,
    card_kind,
    copies,
    deal,
    listed,
    offer,
    rule,
    spoken,
)
from campaign.kit import Ledger
from campaign.kit.ledger import in_store
from campaign.rules.expedition.force import ExpeditionBoard, ExpeditionTable, baggage, load
from campaign.rules.expedition.inputs import Leave
from campaign.rules.expedition.marks import OVERLOADED
from campaign.rules.expedition.scenario import SLAVERS, WILKINSON, Expedition

EXPEDITION = "expedition"
HONGO = "hongo"


def held(board: ExpeditionBoard, kind: str) -> int:
    return board.balance(EXPEDITION, kind)


def stores(board: ExpeditionBoard) -> dict[str, int]:
    return in_store(board, EXPEDITION, board.scenario.objects)


def weight(board: ExpeditionBoard, objects: Mapping[str, int]) -> int:
    """The places that some objects take in the baggage."""
    return sum(board.scenario.objects[kind].load * n for kind, n in objects.items())


def carried(board: ExpeditionBoard) -> int:
    return weight(board, stores(board))


def places(board: ExpeditionBoard) -> int:
    return sum(load(board, unit) for unit in baggage(board))


def room(board: ExpeditionBoard) -> int:
    """Below 0, there are objects without a carrier."""
    return places(board) - carried(board)


def shares(board: ExpeditionBoard) -> dict[str, int]:
    """How many places are filled in each baggage unit, if the stores are spread evenly."""
    objects, left, found = min(carried(board), places(board)), places(board), {}
    for unit in baggage(board):
        found[unit.id] = objects * load(board, unit) // max(1, left)
        objects, left = objects - found[unit.id], left - load(board, unit)
    return found


def worth(board: ExpeditionBoard, objects: Mapping[str, int]) -> int:
    return sum(board.scenario.objects[kind].hongo * n for kind, n in objects.items())


class _Stores(Ledger[Expedition]):
    def name(self, board: ExpeditionBoard, id: str) -> str:
        return known.name if (known := board.scenario.objects.get(id)) else spoken(id)

    def enter(self, t: ExpeditionTable, holder: str, id: str, change: int, why: str) -> None:
        """The hongo is always what the stores are worth."""
        t.count(holder, id, change, why)
        if holder == EXPEDITION and (known := t.scenario.objects.get(id)) and known.hongo:
            t.count(EXPEDITION, HONGO, known.hongo * change, why)

    def known(self, board: ExpeditionBoard, holder: str) -> Collection[str]:
        own = {EXPEDITION: [*board.scenario.objects, HONGO], SLAVERS: ["tembe-supplies"]}
        return own.get(holder, [])

    def why_not_corrected(self, board: ExpeditionBoard, holder: str, id: str) -> str:
        if (holder, id) != (EXPEDITION, HONGO):
            return ""
        goods = [kind for kind, known in board.scenario.objects.items() if known.hongo]
        return f"hongo is what the trade goods are worth, so correct {listed(goods, 'or')}."


LEDGER = _Stores()


def book(t: ExpeditionTable, kind: str, change: int, why: str) -> None:
    LEDGER.book(t, EXPEDITION, kind, change, why)


def known_objects(t: ExpeditionTable, objects: Mapping[str, int]) -> dict[str, int]:
    for kind in objects:
        t.must_be_known("object", kind, t.scenario.objects)
    return {kind: n for kind, n in objects.items() if n}


def owned(t: ExpeditionTable, objects: Mapping[str, int]) -> dict[str, int]:
    for kind, n in known_objects(t, objects).items():
        LEDGER.must_hold(t, EXPEDITION, kind, n)
    return known_objects(t, objects)


def least_overpayment(board: ExpeditionBoard, price: int) -> dict[str, int]:
    """Of equal sums, the fewest objects. If none will do, all that has any worth."""
    best: dict[int, list[str]] = {0: []}
    for kind, n in stores(board).items():
        value = board.scenario.objects[kind].hongo
        for _ in range(min(n, price) if value else 0):
            for total, picked in [(s, p) for s, p in best.items() if s < price]:
                if total + value not in best or len(picked) + 1 < len(best[total + value]):
                    best[total + value] = [*picked, kind]
    enough = [total for total in best if total >= price]
    return Counter(best[min(enough) if enough else max(best)])


def payment_limit(board: ExpeditionBoard) -> Limit:
    goods = {kind: board.scenario.objects[kind] for kind in stores(board)}
    return among(
        Choice(kind, good.name, f"worth {good.hongo}")
        for kind, good in goods.items()
        if good.hongo
        for _ in range(min(held(board, kind), 12))
    )


def pay_hongo(t: ExpeditionTable, price: int, pay: Sequence[str], what: str) -> None:
    """Hand objects over, under the rule of what they buy. No change is given."""
    objects = owned(t, Counter(pay)) if pay else least_overpayment(t, price)
    paid = worth(t, objects)
    with t.citing("expedition.hongo"):
        for kind in objects:
            name = t.scenario.objects[kind].name
            t.require(worth(t, {kind: 1}), f"{name} has no value as hongo.")
        offered = f"that is worth {paid}" if pay else f"the expedition has {held(t, HONGO)}"
        t.require(paid >= price, f"the price of {what} is {price} hongo, and {offered}.")
    for kind, n in objects.items():
        t.count(EXPEDITION, kind, -n, f"paid for {what}")
    t.count(EXPEDITION, HONGO, -min(paid, price), what)
    with t.citing("expedition.hongo"):
        t.count(EXPEDITION, HONGO, -max(0, paid - price), f"overpaid for {what}")


def draw_object(t: ExpeditionTable, why: str) -> None:
    deck = copies((kind, known.name, known.cards) for kind, known in t.scenario.objects.items())
    if deck:
        book(t, card_kind(deal(t, "object", deck, WILKINSON)), 1, why)


def discard_at_random(t: ExpeditionTable, why: str, kinds: Collection[str] = ()) -> int:
    """Discard one object, of some `kinds` or of any. Returns the places that it took."""
    objects = {kind: n for kind, n in stores(t).items() if not kinds or kind in kinds}
    if not objects:
        return 0
    cards = copies((kind, t.scenario.objects[kind].name, n) for kind, n in objects.items())
    card = t.draw("the baggage", cards, WILKINSON) if len(objects) > 1 else next(iter(cards))
    book(t, card_kind(card), -1, why)
    return weight(t, {card_kind(card): 1})


def excess(board: ExpeditionBoard) -> int:
    """How many objects must be left, but for any that the umpire has let pass this turn."""
    return max(0, -room(board) - board.game[OVERLOADED])


def _held_note(board: ExpeditionBoard, kind: str) -> str:
    load = board.scenario.objects[kind].load
    return f"{held(board, kind)} held" + (f", taking {load} places each" if load > 1 else "")


def offer_to_leave(board: ExpeditionBoard) -> Offer:
    kinds = (
        Choice(
            kind,
            board.scenario.objects[kind].name,
            _held_note(board, kind),
            {"value": between(0, n)},
        )
        for kind, n in stores(board).items()
    )
    return offer(Leave, "Leave objects behind", objects=among(kinds))


@rule("expedition.carrying")
def leave_objects(t: ExpeditionTable, order: Leave) -> None:
    """Objects travel in the baggage, and the player chooses what to leave if there is no room."""
    for kind, n in owned(t, order.objects).items():
        book(t, kind, -n, "left behind")
    t.require(not excess(t), f"that still leaves {-room(t)} without a carrier.")
    t.set(t.game, OVERLOADED, max(0, -room(t)) or None)
