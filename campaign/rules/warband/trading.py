"""Gear and wyrdstone."""

from battles.engine import rule
from campaign.kit import figures
from campaign.kit.forces import gear_without, own_member
from campaign.rules.warband.band import (
    LEDGER,
    WarbandBoard,
    WarbandTable,
    has_trait,
    item_name,
    privately,
    size,
)
from campaign.rules.warband.inputs import Equip, SellGear, SellShards
from campaign.rules.warband.marks import CAPTURED, GEAR, HAS_SOLD
from campaign.rules.warband.prices import MOST_ITEMS, price, why_no_item


@rule("warband.equipment")
def equip(t: WarbandTable, order: Equip) -> None:
    warrior, seat = own_member(t, order.warrior), t.seat
    each = figures(warrior)
    if why := why_no_item(t.scenario, order.add):
        t.refuse(why)
    if not (order.add or order.stow):
        t.refuse("say what to add, or what to stow.")
    if len(warrior[GEAR]) + len(order.add) - len(order.stow) > MOST_ITEMS:
        t.refuse(f"nobody can carry more than {MOST_ITEMS} things.")
    with privately(t, seat):
        t.require(not warrior[CAPTURED], f"{warrior.name} is a captive.")
        t.require(not (order.add and has_trait(warrior, "animal")), "animals carry no gear.")
        gear = gear_without(t, warrior, order.stow)
        for item in order.stow:
            LEDGER.book(t, seat, item, each, f"from {warrior.name}")
        for item in order.add:
            if spare := min(each, t.balance(seat, item)):
                LEDGER.book(t, seat, item, -spare, f"to {warrior.name}")
            what = f"{item_name(t, item)} for {warrior.name}"
            LEDGER.pay(t, seat, {"gold": (each - spare) * price(t.scenario, item)}, what)
            gear.append(item)
        carried = ", ".join(item_name(t, item) for item in gear) or "nothing"
        t.set(warrior, GEAR, gear, f"now carries {carried}")


@rule("warband.sale")
def sell_gear(t: WarbandTable, order: SellGear) -> None:
    if why := why_no_item(t.scenario, [order.item]):
        t.refuse(why)
    name = item_name(t, order.item)
    with privately(t, t.seat):
        LEDGER.take_out(t, t.seat, order.item, order.number, "sold")
        LEDGER.book(
            t, t.seat, "gold", order.number * (price(t.scenario, order.item) // 2), f"{name} sold"
        )


def proceeds(board: WarbandBoard, seat: str, shards: int) -> int:
    tables = board.scenario.tables
    column = sum(size(board, seat) > most for most in tables.sale_columns)
    return tables.sale[min(shards, len(tables.sale)) - 1][column]


def has_sold(board: WarbandBoard, seat: str) -> bool:
    return board.game[HAS_SOLD[seat]]


def set_sold(t: WarbandTable, seat: str, *, sold: bool) -> None:
    with t.secretly(seat):
        t.set(t.game, HAS_SOLD[seat], sold)


@rule("warband.sale")
def sell_shards(t: WarbandTable, order: SellShards) -> None:
    LEDGER.must_hold(t, t.seat, "shards", order.shards)
    with privately(t, t.seat):
        t.require(not has_sold(t, t.seat), "you have had your sale since your last battle.")
        LEDGER.book(t, t.seat, "shards", -order.shards, "sold")
        LEDGER.book(t, t.seat, "gold", proceeds(t, t.seat, order.shards), "wyrdstone sold")
    set_sold(t, t.seat, sold=True)
