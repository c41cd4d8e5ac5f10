"""Resources and things: limits, prices, weight, income and upkeep."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from battles import notation
from battles.engine import UMPIRE, Piece, capital, rule, spoken
from battles.engine.log.screen import Audience
from battles.engine.play.settable import MOST_HELD
from battles.engine.schema.errors import FileFault
from campaign.kit import FIGURES, Ledger, figures
from campaign.kit.effects.discretion import consult_once
from campaign.kit.effects.queue import queue_effects
from campaign.kit.formulas.world import as_stock, for_seat
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.file.scenario import (
    WINS,
    CampaignBoard,
    CampaignTable,
    OpenCampaign,
)
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marks import Upkeep


class Stores(Ledger[OpenCampaign]):
    def name(self, board: CampaignBoard, id: str) -> str:
        thing = board.scenario.goods.get(id)
        return thing.name if thing else spoken(id)

    def known(self, board: CampaignBoard, holder: str) -> Collection[str]:
        return [*board.scenario.shown_goods, WINS, FIGURES.name] if holder in board.seats else []

    def why_not_corrected(self, board: CampaignBoard, holder: str, id: str) -> str:
        if id == FIGURES.name:
            return "figures are counted from the roster. Correct a unit's, as in UNIT.figures=5."
        return ""

    def book(self, t: CampaignTable, holder: str, id: str, change: int, why: str) -> None:
        """What would go over the limit is lost."""
        kept = min(change, space(t, holder, id))
        super().book(t, holder, id, kept, why)
        if kept < change:
            with t.citing("campaign.limits"), t.run.hidden_from_all_but(seen_by(t, holder, id)):
                lost = self.in_words(t, {id: change - kept})
                t.note(f"{capital(t.name(holder))} can hold no more, and goes without {lost}.")


STORES = Stores()


def seen_by(board: CampaignBoard, seat: str, id: str) -> Audience:
    return board.scenario.secrecy_screen.of_count(board.state, seat, id)


def is_reckoned(board: CampaignBoard, seat: str) -> bool:
    """Whether the reader sees all that a seat's upkeep and load are worked out from."""
    return not board.scenario.secrecy_screen or board.reader in (UMPIRE, seat)


def space(board: CampaignBoard, seat: str, id: str) -> int:
    """How many more its limit allows."""
    thing = board.scenario.goods.get(id)
    limit = thing.limit if thing and thing.limit is not None else MOST_HELD
    return max(0, limit - board.balance(seat, id))


def room(board: CampaignBoard, seat: str) -> int:
    """What a seat could still carry. Below 0, it is overloaded."""
    goods, held = board.scenario.goods, board.balances(seat).items()
    carried = sum(forces.kind_of(board, piece).carries for piece in forces.force(board, seat))
    net = sum((goods[id].carries - goods[id].weight) * n for id, n in held if id in goods)
    return board.scenario.options.carry + carried + net


def upkeep(board: CampaignBoard, seat: str) -> dict[str, int]:
    """What a seat owes of each resource in a turn, to show. One that fails is left blank."""
    world, due = CampaignWorld(board), dict.fromkeys(board.scenario.resources, 0)
    force = forces.force(board, seat)
    for id in due:
        with suppress(FileFault):
            due[id] = 0 if world.is_spent else _due(world, seat, force, id)
    return due


def by_the_head(world: CampaignWorld, seat: str, id: str) -> int:
    """A resource's own `upkeep`. Raises `FileFault`."""
    each = world.board.scenario.resources[id].upkeep
    if isinstance(each, str):
        return as_stock(world.value(f"resources.{id}.upkeep", each, for_seat(seat)))
    return each


def _due(world: CampaignWorld, seat: str, force: list[Piece], id: str) -> int:
    resource = world.board.scenario.resources[id]
    mouths = {
        "seat": 1,
        "unit": sum(piece.group == "unit" for piece in force),
        "figure": sum(map(figures, force)),
    }
    each = by_the_head(world, seat, id)
    paid_for = (piece for piece in force if id in forces.kind_of(world.board, piece).upkeep)
    own = (world.cost(f"kinds.{p.kind}.upkeep", seat, p.id, only=id)[id] for p in paid_for)
    return each * mouths[resource.per] + sum(own)


def is_kept_up(file: OpenCampaign, id: str) -> bool:
    resource = file.resources[id]
    return bool(
        resource.income or resource.upkeep or any(id in k.upkeep for k in file.kinds.values())
    )


@rule("campaign.upkeep")
def keep_up(t: CampaignTable, step: Upkeep) -> None:
    """Income comes first. Whoever cannot then pay in full pays all that they have, and suffers."""
    if step.resource in t.scenario.resources:
        with t.run.shown_to(seen_by(t, step.seat, step.resource)):
            _keep_up(t, step.seat, step.resource)


def _keep_up(t: CampaignTable, seat: str, id: str) -> None:
    resource = t.scenario.resources[id]
    is_secret = t.run.audience is not None or t.scenario.options.rosters != "all"
    if is_secret and is_kept_up(t.scenario, id):
        # Or else whoever ends the turn could first look at who is going to be short.
        consult_once(t)
    income = resource.income
    if isinstance(income, str):
        roll = partial(notation.roll, t, by=seat, what=f"rolls for {resource.name}")
        key = f"resources.{id}.income"
        income = max(0, CampaignWorld(t).consulting().value(key, income, for_seat(seat), roll=roll))
    STORES.book(t, seat, id, income, "income")
    due, held = (
        _due(CampaignWorld(t).consulting(), seat, forces.force(t, seat), id),
        t.balance(seat, id),
    )
    STORES.book(t, seat, id, -due, "upkeep")
    if due > held:
        with t.citing("campaign.shortage"):
            t.note(f"{capital(t.name(seat))} is short of {resource.name}, by {due - held}.")
            queue_effects(t, resource.shortage, seat, f"the shortage of {resource.name}")
