"""Gear and wyrdstone."""

from battles.engine import rule
from campaign.rules.warband.band import (
    WarbandBoard,
    WarbandTable,
    book,
    figures,
    has_trait,
    item_name,
    own,
    pay,
    privately,
    size,
)
from campaign.rules.warband.inputs import Equip, SellGear, SellShards
from campaign.rules.warband.prices import price, why_no_item
from campaign.rules.warband.scenario import MOST_ITEMS


@rule("warband.equipment")
def equip(t: WarbandTable, order: Equip) -> None:
    warrior, seat = own(t, order.warrior), t.seat
    gear, each = warrior.items("gear"), figures(warrior)
    if why := why_no_item(t.scenario, order.add):
        t.refuse(why)
    if not (order.add or order.stow):
        t.refuse("say what to add, or what to stow.")
    if len(gear) + len(order.add) - len(order.stow) > MOST_ITEMS:
        t.refuse(f"nobody can carry more than {MOST_ITEMS} things.")
    with privately(t, seat):
        t.require(not warrior.has("captured"), f"{warrior.name} is a captive.")
        t.require(not (order.add and has_trait(warrior, "animal")), "animals carry no gear.")
        for item in order.stow:
            if item not in gear:
                t.refuse(f"{warrior.name} has no {item_name(t, item)} to stow.")
            gear.remove(item)
            book(t, seat, item, each, f"from {warrior.name}")
        for item in order.add:
            if spare := min(each, t.balance(seat, item)):
                book(t, seat, item, -spare, f"to {warrior.name}")
            what = f"{item_name(t, item)} for {warrior.name}"
            pay(t, (each - spare) * price(t.scenario, item), what)
            gear.append(item)
        carried = ", ".join(item_name(t, item) for item in gear) or "nothing"
        t.mark(warrior, "gear", gear, f"now carries {carried}")


@rule("warband.sale")
def sell_gear(t: WarbandTable, order: SellGear) -> None:
    if why := why_no_item(t.scenario, [order.item]):
        t.refuse(why)
    name, held = item_name(t, order.item), t.balance(t.seat, order.item)
    if order.number > held:
        t.refuse(f"the stash holds {held} of those. Gear is stowed before it is sold.")
    with privately(t, t.seat):
        book(t, t.seat, order.item, -order.number, "sold")
        book(t, t.seat, "gold", order.number * (price(t.scenario, order.item) // 2), f"{name} sold")


def proceeds(board: WarbandBoard, seat: str, shards: int) -> int:
    tables = board.scenario.tables
    column = sum(size(board, seat) > most for most in tables.sale_columns)
    return tables.sale[min(shards, len(tables.sale)) - 1][column]


def has_sold(board: WarbandBoard, seat: str) -> bool:
    return board.game.has(f"_sold-{seat}")


def set_sold(t: WarbandTable, seat: str, *, sold: bool) -> None:
    with t.secretly(seat):
        t.mark(t.game, f"_sold-{seat}", sold)


@rule("warband.sale")
def sell_shards(t: WarbandTable, order: SellShards) -> None:
    if order.shards > (held := t.balance(t.seat, "shards")):
        t.refuse(f"you have {held} to sell.")
    with privately(t, t.seat):
        t.require(not has_sold(t, t.seat), "you have had your sale since your last battle.")
        book(t, t.seat, "shards", -order.shards, "sold")
        book(t, t.seat, "gold", proceeds(t, t.seat, order.shards), "wyrdstone sold")
    set_sold(t, t.seat, sold=True)
