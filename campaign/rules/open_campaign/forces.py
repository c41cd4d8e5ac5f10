"""Units and leaders: their kinds and fields. The ledger follows every figure."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any

from msgspec.structs import replace

from battles import notation
from battles.engine import BATTLE, GAME, UMPIRE, Json, Piece, rule, spoken
from battles.engine.kit.enlisting import Ids, slug
from battles.engine.log.screen import Audience, both
from battles.engine.play.rosters import MOST_HEADINGS
from battles.engine.story.labels import in_order
from battles.engine.story.values import IN_PLAY, PIECE_FIELDS
from campaign.kit import FATE, FIGURES, Forces, figures, members
from campaign.kit.club.marks import HOLDING
from campaign.kit.formulas.world import SEAT_CARD
from campaign.kit.marks import GEAR
from campaign.kit.standings import listed_seats
from campaign.rules.open_campaign.file.amounts import MOST_PIECES, FieldValues
from campaign.rules.open_campaign.file.entries import Status
from campaign.rules.open_campaign.file.map_keys import ARMY
from campaign.rules.open_campaign.file.scenario import (
    CampaignBoard,
    CampaignTable,
    Column,
    Kind,
    Member,
    OpenCampaign,
)
from campaign.rules.open_campaign.marks import HEADINGS, OTHER_GEAR, PROFILE, SIZE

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
    """Those who are with the force, and so eat and carry."""
    return [piece for piece in members(board, seat) if figures(piece) and not is_away(piece)]


def statuses_of(board: CampaignBoard, piece: Piece) -> dict[str, Status]:
    """The dead have none."""
    every = board.scenario.statuses.items()
    return {id: it for id, it in every if piece.marks.get(id) and piece[FATE] != "dead"}


def sits_out(board: CampaignBoard, piece: Piece) -> bool:
    return not all(status.fights for status in statuses_of(board, piece).values())


def why_sitting_out(board: CampaignBoard, piece: Piece) -> str:
    names = [f'"{it.name}"' for it in statuses_of(board, piece).values() if not it.fights]
    return f"{piece.name} is {names[0]}, and so cannot fight." if names else ""


def fit(board: CampaignBoard, seat: str) -> list[Piece]:
    """Those who can fight."""
    return [piece for piece in force(board, seat) if not sits_out(board, piece)]


def is_away(piece: Piece) -> bool:
    """An effect can have a unit captured or go missing, with all its figures."""
    return piece[FATE] in ("captured", "unknown")


def columns(board: CampaignBoard, piece: Piece) -> dict[str, Column]:
    fields = board.scenario.fields.items()
    return {id: each for id, each in fields if each.is_for(piece.group, piece.kind)}


def shown_columns(board: CampaignBoard, piece: Piece) -> dict[str, Column]:
    return in_order(columns(board, piece), board.scenario.shown_fields)


def other_marks(board: CampaignBoard, piece: Piece) -> Json:
    """What effects have left on a piece, beside its fields and their modifiers."""
    known = (*OWN_MARKS, *board.scenario.fields, *([ARMY] if board.scenario.map else []))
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


def with_headings(known: Iterable[str], more: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*known, *more]))[:MOST_HEADINGS]


def headings(board: CampaignBoard) -> dict[str, str]:
    """The profiles' columns by id, in the order that roster files gave them."""
    written = (*board.scenario.shown.profile, *board.game[HEADINGS])
    return {slug(each): each.upper() if len(each) < 3 else each for each in written}


def labels(board: CampaignBoard) -> dict[str, str]:
    own = board.scenario.labels
    return own | {id: name for id, name in headings(board).items() if id not in own}


def profile_of(board: CampaignBoard, piece: Piece) -> str:
    """In one line, so that its Wounds are not taken for wounds suffered."""
    names = headings(board) if piece[PROFILE] else {}
    profile = in_order(dict(sorted(piece[PROFILE].items())), names)
    return "; ".join(f"{spoken(id)} {text}" for id, text in profile.items())


def starts(file: OpenCampaign, group: str, kind: str = "") -> Json:
    """The fields that a new piece has before any are rolled for."""
    return {id: c.start for id, c in file.fields.items() if c.is_for(group, kind) and not c.roll}


def new_piece(board: CampaignBoard, seat: str, member: Member, group: str) -> Piece:
    file = board.scenario
    kind = file.kinds.get(member.kind or "") or Kind(name=group)
    marks = starts(file, group) | kind.fields | member.fields | member.marks
    marks |= GEAR.of(member.gear or None) | PROFILE.of(member.profile or None)
    if group == "leader":
        marks |= FATE.of(member.fate or "survived")
    else:
        strength = member.figures or member.size or kind.figures
        marks |= FIGURES.of(strength) | SIZE.of(member.size or max(strength, kind.figures))
    given = [m.id for s in file.seats for m in (*s.units, *s.leaders) if m.id]
    given += [army.id for each in file.seats for army in each.armies if army.id]
    given += file.map.places if file.map else ()
    ids = Ids(seat, [*board.seats, *given, *file.holdings])
    return Piece(
        id=member.id or board.free_id(ids.free(member.name)),
        name=member.name,
        group=group,
        kind=member.kind or group,
        side=seat,
        marks=marks,
    )


def why_no_more(board: CampaignBoard, seat: str, id: str) -> str:
    """Why a seat can have no more of a kind. A captive still counts, since he may come back."""
    kind = board.scenario.kinds[id]
    alive = [piece for piece in members(board, seat) if piece[FATE] != "dead"]
    if kind.limit is not None and sum(piece.kind == id for piece in alive) >= kind.limit:
        return f"the limit on {kind.name} is {kind.limit}"
    return f"a roster holds {MOST_PIECES} at most" if len(alive) >= MOST_PIECES else ""


def newcomer(t: CampaignTable, seat: str, id: str, name: str | None) -> Piece:
    """A new piece of a kind, which is yet to join. With no name, it is numbered."""
    kind = t.scenario.kinds[id]
    so_far = sum((p.side, p.kind) == (seat, id) for p in t.ever())
    numbers = (*range(so_far + 1, so_far + MOST_PIECES), *range(1, so_far + 1))
    names = [name] if name else [f"{kind.name[:110]} {n}" for n in numbers]
    member = Member(name=t.free_name("", seat, names), kind=id)
    piece = new_piece(t, seat, member, "leader" if kind.leader else "unit")
    return replace(piece, name=t.free_name(piece.id, seat, names))


def change_figures(t: CampaignTable, piece: Piece, by: int, why: str) -> None:
    """A unit grows to its full size at most, and goes when it has nobody left."""
    if by < 0:
        FORCES.lose(t, piece, -by, why)
    elif piece.group == "unit":
        FORCES.gain(t, piece, min(by, missing(piece)), why)


def _given(board: CampaignBoard, piece: Piece) -> FieldValues:
    """The fields that the file gives this piece in particular."""
    file = board.scenario
    if piece.group == SEAT_CARD:
        return next((each for each in file.seats if each.id == piece.id), file.newcomer).fields
    if piece.group == HOLDING:
        given = file.holdings.get(piece.id) or (file.map.places.get(piece.id) if file.map else None)
        return given.fields if given else {}
    return kind_of(board, piece).fields if piece.group in ("unit", "leader") else {}


def stored(board: CampaignBoard, piece: Piece, field: str) -> Any:
    """Its start, if it has none yet or a house rule has changed the field's type."""
    start, value = board.scenario.fields[field].start, piece.marks.get(field)
    return value if type(value) is type(start) else _given(board, piece).get(field, start)


def seat_card(board: CampaignBoard, seat: str) -> Piece:
    """The piece that carries a seat's fields. It is placed when it is first written on."""
    found = board.find(seat) or board.state.removed.get(seat)
    return found or Piece(id=seat, name=board.name(seat), group=SEAT_CARD, side=seat)


def write(t: CampaignTable, piece: Piece, field: str, value: object, text: str = "") -> None:
    if not (t.find(piece.id) or piece.id in t.state.removed):
        t.place(piece)
    t.mark(piece, field, value, f"The campaign {text}" if text and piece.id == GAME else text)


def seen_by(board: CampaignBoard, piece: Piece, field: str) -> Audience:
    own = board.scenario.secrecy_screen.of_mark(board.state, piece, field, None)
    return both(board.state.hidden.get(piece.id), own)


def field_change(board: CampaignBoard, piece: Piece, field: str, by: int) -> int:
    """How much of a change a piece's field can take. One that is past a limit goes no further."""
    column = columns(board, piece).get(field)
    if not (column and column.is_number) or (column.roll and field not in piece.marks):
        return 0
    before: int = stored(board, piece, field)
    lowest, highest = sorted((0, by))
    return max(lowest, min(column.within_limits(before + by) - before, highest))


def add_to_field(t: CampaignTable, piece: Piece, field: str, by: int, why: str) -> None:
    name, change = t.scenario.fields[field].name, field_change(t, piece, field, by)
    now = stored(t, piece, field) + change
    if change:
        write(t, piece, field, now, f"has {name} {change:+} ({why}), now {now}")
    elif by:
        way = "higher" if by > 0 else "lower"
        with t.run.hidden_from_all_but(seen_by(t, piece, field)):
            t.note(f"{piece.name} stays at {name} {now}, which can go no {way}.")


def carriers(board: CampaignBoard, lane: str) -> list[Piece]:
    """The pieces whose fields a lane fills in. Those of no seat are left to the whole game's."""
    groups = {group for each in board.scenario.fields.values() for group in each.groups}
    if lane != GAME:
        has_card = SEAT_CARD in groups and lane in listed_seats(board)
        return [*members(board, lane), *([seat_card(board, lane)] if has_card else [])]
    strays = [piece for piece in members(board) if piece.side not in board.state.seats]
    others = (board.pieces(group) for group in (HOLDING, BATTLE, ARMY) if group in groups)
    return [*strays, *chain(*others), board.game]


def first_blank(board: CampaignBoard, pieces: Iterable[Piece]) -> tuple[Piece, str] | None:
    """A field that is yet to be rolled for, or that a house rule has brought in."""
    for piece in pieces:
        for id, column in board.scenario.fields.items():
            if id not in piece.marks and column.is_for(piece.group, piece.kind):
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
    if any(it.is_for(SEAT_CARD) for _, it in fields):
        blank |= {s for s in listed_seats(board) if first_blank(board, [seat_card(board, s)])}
    return [s for s in board.seats if s in blank or counted[s] != board.balance(s, FIGURES.name)]


@rule("campaign.fields")
def fill_in(t: CampaignTable, piece: Piece, field: str) -> None:
    column = t.scenario.fields[field]
    given = _given(t, piece)
    value = given.get(field, column.start)
    if column.roll and field not in given:
        seat = UMPIRE if piece.group in (HOLDING, BATTLE) else None
        with t.run.shown_to(seen_by(t, piece, field)):
            rolled = notation.roll(t, column.roll, piece, f"rolls for {column.name}", seat=seat)
        value = column.within_limits(rolled)
    write(t, piece, field, value)
