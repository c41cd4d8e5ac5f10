"""What the umpire may set in an open campaign."""

from typing import Annotated, Any

from msgspec import Meta

from battles.engine import GAME, Amount, Corrections, Count, Mark, Piece, Pieces, Settable, Text
from battles.engine.play.settable import ANY_PIECE, Values, has_no_figures, of_group, seats
from campaign.kit import figures
from campaign.kit.corrections import BATTLE_VALUES, briefings
from campaign.kit.marks import FATE, FIGURES, GEAR
from campaign.rules.open_campaign.file.amounts import Items
from campaign.rules.open_campaign.file.scenario import (
    CampaignBoard,
    CampaignTable,
    Column,
    OpenCampaign,
)
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.marching import corrections as on_the_map
from campaign.rules.open_campaign.marks import OTHER_GEAR, PROFILE, SIZE
from campaign.rules.open_campaign.rounds.stores import STORES

UNIT = of_group("a unit", "unit")
MEMBER = of_group("a unit or a leader", "unit", "leader")
# A unit has a fate only once an effect has given it one.
FATED = Pieces(
    "a leader", lambda _, it: it.group == "leader" or (it.group == "unit" and FATE in it)
)


def _fields(board: CampaignBoard) -> Values:
    found: dict[Mark[Any] | str, Settable | str] = {**briefings(board), **on_the_map.values(board)}
    for id, column in board.scenario.shown_fields.items():
        if column.formula:
            found[id] = (
                "it is worked out by its formula. Correct what that reads, or make a house rule"
            )
            continue
        on = _having(column)
        found[id] = Settable(on, kind=_type_of(column), needed=True)
        if column.is_number:
            found[f"{id}.{{}}"] = Settable(on, kind=Amount)
    for id, status in board.scenario.statuses.items():
        found[id] = Settable(MEMBER, kind=Count if status.lasts else bool)
    return found


def _having(column: Column) -> Pieces:
    having = Pieces(f"the {column.of}", lambda _, piece: column.is_on(piece.group, piece.kind))
    return MEMBER if column.of == "all" else having


def _type_of(column: Column) -> Any:
    if isinstance(column.start, list):
        return Items
    if not column.is_number:
        return bool if isinstance(column.start, bool) else Text
    return Amount if column.limit is None else Annotated[int, Meta(ge=-999_999, le=column.limit)]


def _kinds(board: CampaignBoard, piece: Piece) -> list[str]:
    kinds = board.scenario.kinds.items()
    return [*(id for id, it in kinds if it.leader == (piece.group == "leader")), piece.group]


def _over_size(board: CampaignBoard, unit: Piece) -> str:
    why = f"{unit.name} is {unit[SIZE]} at full size. For more, correct {unit.id}.size as well."
    return why if figures(unit) > unit[SIZE] else ""


def _is_empty(board: CampaignBoard, piece: Piece) -> str:
    return has_no_figures(board, piece) or on_the_map.has_nobody(board, piece)


def _disband_if_empty(t: CampaignTable, was: Piece) -> None:
    if t.find(was.id) and not figures(t.now(was)):
        FORCES.leave(t, was, "is struck off the roster", "corrected")


CORRECTIONS = Corrections[OpenCampaign](
    values={
        **BATTLE_VALUES,
        "kind": Settable(MEMBER, among=_kinds),
        "side": Settable(MEMBER, among=seats, needed=True),
        "in_play": Settable(ANY_PIECE, check=_is_empty, out_of_play=True),
        FIGURES: Settable(
            UNIT, check=_over_size, then=_disband_if_empty, needed=True, out_of_play=True
        ),
        SIZE: Settable(UNIT, check=_over_size, needed=True),
        FATE: Settable(FATED, needed=True),
        GEAR: Settable(MEMBER, among=lambda board, _: board.scenario.things),
        OTHER_GEAR: Settable(MEMBER),
        PROFILE: Settable(MEMBER),
    },
    named=_fields,
    counts=STORES.stocks,
    open_marks=of_group("a unit, a leader or the campaign", "unit", "leader", GAME),
)
