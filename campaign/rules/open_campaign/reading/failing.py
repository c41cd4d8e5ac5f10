"""Upkeep, bars, picks and a map's formulas that would fail for a seat. The umpire is told."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, product

from battles.engine import Input, Table
from battles.engine.play.chance import Chance
from battles.engine.play.procedure import Run
from battles.engine.schema.errors import FileFault, HongoError
from battles.engine.schema.steps import Budget
from battles.engine.schema.wording import some_of
from campaign.kit import rivals
from campaign.kit.club import inputs as club
from campaign.kit.formulas.world import problem_of
from campaign.kit.ledger import in_store
from campaign.kit.marks import GEAR
from campaign.kit.seats import not_done, playing
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.formulas.bars import Objections
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching import resolving, supply
from campaign.rules.open_campaign.marching.routes import number_for, speed_of
from campaign.rules.open_campaign.orders import action_forms
from campaign.rules.open_campaign.rounds import stores

# Of each order, among all the seats. A large club has too many challenges to try them all.
_MOST_TRIED = 500


def alerts(board: CampaignBoard) -> Iterator[str]:
    world, seats = CampaignWorld(board), playing(board)
    failed: dict[str, dict[str, None]] = {}
    for seat in seats:
        for trial in _trials(Objections(board, seat, world), _MOST_TRIED // len(seats) + 1):
            try:
                if not world.is_spent:
                    trial()
            except FileFault as fault:
                failed.setdefault(problem_of(fault), {})[board.name(seat)] = None
    for problem, names in failed.items():
        whom = some_of(list(names))
        yield f"{problem} It fails for {whom}. A house rule can change that formula."
    if not failed and (problem := _problem_on_the_march(board)):
        yield f"{problem} It fails as the armies march. A house rule can change that formula."


def _problem_on_the_march(board: CampaignBoard) -> str:
    """A formula may fail only where an army arrives, so the march is tried once it is near.

    An umpire who also plays does not see enough to try it.
    """
    keys = board.scenario.map
    if not keys or keys.umpire_plays or board.state.over or board.phase != "orders":
        return ""
    given = [keys.speed, keys.sight, *((keys.supply.eats, keys.supply.when) if keys.supply else ())]
    if len(not_done(board)) > 1 or not any(isinstance(each, str) for each in given):
        return ""
    with suppress(HongoError), Budget("The march"):
        try:
            resolving.resolve(Table(board.scenario, Run(board.state.copy(), Chance())))
        except FileFault as fault:
            return problem_of(fault)
    return ""


def _trials(bars: Objections, most: int) -> Iterator[Callable[[], object]]:
    file = bars.board.scenario
    for id in file.resources:
        yield partial(stores.by_the_head, bars.world, bars.seat, id)
    for id, action in file.actions.items():
        if action.pick or action.barred or isinstance(action.times, str):
            yield partial(action_forms.try_out, bars, id)
    for orders in _barred_orders(bars.world, bars.seat):
        yield from (partial(next, bars(order), "") for order in islice(orders, most))
    for army in bars.world.theatre.of(bars.seat) if file.map else ():
        yield partial(speed_of, bars.world, army)
        yield partial(number_for, bars.world, "map.sight", bars.world.theatre.keys.sight or 0, army)
        yield partial(supply.eats, bars.world, army)


def _barred_orders(world: CampaignWorld, seat: str) -> Iterator[Iterator[Input]]:
    """For each list of bars, the orders that a seat's forms would ask it of."""
    board, file = world.board, world.board.scenario
    own, foes = world.members.get(seat, []), rivals(board, seat)
    held = in_store(board, seat, file.goods)

    def fights() -> Iterator[tuple[str, str | None]]:
        stakes = [(None, ""), *((it.id, it.side) for it in world.holdings)]
        for foe, (stake, owner) in product(foes if file.options.challenges else (), stakes):
            if owner in ("", seat, foe):
                yield foe, stake

    orders: dict[str, Iterator[Input]] = {
        "buy": (i.Buy(id) for id, it in file.goods.items() if it.cost is not None),
        "sell": (i.Sell(id) for id in held if file.goods[id].sells is not None),
        "equip": (i.Equip(p.id, id) for p in own for id in held if id in file.things),
        "stow": (i.Stow(p.id, id) for p in own for id in p[GEAR]),
        "hire": (i.Hire(id) for id, it in file.kinds.items() if it.cost is not None),
        "reinforce": (i.Reinforce(p.id) for p in own if p.group == "unit" and forces.missing(p)),
        "dismiss": (i.Dismiss(p.id) for p in own),
        "challenge": (club.Challenge(rival=foe, stake=stake) for foe, stake in fights()),
        "played": (i.Played(sides=[foe]) for foe in foes),
        "give": (club.Give(to=other) for other in playing(board) if other != seat),
        "trade": (club.Trade(to=other) for other in playing(board) if other != seat),
    }
    yield from (some for name, some in orders.items() if getattr(file.barred, name))
    for kind in (id for id, it in file.battles.items() if it.barred):
        yield (club.Arrange(sides=[seat, foe], kind=kind, stake=at) for foe, at in fights())
