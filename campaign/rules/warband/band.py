"""A warband as it stands. Its warriors are secret pieces, and its stores secret counts."""

from contextlib import AbstractContextManager, nullcontext

from battles.engine import Board, Piece, Table, rule
from battles.engine.schema.types import SPECTATOR
from campaign.kit import Forces, Ledger, figures, leave_task
from campaign.kit.forces import LEADER, UNIT
from campaign.kit.ledger import in_store
from campaign.rules.warband.marks import SHEETS_OPEN, TRAITS, XP
from campaign.rules.warband.prices import Line, Matter
from campaign.rules.warband.scenario import Campaign

WarbandBoard = Board[Campaign]
WarbandTable = Table[Campaign]

HERO, HENCHMEN = LEADER, UNIT


def privately(t: WarbandTable, *seats: str) -> AbstractContextManager[None]:
    return nullcontext() if t.game[SHEETS_OPEN] else t.secretly(*seats)


def leave_to_the_umpire(
    t: WarbandTable, matter: Matter, seat: str, text: str, about: Piece | None = None
) -> None:
    """It is a task if the campaign keeps tasks for such matters, and otherwise is only told."""
    if matter in t.scenario.options.tasks:
        leave_task(t, seat, text, about=about)
    else:
        t.note(text)


def _openly(t: WarbandTable) -> AbstractContextManager[None]:
    """A count that was once secret stays so until it is given a new audience."""
    return t.secretly(*t.seats, SPECTATOR)


@rule("warband.ledger")
def open_sheets(t: WarbandTable) -> None:
    """A count is closed in secret and opened again, so that every seat's ledger adds up."""
    t.set(t.game, SHEETS_OPEN, True, "The warbands' sheets are now open to all")
    for seat in t.seats:
        for warrior in warriors(t, seat):
            t.reveal(warrior, f"serves in {t.name(seat)}")
        for resource, balance in t.balances(seat).items():
            t.count(seat, resource, -balance, "the secret sheet is closed")
            with _openly(t):
                t.count(seat, resource, balance, "the sheet is opened")


class Stores(Ledger[Campaign]):
    """A warband's gold, shards, water and stash."""

    def name(self, board: WarbandBoard, id: str) -> str:
        return item_name(board, id)

    def known(self, board: WarbandBoard, holder: str) -> list[str]:
        return ["gold", "shards", "water", *board.scenario.gear] if holder in board.seats else []

    def enter(self, t: WarbandTable, holder: str, id: str, change: int, why: str) -> None:
        was_secret = t.game[SHEETS_OPEN] and f"{holder}.{id}" in t.state.hidden
        with _openly(t) if was_secret else nullcontext():
            t.count(holder, id, change, why)

    def recount(self, t: WarbandTable, holder: str, id: str, change: int, why: str) -> None:
        with privately(t, holder) if holder in t.seats else nullcontext():
            super().recount(t, holder, id, change, why)


LEDGER = Stores()
FORCES = Forces(strikes_off=True)


def warriors(board: WarbandBoard, seat: str) -> list[Piece]:
    """Heroes first."""
    return [*heroes(board, seat), *board.pieces(HENCHMEN, side=seat)]


def heroes(board: WarbandBoard, seat: str) -> list[Piece]:
    return board.pieces(HERO, side=seat)


def is_hero(warrior: Piece) -> bool:
    return warrior.group == HERO


def has_trait(warrior: Piece, trait: str) -> bool:
    return trait in warrior[TRAITS]


def learns(warrior: Piece) -> bool:
    return not (has_trait(warrior, "animal") or has_trait(warrior, "no-experience"))


def size(board: WarbandBoard, seat: str) -> int:
    return sum(figures(warrior) for warrior in warriors(board, seat))


def lines(board: WarbandBoard, seat: str) -> list[Line]:
    return [Line(w.kind, is_hero(w), figures(w)) for w in warriors(board, seat)]


def rating(board: WarbandBoard, seat: str) -> int:
    return sum(rating_of(board, warrior) for warrior in warriors(board, seat))


def rating_of(board: WarbandBoard, warrior: Piece) -> int:
    tables = board.scenario.tables
    each = tables.rating_large if has_trait(warrior, "large") else tables.rating
    return figures(warrior) * (warrior[XP] + each)


def stash(board: WarbandBoard, seat: str) -> dict[str, int]:
    return in_store(board, seat, sorted(board.scenario.gear))


def item_name(board: WarbandBoard, item: str) -> str:
    known = board.scenario.gear.get(item)
    return known.name.lower() if known else item


def is_known(board: WarbandBoard, seat: str) -> bool:
    """Whether this view holds a warband's sheet."""
    return "gold" in board.balances(seat)
