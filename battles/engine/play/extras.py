"""What only hongo's own campaigns give the engine. None of this is public."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic

from battles.engine.log.pieces import Piece
from battles.engine.play.atlas import Atlas
from battles.engine.play.board import Board, S
from battles.engine.schema.types import Json
from battles.engine.story.values import Path
from battles.engine.story.workings import Working


@dataclass(frozen=True, kw_only=True)
class Extras(Generic[S]):
    # A new game's data, before its keys are sorted. This copies any order that must be kept.
    with_written_order: Callable[[Json], Json] = lambda data: data
    # The keys of the scenario's entries whose coming up its rules note, for a simulation.
    entries: Callable[[S], Iterable[str]] = lambda scenario: ()
    # Whether a game has one of the ruleset's sheets, where that depends on its scenario.
    has_sheet: Callable[[S, str], bool] = lambda scenario, name: True
    # Its map, if it has one, as the board's reader knows it.
    atlas: Callable[[Board[S]], Atlas | None] = lambda board: None
    # The name of the stage that it is in, to show beside its turn.
    stage: Callable[[Board[S]], str] = lambda board: ""
    # Whether a fit piece is kept from the table, and so from the printed sheets.
    sits_out: Callable[[Board[S], Piece], bool] = lambda board, piece: False
    # Warnings for the umpire alone, such as a formula that has failed.
    umpires_alerts: Callable[[Board[S]], Iterable[str]] = lambda board: ()
    # The values that are worked out and not stored, each with a way to explain it.
    workings: Callable[[Board[S]], Mapping[Path, Callable[[], Working]]] = lambda board: {}
