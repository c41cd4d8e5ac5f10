"""What rulesets share in taking a roster: matching its words to theirs, and writing a muster."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from battles.engine.board import Board
from battles.engine.errors import Malformed, suggestion
from battles.engine.pieces import Piece
from battles.engine.reports import Force, Troop
from battles.engine.rosters import Model, RosterUnit
from battles.engine.words import Json, listed

FIGHTERS = ("unit", "leader")

_PLURALS = (("men", "man"), ("ies", "y"), ("ves", "f"), ("oes", "o"), ("ss", "ss"), ("s", ""))


def _ascii_words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text.casefold())
    return re.findall("[a-z0-9]+", re.sub("[\u0300-\u036f'\u2019]", "", plain))


def stems(text: str) -> list[str]:
    """A name's words, without their case, accents or plurals."""
    return [_singular(word.replace("armor", "armour")) for word in _ascii_words(text)]


def _singular(word: str) -> str:
    return next((word.removesuffix(s) + one for s, one in _PLURALS if word.endswith(s)), word)


def match(text: str, known: Mapping[str, str], *, within: bool = False) -> str | None:
    """The id in `known` that has this name or id. `within` also finds one among more words."""
    words = stems(text)
    names = [(id, stems(name)) for id in known for name in (id, known[id])]
    if same := [id for id, name in names if name and "".join(name) == "".join(words)]:
        return same[0]
    inside = [(len(name), id) for id, name in names if within and name and set(name) <= set(words)]
    longest = {id for size, id in inside if size == max(inside)[0]}
    return longest.pop() if len(longest) == 1 else None


def kind_of(entry: RosterUnit | Model, known: Mapping[str, str]) -> str | None:
    """What the list calls it counts for more than what the player does."""
    tries = ((text, within) for text in (entry.kind, entry.name) for within in (False, True))
    return next((id for text, within in tries if (id := match(text, known, within=within))), None)


def misfit(entry: RosterUnit | Model, known: Iterable[str], more: str = "") -> Malformed:
    kinds = list(known)
    hint = suggestion(entry.kind, kinds) or f" Choose from: {', '.join(kinds)}."
    return Malformed(f"{entry.name} does not fit: there is no kind {entry.kind!r}.{hint}{more}")


def kept_as_text(name: str, items: list[str]) -> list[str]:
    if not items:
        return []
    return [f"{name}: the rules do not know {listed(list(dict.fromkeys(items)))}; kept as text."]


def gear_of(unit: RosterUnit) -> list[str]:
    return list(dict.fromkeys(item for model in unit.models for item in model.gear))


class Ids:
    """Makes ids from names. They start with the seat, so that no two rosters clash."""

    def __init__(self, seat: str, taken: Iterable[str] = ()) -> None:
        self.seat, self.taken = seat, set(taken)

    def new(self, name: str) -> str:
        stem = "-".join([self.seat[:20], *(_ascii_words(name) or ["unit"])])[:44].rstrip("-")
        id, number = stem, 1
        while id in self.taken:
            number += 1
            id = f"{stem}-{number}"
        self.taken.add(id)
        return id


def ids_for(board: Board[Any], seat: str) -> Ids:
    others = [piece.id for piece in board.state.pieces.values() if piece.side != seat]
    return Ids(seat, [*others, *board.seats])


def mustered(board: Board[Any], seat: str, troops: list[Troop]) -> Json:
    """The scenario's `muster`, with one seat's troops replaced and the others' as they stand."""
    muster = board.scenario.muster
    forces = {force.seat: force for force in muster.forces} if muster else {}
    for other in board.seats:
        standing = [_troop(p) for p in board.state.pieces.values() if _fights_for(p, other)]
        forces.setdefault(other, Force(seat=other, name=board.name(other), troops=standing))
    forces[seat] = Force(seat=seat, name=forces[seat].name, troops=troops)
    whole = {"forces": list(forces.values()), "conditions": muster.conditions if muster else {}}
    return {"muster": msgspec.to_builtins(whole)}


def _fights_for(piece: Piece, seat: str) -> bool:
    return piece.side == seat and piece.group in FIGHTERS


def _troop(piece: Piece) -> Troop:
    return Troop(
        id=piece.id,
        name=piece.name,
        kind=piece.kind,
        of=piece.id,
        figures=piece.number("figures", 1),
        leader=piece.group == "leader",
    )
