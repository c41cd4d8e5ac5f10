"""What a stage or a bar has against an order. Refusals and forms both ask here."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from battles.engine import Input, capital
from battles.engine.log.inputs import type_of
from campaign.kit.club import inputs as club
from campaign.kit.formulas.kinds import HELD, PIECE, SEAT, THING
from campaign.kit.formulas.names import CONDITION, Bound, Names, Scope
from campaign.kit.formulas.world import for_seat
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.file.entries import Bar, Barred
from campaign.rules.open_campaign.file.scenario import CampaignBoard, OpenCampaign
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.stages import why_not_allowed

ORDERS = Barred.__struct_fields__
AT_STAKE: Scope = {"me": SEAT, "rival": SEAT, "it": HELD}
# The names that a bar or a trigger has for each order.
SCOPES: Mapping[str, Scope] = {
    **{order: {"me": SEAT, "it": THING} for order in ("buy", "sell")},
    **{order: {"me": SEAT, "it": THING, "bearer": PIECE} for order in ("equip", "stow")},
    **{order: {"me": SEAT, "it": PIECE} for order in ("hire", "reinforce", "dismiss")},
    **{order: {"me": SEAT, "rival": SEAT} for order in ("played", "give", "trade")},
    "challenge": AT_STAKE,
}


def has_bars(file: OpenCampaign) -> bool:
    limits_orders = any(stage.allows is not None for stage in file.stages)
    return limits_orders or file.barred != Barred() or any(b.barred for b in file.battles.values())


def at_stake(seat: str, rival: str | None, stake: str | None) -> dict[str, Bound]:
    return for_seat(seat) | {"rival": Bound(SEAT, rival), "it": Bound(HELD, stake or None)}


class Objections:
    """For one seat on one board. A form asks of many orders, so each verdict is kept."""

    def __init__(self, board: CampaignBoard, seat: str, world: CampaignWorld | None = None) -> None:
        self.board, self.seat, self._world = board, seat, world
        self._verdicts: dict[str, dict[tuple[str, ...], dict[tuple[Any, ...], bool]]] = {}

    @cached_property
    def world(self) -> CampaignWorld:
        return self._world or CampaignWorld(self.board)

    def __call__(self, order: Input) -> Iterator[str]:
        """An `Arrange` stands for any battle of its kind. Raises `FileFault`."""
        if isinstance(order, club.Arrange):
            yield from self.to_battle(order.kind or "", order.sides, order.stake)
        elif (name := type_of(order)) in ORDERS:
            if why_not := why_not_allowed(self.board, name):
                yield why_not
            if bars := getattr(self.board.scenario.barred, name):
                for names in self.names_of(order):
                    yield from self.among(f"barred.{name}", bars, names)

    def to_battle(self, kind: str, sides: Sequence[str], stake: str | None = None) -> Iterator[str]:
        if card := self.board.scenario.battles.get(kind):
            names = at_stake(sides[0], next(iter(sides[1:]), None), stake)
            yield from self.among(f"battles.{kind}.barred", card.barred, names)

    def among(self, key: str, bars: Sequence[Bar], names: Names) -> Iterator[str]:
        for n, bar in enumerate(bars):
            yield from self.of(f"{key}[{n}]", bar, names)

    def of(self, key: str, bar: Bar, names: Names) -> Iterator[str]:
        if self._holds(key, bar, names):
            yield capital(self.world.text(f"{key}.why", bar.why, names))

    def _holds(self, key: str, bar: Bar, names: Names) -> bool:
        """A verdict is kept under only the names that it came to, so it may do for every rival."""
        kept = self._verdicts.setdefault(key, {})
        for read, verdicts in kept.items():
            if (known := verdicts.get(tuple(names[name].value for name in read))) is not None:
                return known
        self.world.consulted.clear()
        holds = bool(self.world.value(f"{key}.if", bar.if_, names, CONDITION))
        read = tuple(name for name in names if name == "me" or name in self.world.consulted)
        kept.setdefault(read, {})[tuple(names[name].value for name in read)] = holds
        return holds

    def names_of(self, order: Input) -> Iterator[dict[str, Bound]]:
        """Once for each rival. Nothing, if it names something that its own rule will refuse."""
        file, me = self.board.scenario, for_seat(self.seat)
        match order:
            case i.Buy(thing=id) | i.Sell(thing=id) if id in file.goods:
                yield me | {"it": Bound(THING, id)}
            case i.Equip() | i.Stow() if order.thing in file.things and self._owns(order.piece):
                yield me | {"it": Bound(THING, order.thing), "bearer": Bound(PIECE, order.piece)}
            case i.Hire(kind=kind) if kind in file.kinds:
                yield me | {"it": Bound(PIECE, self.world.suppose(self.seat, kind))}
            case i.Reinforce(unit=id) | i.Dismiss(piece=id) if self._owns(id):
                yield me | {"it": Bound(PIECE, id)}
            case club.Challenge():
                for rival in (order.rival, *order.others):
                    yield at_stake(self.seat, rival, order.stake)
            case i.Played():
                for rival in (s for s in order.sides if s != self.seat and s in self.board.seats):
                    yield me | {"rival": Bound(SEAT, rival)}
            case club.Give(to=rival) if rival in self.board.state.seats:
                yield me | {"rival": Bound(SEAT, rival)}

    def _owns(self, id: str) -> bool:
        return any(piece.id == id for piece in self.world.members.get(self.seat, ()))
