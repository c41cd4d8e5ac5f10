"""Units and leaders: their kinds and fields. The ledger follows every figure."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from battles import notation
from battles.engine import Json, Piece, rule, spoken
from battles.engine.kit.enlisting import Ids
from battles.engine.story.labels import in_order
from battles.engine.story.values import IN_PLAY, PIECE_FIELDS
from campaign.kit import FATE, FIGURES, Forces, figures, members
from campaign.kit.marks import GEAR
from campaign.rules.open_campaign.marks import OTHER_GEAR, PROFILE, SIZE
from campaign.rules.open_campaign.scenario import (
    MOST_HELD,
    CampaignBoard,
    CampaignTable,
    Column,
    Kind,
    Member,
)

FORCES = Forces(counted=True)
GROUPS = ("all", "units", "leaders", "fought", "leader", "captives")
# No field may have the name of one of these, or of a sheet's own column.
OWN_MARKS = (
    *PIECE_FIELDS,
    *(mark.name for mark in (FIGURES, SIZE, FATE, GEAR, PROFILE)),
    *(IN_PLAY, "hidden", "id", "type", "notes"),
)


def kind_of(board: CampaignBoard, piece: Piece) -> Kind:
    """A piece need have no kind, and a house rule may have taken its kind away."""
    return board.scenario.kinds.get(piece.kind) or Kind(name=piece.kind.capitalize())


def missing(unit: Piece) -> int:
    return max(0, unit[SIZE] - figures(unit))


def force(board: CampaignBoard, seat: str) -> list[Piece]:
    """Those who can fight, and who eat and carry."""
    return [piece for piece in members(board, seat) if figures(piece)]


def columns(board: CampaignBoard, piece: Piece) -> dict[str, Column]:
    return {id: each for id, each in board.scenario.fields.items() if each.is_for(piece.group)}


def shown_columns(board: CampaignBoard, piece: Piece) -> dict[str, Column]:
    return in_order(columns(board, piece), board.scenario.shown_fields)


def value_of(piece: Piece, field: str) -> Any:
    """A number comes with its modifiers."""
    value = piece.marks.get(field)
    return piece.total(field) if type(value) is int else value


def other_marks(board: CampaignBoard, piece: Piece) -> Json:
    """What effects have left on a piece, beside its fields and their modifiers."""
    known = (*OWN_MARKS, *board.scenario.fields)
    return {
        mark: value
        for mark, value in piece.marks.items()
        if mark.partition(".")[0] not in known and not mark.startswith("_")
    }


def gear_of(board: CampaignBoard, piece: Piece) -> list[str]:
    """The names of all that it carries."""
    things = board.scenario.things
    named = (things[id].name if id in things else spoken(id) for id in piece[GEAR])
    return [*named, *piece[OTHER_GEAR]]


def profile_of(piece: Piece) -> str:
    """In one line, so that its Wounds are not taken for wounds suffered."""
    profile = sorted(piece[PROFILE].items())
    return "; ".join(f"{spoken(heading)} {text}" for heading, text in profile)


def new_piece(board: CampaignBoard, seat: str, member: Member, group: str) -> Piece:
    file = board.scenario
    kind = file.kinds.get(member.kind or "") or Kind(name=group)
    marks: Json = {id: c.start for id, c in file.fields.items() if c.is_for(group) and not c.roll}
    marks |= kind.fields | member.fields | member.marks
    marks |= GEAR.of(member.gear or None) | PROFILE.of(member.profile or None)
    if group == "leader":
        marks |= FATE.of(member.fate or "survived")
    else:
        strength = member.figures or member.size or kind.figures
        marks |= FIGURES.of(strength) | SIZE.of(member.size or max(strength, kind.figures))
    given = [m.id for s in file.seats for m in (*s.units, *s.leaders) if m.id]
    ids = Ids(seat, [*board.seats, *given])
    return Piece(
        id=member.id or board.free_id(ids.free(member.name)),
        name=member.name,
        group=group,
        kind=member.kind or group,
        side=seat,
        marks=marks,
    )


def change_figures(t: CampaignTable, piece: Piece, by: int, why: str) -> None:
    """A unit grows to its full size at most, and goes when it has nobody left."""
    if by < 0:
        FORCES.lose(t, piece, -by, why)
    elif piece.group == "unit":
        FORCES.gain(t, piece, min(by, missing(piece)), why)


def field_change(board: CampaignBoard, piece: Piece, field: str, by: int) -> int:
    """How much of a change a piece's field can take, between 0 and its limit."""
    column, before = columns(board, piece).get(field), piece.marks.get(field)
    if not column or type(before) is not int:
        return 0
    limit = MOST_HELD if column.limit is None else column.limit
    return max(min(0, before), min(before + by, max(limit, before))) - before


def add_to_field(t: CampaignTable, piece: Piece, field: str, by: int, why: str) -> None:
    name, change = t.scenario.fields[field].name, field_change(t, piece, field, by)
    now = piece.number(field) + change
    if change:
        t.mark(piece, field, now, f"has {name} {change:+} ({why}), now {now}")
    elif by:
        way = "higher" if by > 0 else "lower"
        t.note(f"{piece.name} stays at {name} {now}, which can go no {way}.")


def first_blank(board: CampaignBoard, pieces: Iterable[Piece]) -> tuple[Piece, str] | None:
    """A field that is yet to be rolled for, or that a house rule has brought in."""
    for piece in pieces:
        for id, column in board.scenario.fields.items():
            if id not in piece.marks and column.is_for(piece.group):
                return piece, id
    return None


def untidy(board: CampaignBoard) -> list[str]:
    """The seats whose ledger is behind their roster, or that have a field to fill in."""
    fields = board.scenario.fields.items()
    needed = {group: {id for id, it in fields if it.is_for(group)} for group in ("unit", "leader")}
    counted, blank = Counter[str](), set()
    for piece in members(board):
        counted[piece.side] += figures(piece)
        if not needed[piece.group] <= piece.marks.keys():
            blank.add(piece.side)
    return [s for s in board.seats if s in blank or counted[s] != board.balance(s, FIGURES.name)]


@rule("campaign.fields")
def fill_in(t: CampaignTable, piece: Piece, field: str) -> None:
    column = t.scenario.fields[field]
    given = kind_of(t, piece).fields
    value = given.get(field, column.start)
    if column.roll and field not in given:
        rolled = notation.roll(t, column.roll, piece, f"rolls for {column.name}")
        value = max(0, min(rolled, MOST_HELD if column.limit is None else column.limit))
    t.mark(piece, field, value)
