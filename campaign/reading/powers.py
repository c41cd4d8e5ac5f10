"""The umpire's powers as forms. They offer only the pieces and the values that can be changed."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from battles.engine.kit.musters import BATTLE
from battles.engine.log.inputs import Input
from battles.engine.log.pieces import GAME, Piece
from battles.engine.log.prompts import Choice, Limit, Offer, among, choice, offer
from battles.engine.log.state import State
from battles.engine.play.forms import Field, Form, field_for, form_of
from battles.engine.play.ruleset import AnyRuleset, labels_of
from battles.engine.schema.lengths import write_length
from battles.engine.schema.types import UMPIRE, Amount, Name, Positive
from battles.engine.schema.wording import capital, spoken
from battles.engine.story.values import IN_PLAY, PIECE_FIELDS, POINTS, Path, sides
from battles.engine.umpire import inputs as u
from battles.engine.umpire.correctable import Correctable, has_a_front
from battles.engine.umpire.parsing import takes
from battles.engine.umpire.powers import MARKER

_Count = Annotated[int, Meta(ge=0), u.SIGNED]


class Value(Struct, frozen=True):
    """A value that can be corrected. `owner` and `field.label` are its name in words."""

    name: str
    owner: str
    value: Any
    field: Field


def power_forms(ruleset: AnyRuleset, state: State) -> list[Form]:
    board = ruleset.board(state)
    known = Correctable(ruleset, board)
    pieces = [piece for piece in _handled(known) if piece.id != GAME]

    def able(name: str, *, in_play: bool = True) -> list[Piece]:
        there = (piece for piece in pieces if (piece.id in state.pieces) == in_play)
        return [piece for piece in there if not known.why_not(piece, name)]

    seats = {seat: capital(state.name(seat)) for seat in state.seats}
    every_side = among({side: capital(state.name(side)) for side in sides(state)})
    kinds = [_to_add(known, spare) for spare in (*ruleset.spares(board), MARKER)]
    gone = [piece for piece in able(IN_PLAY, in_play=False) if piece.side]
    kinds = [each for each in kinds if each.value not in state.removed]
    kinds += [_to_bring_back(piece) for piece in gone if not known.why_not_back(piece)]
    marked = [piece for piece in able("name") if piece.group != BATTLE]
    named = {GAME: "The game", **seats, **{piece.id: piece.name for piece in able("name")}}
    nowhere = {} if board.scenario.table else dict.fromkeys(("at", "shape"), among([]))
    offers: dict[type[Input], Offer] = {
        u.PlacePiece: offer(
            u.PlacePiece, "Add a piece", barred="", kind=among(kinds), side=every_side, **nowhere
        ),
        u.MovePiece: offer(u.MovePiece, "Move a piece", piece=among(map(_to_move, able("at")))),
        u.MarkPiece: offer(u.MarkPiece, "Mark a piece", piece=among(marked)),
        u.RemovePiece: offer(u.RemovePiece, "Remove a piece", piece=among(able(IN_PLAY))),
        u.Note: offer(u.Note, "Add a note"),
        u.Editorial: offer(u.Editorial, "Write an editorial"),
        u.FreeRoll: offer(u.FreeRoll, "Roll dice", seen_by=among(seats | {UMPIRE: "The umpire"})),
        u.Rename: offer(u.Rename, "Rename", id=among(named)),
        u.SetDice: offer(
            u.SetDice, "Real or seeded dice", seat=among(seats | {UMPIRE: "The umpire"})
        ),
        u.EndGame: offer(u.EndGame, "End the game", winners=every_side),
    }
    if not board.scenario.table:
        del offers[u.MovePiece]
    if ruleset.kind != "campaign":
        del offers[u.Editorial]
    own = (each for menu in ruleset.powers if not state.over for each in menu(board, UMPIRE))
    common = (form_of(kind, each) for kind, each in offers.items() if takes(ruleset, kind))
    forms = [_with_mark_as_words(form) for form in common]
    return [*forms, *(form_of(ruleset.input_types[each.type], each) for each in own)]


def _with_mark_as_words(form: Form) -> Form:
    """The page makes a mark's id from whatever words are typed."""
    fields = [replace(f, takes_id=True) if f.name == "mark" else f for f in form.fields]
    return replace(form, fields=fields)


def _handled(known: Correctable) -> list[Piece]:
    """A piece that has a stand-in is there as that."""
    board = known.board
    return [p for p in (board.game, *board.ever()) if known.ruleset.stand_in(board, p) is p]


def _to_add(known: Correctable, spare: Piece) -> Choice:
    allowed = {side: capital(known.board.name(side)) for side in known.sides_for(spare) if side}
    default = spare.side or (None if "" in known.sides_for(spare) else next(iter(allowed), None))
    name = "Plain marker" if spare is MARKER else spare.name
    return Choice(spare.id, name, fields={"side": among(allowed, default=default)})


def _to_bring_back(piece: Piece) -> Choice:
    as_it_was = dict.fromkeys(("side", "shape"), among([]))
    return Choice(piece.id, f"Bring back {piece.name}", fields=as_it_was)


def _to_move(piece: Piece) -> Choice:
    turns = {} if has_a_front(piece) else {"facing": among([])}
    return choice(piece, "", to=Limit(piece=piece.id), **turns)


def correctable(ruleset: AnyRuleset, state: State) -> list[Value]:
    """Every value that can be corrected, with those that a piece has yet to be given."""
    known = Correctable(ruleset, ruleset.board(state))
    pieces = {piece.id: piece for piece in _handled(known)}
    labels = labels_of(ruleset, state)
    found: dict[str, Value] = {}
    for owner in dict.fromkeys([GAME, *state.counts, *sides(state), *pieces]):
        piece = pieces.get(owner)
        words = "The game" if owner == GAME else capital(state.name(owner))
        own = [*_beside_marks(known, owner), *(_values_of(known, piece) if piece else ())]
        for name, value, kind, limit in own:
            field = field_for(spoken(name).replace(".", " from "), kind, limit)
            stem, _, seat = name.partition(".")
            if name in labels:
                field = replace(field, label=capital(labels[name]))
            elif seat in state.seats:
                field = replace(field, label=f"{capital(spoken(stem))} for {state.name(seat)}")
            if field.kind == "length" and value is not None:
                value = write_length(value, state.unit)
            path = str(Path(owner, name))
            found.setdefault(path, Value(path, words, value, field))
    return list(found.values())


_Typed = tuple[str, Any, Any, Limit | None]


def _beside_marks(known: Correctable, owner: str) -> Iterator[_Typed]:
    board = known.board
    if owner == GAME and (board.round or not known.own):
        yield "turn", board.round, Positive, None
    if owner in board.seats:
        yield "name", board.name(owner), Name, None
    for name, stock in known.counts(owner).items():
        if not stock.instead:
            yield name, board.balance(owner, name), _Count, Limit(most=stock.most)
    if owner in (*board.seats, *board.state.scores) and not known.why_no_points(owner):
        yield POINTS, board.points(owner), Amount, None


def _values_of(known: Correctable, piece: Piece) -> Iterator[_Typed]:
    board = known.board
    for name in known.settable_names(piece):
        ids = known.choices(piece, name)
        limit = None if ids is None else among({id: capital(board.name(id)) for id in ids})
        if name == IN_PLAY:
            yield name, piece.id in board.state.pieces, bool, None
        elif name in PIECE_FIELDS:
            value = getattr(piece, name)
            if ids not in ([], [value]) and (known.own or value):
                yield name, None if value == "" else value, known.type_of(piece, name), limit
        elif name in piece.marks:
            if known.own or not name.startswith("_"):
                yield name, piece.marks[name], known.type_of(piece, name), limit
        elif known.own and ids != []:
            kind = known.type_of(piece, name)
            # A mark that may hold anything is for `mark-piece` to start.
            if field_for(name, kind).kind != "any":
                yield name, None, kind, limit
