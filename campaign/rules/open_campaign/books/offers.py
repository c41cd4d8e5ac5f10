"""The forms for a force's own books. Each starts from today's values."""

from collections.abc import Iterator
from typing import get_args

from battles.engine import (
    Choice,
    Fate,
    Limit,
    Offer,
    Piece,
    Prompt,
    among,
    between,
    choice,
    menu,
    offer,
)
from campaign.kit import FATE, figures, members
from campaign.kit.club.offers import seats_form
from campaign.kit.seats import status_of
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.books import inputs as i
from campaign.rules.open_campaign.books.changes import fields_of
from campaign.rules.open_campaign.file.scenario import CampaignBoard

_NONE = among(())
_KEEPING = ("playing", "away")


def may(board: CampaignBoard, seat: str) -> Iterator[Prompt]:
    books = board.scenario.options.books
    if books != "closed" and seat in board.seats and status_of(board, seat) in _KEEPING:
        approval = " The umpire approves each change." if books == "approved" else ""
        yield own_offers.prompt(seat, f"Your own books.{approval}", "campaign.books")


@menu(i.ChangeWarrior, also=i.BOOKKEEPING)
def own_offers(board: CampaignBoard, seat: str) -> Iterator[Offer]:
    goods = board.scenario.players_goods
    held = (Choice(id, it.name, f"you have {board.balance(seat, id)}") for id, it in goods.items())
    common = {"resources": among(held), "seat": _NONE}
    if warriors := members(board, seat):
        which = among(_as_it_stands(board, piece) for piece in warriors)
        unchosen = dict.fromkeys(("add", "text", "clear", "flags", "lose", "fate"), _NONE)
        yield offer(
            i.ChangeWarrior, "Change a warrior", barred="", piece=which, **unchosen | common
        )
        yield offer(i.RollForWarrior, "Roll for a warrior", piece=among(warriors))
    yield offer(i.AddWarrior, "Add a warrior", barred="", **_kinds(board), **common)
    if warriors:
        yield offer(i.RetireWarrior, "Retire a warrior", barred="", piece=among(warriors), **common)
    if goods:
        yield offer(i.ChangeResources, "Gain or spend", barred="", **common)


@menu(i.AddWarrior, also=i.BOOKKEEPING)
def umpires_offers(board: CampaignBoard, seat: str) -> Iterator[Offer]:
    """Every seat's warriors would make a huge form, and a correction can change any of them."""
    seats = [each for each in board.seats if status_of(board, each) in _KEEPING]
    if seats and board.scenario.options.books != "closed":
        goods = among({id: thing.name for id, thing in board.scenario.shown_goods.items()})
        common = {"resources": goods, "seat": seats_form(board, seats)}
        yield offer(i.AddWarrior, "Add a warrior", barred="", **_kinds(board), **common)


def _kinds(board: CampaignBoard) -> dict[str, Limit]:
    return {"kind": among({id: kind.name for id, kind in board.scenario.kinds.items()})}


def _as_it_stands(board: CampaignBoard, piece: Piece) -> Choice:
    numbers, texts, flags = (fields_of(board, piece, sort) for sort in (int, str, bool))
    written = {id: piece.text(id) for id in texts if piece.has(id)}
    leads = piece.group == "leader"
    fates = among({fate: fate.capitalize() for fate in get_args(Fate)}, default=piece[FATE])
    return choice(
        piece,
        name=Limit(default=piece.name),
        add=among(Choice(id, name, f"now {piece.number(id)}") for id, name in numbers.items()),
        text=among(texts, default=written),
        clear=among({id: texts[id] for id in written}),
        flags=among(flags, default={id: piece.has(id) for id in flags}),
        lose=among(Choice(item, item) for item in forces.gear_of(board, piece)),
        # A number that can have only one value is not asked for.
        figures=between(1, 1, 1) if leads else Limit(default=figures(piece)),
        fate=fates if leads else _NONE,
    )
