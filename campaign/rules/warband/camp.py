"""What a warband is offered between battles, and breaking camp."""

from battles.engine import (
    Choice,
    Limit,
    Offer,
    Piece,
    Prompt,
    among,
    between,
    choice,
    menu,
    offer,
    rows,
    rule,
)
from battles.warriors import STAT_LINE
from campaign.kit import figures
from campaign.rules.warband import inputs as i
from campaign.rules.warband.advances import pick_advances, to_choose_from
from campaign.rules.warband.band import (
    WarbandBoard,
    WarbandTable,
    is_hero,
    item_name,
    lines,
    privately,
    stash,
    warriors,
)
from campaign.rules.warband.battles import BATTLES
from campaign.rules.warband.marks import BROKE_CAMP, GEAR, LEADS, OWED
from campaign.rules.warband.prices import Line, price, why_too_many
from campaign.rules.warband.recruiting import recruit_cost, why_not_muster
from campaign.rules.warband.trading import has_sold, proceeds
from campaign.rules.warband.water import room, water_price

# The rule for each of these refuses it by itself, whenever the menu would leave it out.
_ERRANDS = (i.Muster, i.Hire, i.Reinforce, i.Dismiss, i.Equip, i.SellGear, i.SellShards, i.BuyWater)


@menu(i.BreakCamp, also=_ERRANDS)
def camp_menu(board: WarbandBoard, seat: str) -> list[Offer]:
    """Those that make no sense today are left out, unless the umpire could overrule them."""
    band = warriors(board, seat)
    offers = [_break_camp(board, band), *_trade(board, seat), *_recruit(board, seat)]
    if band:
        carried = [choice(w, stow=among({g: item_name(board, g) for g in w[GEAR]})) for w in band]
        strengths = [choice(w, number=between(1, figures(w))) for w in band if not w[LEADS]]
        offers.append(offer(i.Equip, warrior=among(carried), add=_gear(board, seat)))
        most = between(1, max(map(figures, band)))
        offers.append(offer(i.Dismiss, warrior=among(strengths), number=most))
    return offers


def _gear(board: WarbandBoard, seat: str | None = None) -> Limit:
    spare = stash(board, seat) if seat else {}
    return among(
        Choice(id, item.name, f"{spare[id]} in the stash" if id in spare else f"{item.gold} gold")
        for id, item in board.scenario.gear.items()
    )


def _break_camp(board: WarbandBoard, band: list[Piece]) -> Offer:
    rising = [
        choice(w, characteristic=among(Choice(n, STAT_LINE[n]) for n in to_choose_from(board, w)))
        for w in band
        if "choice" in w[OWED]
    ]
    learning = [w for w in band if "skill" in w[OWED]]
    owed = [each for warrior in band for each in warrior[OWED]]
    return offer(
        i.BreakCamp,
        rises=rows(owed.count("choice"), warrior=among(rising)),
        skills=rows(owed.count("skill"), warrior=among(learning)),
    )


def _trade(board: WarbandBoard, seat: str) -> list[Offer]:
    offers = []
    if shards := board.balance(seat, "shards"):
        most = min(shards, len(board.scenario.tables.sale))
        sums = ", ".join(f"{n} for {proceeds(board, seat, n)}" for n in range(1, most + 1))
        barred = "There is one sale for each battle." if has_sold(board, seat) else ""
        label = f"Sell shards ({sums} gold)"
        offers.append(offer(i.SellShards, label, barred=barred, shards=between(1, shards, most)))
    if gold := water_price(board, seat):
        units = min(room(board, seat), board.balance(seat, "gold") // gold)
        barred = "" if units else "You have no room for water, or no gold."
        label, limit = f"Buy water ({gold} gold each)", between(1, max(1, units))
        offers.append(offer(i.BuyWater, label, barred=barred, units=limit))
    if spare := stash(board, seat):
        items = [
            Choice(
                id,
                board.scenario.gear[id].name,
                f"{price(board.scenario, id) // 2} gold each",
                {"number": between(1, held)},
            )
            for id, held in spare.items()
        ]
        offers.append(offer(i.SellGear, item=among(items)))
    return offers


def _recruit(board: WarbandBoard, seat: str) -> list[Offer]:
    scenario, held = board.scenario, lines(board, seat)
    kinds = {
        id: Choice(
            id,
            kind.name,
            f"{'hero' if kind.hero else 'henchman'}, {kind.gold} gold",
            {"number": between(1, 1 if kind.hero else scenario.limits.group)},
        )
        for id, kind in scenario.kinds.items()
    }
    hireable = [
        kinds[id]
        for id, kind in scenario.kinds.items()
        if not (kind.leader or why_too_many(scenario, [*held, Line(id, kind.hero, 1)]))
    ]
    full = "" if hireable else "The warband is full."
    group = between(1, scenario.limits.group)
    offers = [offer(i.Hire, barred=full, kind=among(hireable), number=group, gear=_gear(board))]
    if groups := [w for w in warriors(board, seat) if not is_hero(w)]:
        costs = [choice(each, f"{recruit_cost(board, each)} gold each") for each in groups]
        number = between(1, max(1, scenario.limits.group - 1))
        offers.append(offer(i.Reinforce, barred=full, group=among(costs), number=number))
    label = f"Muster a new warband ({scenario.options.gold} gold)"
    sheet = rows(scenario.limits.most, kind=among(kinds.values()), number=group, gear=_gear(board))
    return [*offers, offer(i.Muster, label, barred=why_not_muster(board, seat), warriors=sheet)]


@rule("warband.rounds")
def break_camp(t: WarbandTable, order: i.BreakCamp) -> None:
    """Advances are picked here, so that having one to pick costs no input for others to see."""
    with privately(t, t.seat):
        pick_advances(t, order)
    _set_ready(t, {*t.game[BROKE_CAMP], t.seat}, "breaks camp")


@menu(i.ReturnToCamp)
def return_menu(board: WarbandBoard, seat: str) -> list[Offer]:
    return [offer(i.ReturnToCamp)]


def may_return(board: WarbandBoard, seat: str) -> list[Prompt]:
    if seat not in board.game[BROKE_CAMP] or seat in BATTLES.engaged(board):
        return []
    return [
        return_menu.prompt(seat, "You have broken camp, and are ready to fight.", "warband.rounds")
    ]


@rule("warband.rounds")
def return_to_camp(t: WarbandTable, order: i.ReturnToCamp) -> None:
    _set_ready(t, set(t.game[BROKE_CAMP]) - {t.seat}, "returns to camp")


def _set_ready(t: WarbandTable, ready: set[str], words: str) -> None:
    """They are kept in the order of their seats, so that it does not matter who was first."""
    t.set(t.game, BROKE_CAMP, [s for s in t.seats if s in ready], f"{t.name(t.seat)} {words}")
