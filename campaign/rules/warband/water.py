"""Water: carrying it, drinking it and buying it."""

from battles.engine import D6, rule
from campaign.kit import figures
from campaign.rules.warband.band import (
    LEDGER,
    WarbandBoard,
    WarbandTable,
    has_trait,
    leave_to_the_umpire,
    privately,
    warriors,
)
from campaign.rules.warband.inputs import BuyWater
from campaign.rules.warband.marks import PROFILE, WATER_PRICE


def most_water(board: WarbandBoard, seat: str) -> int:
    carriers = [w for w in warriors(board, seat) if not has_trait(w, "animal")]
    return sum(warrior[PROFILE["s"]] * figures(warrior) for warrior in carriers)


def room(board: WarbandBoard, seat: str) -> int:
    return max(0, most_water(board, seat) - board.balance(seat, "water"))


def water_price(board: WarbandBoard, seat: str) -> int:
    return board.game[WATER_PRICE[seat]]


def set_price(t: WarbandTable, seat: str, gold: int) -> None:
    with t.secretly(seat):
        t.set(t.game, WATER_PRICE[seat], gold)


@rule("warband.water")
def fill(t: WarbandTable, seat: str, why: str) -> None:
    LEDGER.book(t, seat, "water", most_water(t, seat) - t.balance(seat, "water"), why)


@rule("warband.water")
def spill(t: WarbandTable, seat: str) -> None:
    if (over := t.balance(seat, "water") - most_water(t, seat)) > 0:
        LEDGER.book(t, seat, "water", -over, "nobody is left to carry it")


@rule("warband.water")
def drink(t: WarbandTable, seat: str, thirst: int, *, at_an_oasis: bool) -> None:
    if at_an_oasis:
        with t.citing("sandstorm.oasis"):
            LEDGER.book(t, seat, "water", room(t, seat), "the winner holds the oasis")
    else:
        if (short := thirst - t.balance(seat, "water")) > 0:
            text = f"{t.name(seat)} is {short} short of water. The umpire says what thirst does"
            leave_to_the_umpire(t, "thirst", seat, text)
        LEDGER.book(t, seat, "water", -thirst, "used in battle")
    spill(t, seat)
    set_price(t, seat, t.roll(D6, seat, "rolls for the price of water").total)


@rule("warband.water")
def buy_water(t: WarbandTable, order: BuyWater) -> None:
    if not (gold := water_price(t, t.seat)):
        t.refuse("water has no price until after a battle.")
    with privately(t, t.seat):
        t.require(order.units <= room(t, t.seat), f"you can carry only {room(t, t.seat)} more.")
        LEDGER.pay(t, t.seat, {"gold": gold * order.units}, "water")
        LEDGER.book(t, t.seat, "water", order.units, f"bought at {gold} gold")
