"""The forms for a seat's orders. One that the file has no use for is not shown."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from battles.engine import (
    UMPIRE,
    Choice,
    Input,
    Offer,
    Piece,
    Prompt,
    among,
    between,
    choice,
    listed,
    menu,
    offer,
)
from battles.engine.schema.wording import mid_sentence
from campaign.kit import members
from campaign.kit.battles import is_played_here
from campaign.kit.club.arranging import own_battles
from campaign.kit.club.barring import first_objection, narrowed
from campaign.kit.club.inputs import CloseRound
from campaign.kit.club.marks import DAY
from campaign.kit.ledger import in_store
from campaign.kit.marks import BRIEFING, GEAR
from campaign.kit.seats import is_done, status_of
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.books import offers as books
from campaign.rules.open_campaign.books.changes import captor_of
from campaign.rules.open_campaign.books.inputs import BOOKKEEPING
from campaign.rules.open_campaign.club import CLUB, RULES, played_offers
from campaign.rules.open_campaign.effects import hands
from campaign.rules.open_campaign.fighting import fielding, result
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.formulas.bars import Objections, has_bars
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching import offers as map_offers
from campaign.rules.open_campaign.orders import built_in
from campaign.rules.open_campaign.orders.action_forms import action_offers
from campaign.rules.open_campaign.rounds import stores
from campaign.rules.open_campaign.rounds.stores import STORES
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.armies import why_not_strengthened

_ORDERS = (
    i.Do,
    i.Buy,
    i.Sell,
    i.Hire,
    i.Reinforce,
    i.Equip,
    i.Stow,
    i.Dismiss,
    *BOOKKEEPING,
    *map_offers.ORDERS,
)
_NONE_TO_HAVE: dict[type[Input], str] = {
    i.Buy: "There is nothing that you can both pay for and carry.",
    i.Hire: "There is nobody left whom you can pay for.",
}


@menu(i.Done, also=_ORDERS)
def order_offers(board: CampaignBoard, seat: str) -> list[Offer]:
    return [offer(i.Done, barred=built_in.why_not_done(board, seat)), *any_time_offers(board, seat)]


@menu(i.Do, also=_ORDERS)
def any_time_offers(board: CampaignBoard, seat: str) -> list[Offer]:
    file = board.scenario
    # A player who keeps his own books retires a warrior there.
    own = members(board, seat) if file.options.books == "closed" else []
    dismissible = [piece for piece in own if not captor_of(piece)]
    forms: list[tuple[type[Input], str, Iterator[Choice], bool]] = [
        (i.Buy, "thing", _wares(board, seat), any(x.cost for x in file.goods.values())),
        (i.Sell, "thing", _held(board, seat, selling=True), False),
        (i.Hire, "kind", _hirelings(board, seat), any(k.cost for k in file.kinds.values())),
        (i.Reinforce, "unit", _weakened(board, seat), False),
        (i.Equip, "piece", _gear(board, seat, stowing=False), False),
        (i.Stow, "piece", _gear(board, seat, stowing=True), False),
        (i.Drop, "thing", _held(board, seat, selling=False), False),
        (i.Dismiss, "piece", map(choice, dismissible), False),
    ]
    # The umpire may overrule a barred one, and so needs its choices.
    known: dict[str, Any] = {"thing": file.goods, "kind": file.kinds}
    bars = Objections(board, seat)
    found = [*map_offers.order_offers(board, seat), *action_offers(bars)]
    for kind, field, options, always in forms:
        if choices := list(options):
            form = offer(kind, barred="", **{field: among(choices)})
            tried = partial(_unless_barred, bars, kind)
            found.append(narrowed(form, field, tried) if has_bars(file) else form)
        elif always:
            every = among({id: each.name for id, each in known[field].items()})
            found.append(offer(kind, barred=_NONE_TO_HAVE[kind], **{field: every}))
    return found


def _unless_barred(bars: Objections, kind: Any, option: Choice) -> Choice | str:
    if kind not in (i.Equip, i.Stow):
        return first_objection(bars, kind(option.value)) or option
    things = option.fields["thing"].choices or []
    reasons = [first_objection(bars, kind(option.value, thing.value)) for thing in things]
    open = [thing for thing, why_not in zip(things, reasons, strict=True) if not why_not]
    return replace(option, fields={"thing": among(open)}) if open else reasons[0]


@menu(i.NotDone)
def second_thoughts(board: CampaignBoard, seat: str) -> list[Offer]:
    return [offer(i.NotDone, "Go back to your orders")]


@menu(CloseRound, also=(i.Played, i.Report, i.Play))
def closing_offers(board: CampaignBoard, seat: str) -> list[Offer]:
    return [*played_offers(board, seat), offer(CloseRound, "Close the round")]


@menu(CloseRound, also=[i.Played])
def hurrying_offers(board: CampaignBoard, seat: str) -> list[Offer]:
    if board.scenario.options.pace == "free":
        return []
    return [offer(CloseRound, "Move on without waiting"), *played_offers(board, seat)]


@menu(i.Played, also=BOOKKEEPING)
def game_offers(board: CampaignBoard, seat: str) -> Iterator[Offer]:
    return played_offers(board, seat)


def may(board: CampaignBoard, seat: str) -> Iterator[Prompt]:
    options = board.scenario.options
    if board.phase == "orders" and is_done(board, seat):
        yield second_thoughts.prompt(seat, "You are done for this turn.", "campaign.turn")
    if seat == UMPIRE:
        asked = {prompt.about for prompt in board.state.prompts_for(seat)}
        for battle in (each for each in fielding.fightable(board) if each.id not in asked):
            text = BATTLES.request(board, battle)
            yield result.battle_offers.prompt(seat, text, "campaign.battles", battle.id)
        if options.pace == "free":
            yield RULES.umpires.prompt(seat, "Seats, battles and holdings.", "club.seats")
    elif status_of(board, seat) == "playing":
        yield from _own_battles(board, seat)
        yield from hands.may(board, seat)
        if options.challenges:
            yield game_offers.prompt(seat, "Have you played a game?", "club.results")
        if options.pace == "free":
            yield any_time_offers.prompt(seat, "Your orders.", "campaign.pace")
    yield from map_offers.may(board, seat)
    yield from RULES.may(board, seat)
    yield from books.may(board, seat)


def _own_battles(board: CampaignBoard, seat: str) -> Iterator[Prompt]:
    options = board.scenario.options
    for battle in result.untold(board, seat)[-1:] if options.results == "first" else ():
        text = f"The result of {mid_sentence(battle.name)} is in, but for your own side."
        yield result.own_side_offers.prompt(seat, text, "club.results", battle.id)
    for battle in result.unbooked(board, seat):
        name = mid_sentence(battle.name)
        text = f"The table has reported {name}. Add what your side gained, if anything."
        yield result.own_side_offers.prompt(seat, text, "club.results", battle.id)
    needs_no_umpire = options.challenges or options.results != "umpire"
    for battle in own_battles(board, seat, CLUB) if needs_no_umpire else ():
        if fielding.can_be_fought(board, battle) and not is_played_here(battle):
            text = _to_be_played(board, battle, seat)
            yield result.table_offers.prompt(seat, text, "campaign.battles", battle.id)


def _to_be_played(board: CampaignBoard, battle: Piece, seat: str) -> str:
    """A battle of no kind is named after its sides already."""
    friends = (seat, *board.allies(seat))
    foes = [board.name(each) for each in BATTLES.seats(board, battle) if each not in friends]
    against = f" against {listed(foes)}" if foes and battle.kind else ""
    day = f", on {battle[DAY]}" if battle[DAY] else ""
    return f"{battle.name} is to be played{against}{day}. {battle[BRIEFING[seat]]}".strip()


def _wares(board: CampaignBoard, seat: str) -> Iterator[Choice]:
    goods, room = board.scenario.shown_goods, max(0, stores.room(board, seat))
    world = CampaignWorld(board)
    for id, thing in goods.items():
        cost = world.shown_cost(f"{board.scenario.key_of(id)}.cost", seat)
        if cost is None or not (affords := STORES.affords(board, seat, cost)):
            continue
        freed = sum((goods[c].weight - goods[c].carries) * n for c, n in cost.items())
        heavier = thing.weight - thing.carries - freed
        most = min(affords, stores.space(board, seat, id))
        if most := min(most, room // heavier if heavier > 0 else most):
            note = "; ".join(filter(None, (STORES.in_words(board, cost), thing.about)))
            yield Choice(id, thing.name, note, {"count": between(1, most)})


def _held(board: CampaignBoard, seat: str, *, selling: bool) -> Iterator[Choice]:
    goods, world = board.scenario.shown_goods, CampaignWorld(board)
    for id, held in in_store(board, seat, goods).items():
        thing, sells = goods[id], world.shown_cost(f"{board.scenario.key_of(id)}.sells", seat)
        if sells is not None if selling else thing.weight:
            price = f"for {STORES.in_words(board, sells or {})}"
            note = price if selling else f"weighs {thing.weight}"
            yield Choice(id, thing.name, note, {"count": between(1, min(held, 999))})


def _hirelings(board: CampaignBoard, seat: str) -> Iterator[Choice]:
    world = CampaignWorld(board)
    for id, kind in board.scenario.kinds.items():
        if (price := world.shown_cost(f"kinds.{id}.cost", seat)) is None:
            continue
        if STORES.affords(board, seat, price) and not built_in.why_not_hire(board, seat, id):
            yield Choice(id, kind.name, STORES.in_words(board, price))


def _weakened(board: CampaignBoard, seat: str) -> Iterator[Choice]:
    world = CampaignWorld(board)
    for unit in board.pieces("unit", side=seat):
        price = world.shown_cost(f"kinds.{unit.kind}.replace", seat, unit.id)
        if price is None or why_not_strengthened(board, unit):
            continue
        if most := min(forces.missing(unit), STORES.affords(board, seat, price)):
            yield choice(unit, f"{STORES.in_words(board, price)} each", figures=between(1, most))


def _gear(board: CampaignBoard, seat: str, *, stowing: bool) -> Iterator[Choice]:
    spare = in_store(board, seat, board.scenario.things)
    for piece in forces.force(board, seat) if spare or stowing else ():
        if not stowing and why_not_strengthened(board, piece):
            continue
        gear = piece[GEAR]
        if ids := gear if stowing else [id for id in spare if id not in gear]:
            yield choice(piece, thing=among({id: STORES.name(board, id) for id in ids}))
