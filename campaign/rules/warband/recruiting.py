"""Mustering, hiring and dismissing."""

from string import ascii_uppercase

from msgspec import structs

from battles.engine import BATTLE, Piece, capital, rule, spoken
from campaign.kit import figures
from campaign.kit.forces import own_member
from campaign.kit.marks import BYE, FORFEITED, FRIENDLY, REPORTED
from campaign.rules.warband.band import (
    FORCES,
    HENCHMEN,
    HERO,
    LEDGER,
    WarbandBoard,
    WarbandTable,
    heroes,
    is_hero,
    lines,
    privately,
    warriors,
)
from campaign.rules.warband.inputs import Dismiss, Hire, Muster, Reinforce
from campaign.rules.warband.marks import (
    CAPTURED,
    COUNTED,
    EXCHANGED,
    FIGURES,
    GEAR,
    LEADS,
    MISSES,
    OWED,
    PROFILE,
    RISEN,
    SIDES,
    SKILLS,
    TRAITS,
    XP,
)
from campaign.rules.warband.prices import (
    MOST_FIGURES,
    Line,
    Recruit,
    cost,
    kit_cost,
    line_of,
    why_not_mustered,
    why_too_many,
    why_unknown,
    with_free_dagger,
)
from campaign.rules.warband.scenario import Campaign, Sheet, Veteran
from campaign.rules.warband.trading import set_sold
from campaign.rules.warband.water import fill, set_price, spill


def new_warrior(scenario: Campaign, id: str, seat: str, warrior: Veteran) -> Piece:
    kind = scenario.kinds[warrior.kind]
    hero = kind.hero if warrior.hero is None else warrior.hero
    xp = kind.xp if warrior.xp is None else warrior.xp
    leads = hero and (kind.leader if warrior.leader is None else warrior.leader)
    risen: list[str] = [k for k, v in warrior.profile.items() if v > kind.profile[k] and not hero]
    marks = {
        **{PROFILE[name].name: n for name, n in (kind.profile | warrior.profile).items()},
        **XP.of(xp),
        **GEAR.of(warrior.gear),
        **TRAITS.of(list(dict.fromkeys([*kind.traits, *warrior.traits]))),
        **SKILLS.of(warrior.skills or None),
        **FIGURES.of(None if hero else warrior.number),
        **LEADS.of(leads or None),
        **MISSES.of(warrior.misses or None),
        **OWED.of(warrior.owed or None),
        **CAPTURED.of(warrior.captured or None),
        # The experience that he came with earns no advances.
        **COUNTED.of(xp),
        **RISEN.of(risen or None),
    }
    name, group = warrior.name or kind.name, HERO if hero else HENCHMEN
    return Piece(id=id, name=name, group=group, kind=warrior.kind, side=seat, marks=marks)


def new_id(board: WarbandBoard, seat: str, kind: str) -> str:
    """Each warband numbers its own, so that no gap tells of another's."""
    return board.next_id(f"{seat}-{kind}")


def new_name(t: WarbandTable, id: str, seat: str, stem: str) -> str:
    """A battle numbers the men of a group, so a second of one name takes a letter.

    The names of those who have gone come last, since an amendment may bring one of them back.
    """
    names = [stem[:110], *(f"{stem[:110]} {letter}" for letter in ascii_uppercase[1:])]
    gone = {piece.name for piece in t.removed() if piece.side == seat}
    return t.free_name(id, seat, sorted(names, key=gone.__contains__))


def take_on(t: WarbandTable, seat: str, recruit: Recruit, *, paid: bool) -> Piece:
    id, warrior = new_id(t, seat, recruit.kind), Veteran(**structs.asdict(recruit))
    if paid:
        warrior = structs.replace(warrior, gear=with_free_dagger(t.scenario, warrior.gear))
    if warrior.name is None:
        stem = f"{capital(spoken(seat))} {t.scenario.kinds[warrior.kind].name.lower()}"
        warrior = structs.replace(warrior, name=new_name(t, id, seat, stem))
    piece = new_warrior(t.scenario, id, seat, warrior)
    strength = f", {warrior.number} strong" if warrior.number > 1 else ""
    FORCES.join(t, piece, f"joins {t.name(seat)}{strength}")
    if paid:
        LEDGER.book(t, seat, "gold", -cost(t.scenario, warrior), piece.name)
    return piece


@rule("warband.muster")
def raise_warband(t: WarbandTable, seat: str, sheet: Sheet) -> None:
    with privately(t, seat):
        gold = t.scenario.options.gold if sheet.gold is None else sheet.gold
        LEDGER.book(t, seat, "gold", gold, "to start with")
        LEDGER.book(t, seat, "shards", sheet.shards, "to start with")
        for item, number in sheet.stash.items():
            LEDGER.book(t, seat, item, number, "to start with")
        for warrior in sheet.warriors:
            take_on(t, seat, warrior, paid=sheet.gold is None)
        if sheet.water is None:
            fill(t, seat, "to start with")
        else:
            LEDGER.book(t, seat, "water", sheet.water, "to start with")
    set_price(t, seat, sheet.water_price)
    if sheet.sold:
        set_sold(t, seat, sold=True)


def is_fresh(board: WarbandBoard, seat: str) -> bool:
    """Whether a warband has still to fight its first battle that counts, and is at no table."""
    under_way = board.scenario.private.get(seat, Sheet()).gold is not None
    own = (battle for battle in board.pieces(BATTLE) if seat in battle[SIDES])
    harmless = (b[REPORTED] and (b[BYE] or b[FORFEITED] or b[FRIENDLY]) for b in own)
    return not under_way and all(harmless)


def note_exchange(t: WarbandTable, seat: str, id: str, change: int) -> None:
    """To muster anew must neither lose what a warband was given, nor bring back what it gave."""
    if change:
        so_far = t.game[EXCHANGED[seat]]
        with t.secretly(seat):
            t.set(t.game, EXCHANGED[seat], so_far | {id: so_far.get(id, 0) + change})


def why_not_muster(board: WarbandBoard, seat: str) -> str:
    if is_fresh(board, seat) or not heroes(board, seat):
        return ""
    return "A warband that has fought can start again only when it has no hero left."


@rule("warband.muster")
def muster(t: WarbandTable, order: Muster) -> None:
    for i, recruit in enumerate(order.warriors):
        if why := why_unknown(t.scenario, recruit):
            t.refuse(f"in line {i + 1}, {why}")
    with privately(t, t.seat):
        for why in (why_not_muster(t, t.seat), why_not_mustered(t.scenario, order.warriors)):
            t.require(not why, why)
        for warrior in warriors(t, t.seat):
            FORCES.leave(t, warrior)
        for resource, balance in t.balances(t.seat).items():
            LEDGER.book(t, t.seat, resource, -balance, "the old warband is disbanded")
    raise_warband(t, t.seat, Sheet([Veteran(**structs.asdict(r)) for r in order.warriors]))
    with privately(t, t.seat):
        for id, n in sorted(t.game[EXCHANGED[t.seat]].items()) if is_fresh(t, t.seat) else ():
            given = LEDGER.in_words(t, {id: -n})
            problem = f"you have parted with {given}, and the new warband must have that to spare."
            t.require(t.balance(t.seat, id) + n >= 0, problem)
            LEDGER.book(t, t.seat, id, n, "as before the muster")


@rule("warband.recruiting")
def hire(t: WarbandTable, order: Hire) -> None:
    recruit = Recruit(**structs.asdict(order))
    if why := why_unknown(t.scenario, recruit):
        t.refuse(why)
    with privately(t, t.seat):
        leads = t.scenario.kinds[order.kind].leader
        t.require(not leads, "a leader comes only with a new warband.")
        _check_room(t, [*lines(t, t.seat), line_of(t.scenario, recruit)])
        LEDGER.require_affords(t, t.seat, {"gold": cost(t.scenario, recruit)})
        take_on(t, t.seat, recruit, paid=True)
        _settle_water(t)


def _check_room(t: WarbandTable, after: list[Line]) -> None:
    why = why_too_many(t.scenario, after)
    t.require(not why, why, "warband.muster")


def _settle_water(t: WarbandTable) -> None:
    if is_fresh(t, t.seat):
        fill(t, t.seat, "a warband starts full")
    spill(t, t.seat)


def recruit_cost(board: WarbandBoard, group: Piece) -> int:
    scenario = board.scenario
    hire = scenario.kinds[group.kind].gold if group.kind in scenario.kinds else 0
    schooling = scenario.limits.gold_per_xp * group[XP]
    return hire + schooling + kit_cost(scenario, group[GEAR])


@rule("warband.recruiting")
def reinforce(t: WarbandTable, order: Reinforce) -> None:
    group = own_member(t, order.group)
    if is_hero(group):
        t.refuse(f"{group.name} is a hero, and not a group.")
    if (strength := figures(group) + order.number) > MOST_FIGURES:
        t.refuse(f"a group cannot be {strength} strong.")
    with privately(t, t.seat):
        FORCES.gain(t, group, order.number, text=f"is now {strength} strong")
        _check_room(t, lines(t, t.seat))
        LEDGER.pay(t, t.seat, {"gold": order.number * recruit_cost(t, group)}, group.name)
        _settle_water(t)


@rule("warband.recruiting")
def dismiss(t: WarbandTable, order: Dismiss) -> None:
    warrior = own_member(t, order.warrior)
    if order.number > figures(warrior):
        t.refuse(f"{warrior.name} is only {figures(warrior)} strong.")
    with privately(t, t.seat):
        t.require(not warrior[LEADS], "a warband cannot dismiss its leader.")
        for item in () if warrior[CAPTURED] else warrior[GEAR]:
            LEDGER.book(t, t.seat, item, order.number, f"left by {warrior.name}")
        FORCES.lose(t, warrior, order.number, last="is dismissed")
        _settle_water(t)
