"""A fork's opening position: a state taken from one game, and laid out by events in another."""

from typing import Any

import msgspec
from msgspec.structs import replace

from battles.engine.log.pieces import GAME, Piece
from battles.engine.log.state import State
from battles.engine.play.table import Table, rule
from battles.engine.schema.decoding import as_stored
from battles.engine.schema.errors import Malformed
from battles.engine.schema.types import Json


def position_of(state: State) -> Json:
    """Order matters to the rules and tables lose it, so seats and pieces are lists."""
    kept = State(
        round=state.round,
        phase=state.phase,
        active=state.active,
        pieces={},
        counts=state.counts,
        scores=state.scores,
        hidden=state.hidden,
        lapsing=state.lapsing,
    )
    pieces, removed = list(state.pieces.values()), list(state.removed.values())
    position = _Position(kept, list(state.seats.items()), pieces, removed)
    plain: Json = as_stored(msgspec.to_builtins(position))
    return plain


class _Position(msgspec.Struct):
    state: State
    seats: list[tuple[str, str]]
    pieces: list[Piece]
    removed: list[Piece]


@rule("umpire.fork")
def lay_out(t: Table[Any], plain: Json) -> None:
    try:
        position = msgspec.convert(plain, _Position)
    except msgspec.ValidationError as error:
        raise Malformed(f"The fork's position cannot be read: {error}.") from None
    old = position.state
    for seat, name in position.seats:
        t.add_seat(seat, name)
    t.begin(old.phase, old.active, round=old.round)
    for piece in position.removed:
        t.remove(_lay(t, old, piece))
    for piece in position.pieces:
        _lay(t, old, piece)
    for holder, counts in old.counts.items():
        for resource, balance in counts.items():
            with t.run.shown_to(old.hidden.get(f"{holder}.{resource}")):
                t.count(holder, resource, balance, "carried over")
    for side, points in old.scores.items():
        t.score(side, points, "carried over")


def _lay(t: Table[Any], old: State, piece: Piece) -> Piece:
    # The parent's battles stay the parent's.
    marks = {mark: value for mark, value in piece.marks.items() if mark != "_number"}
    paths = {mark: f"{piece.id}.{mark}" for mark in marks}
    apart = [
        m for m in marks if piece.id == GAME or paths[m] in old.hidden or paths[m] in old.lapsing
    ]
    if piece.id != GAME:
        with t.run.shown_to(old.hidden.get(piece.id)):
            t.place(replace(piece, marks={m: v for m, v in marks.items() if m not in apart}))
    for mark in apart:
        with t.run.shown_to(old.hidden.get(paths[mark])):
            t.mark(piece, mark, marks[mark], lasts=old.lapsing.get(paths[mark]))
    return piece
