"""Every value in a game by name, such as `expedition.food` or `ali.fate`.

Corrections, an amendment's preview and "why?" all use these names.
"""

import re
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from battles.engine.geometry.points import Point
from battles.engine.log.pieces import GAME
from battles.engine.log.state import State
from battles.engine.schema.errors import NotFound, suggestion
from battles.engine.schema.lengths import show_point
from battles.engine.schema.wording import capital, listed, spoken
from battles.engine.story.labels import NO_LABELS, Labels, called, named

IN_PLAY = "in_play"
POINTS = "points"
PIECE_FIELDS = ("name", "kind", "side", "holder", "at", "facing")
_DASHED_ID = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)+")


class Path(NamedTuple):
    owner: str
    name: str

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}"


def values(state: State) -> dict[Path, Any]:
    found: dict[Path, Any] = {
        Path(GAME, "turn"): state.round,
        Path(GAME, "phase"): state.phase,
        Path(GAME, "winners"): state.winners,
    }
    for holder, counts in state.counts.items():
        found |= {Path(holder, resource): n for resource, n in counts.items()}
    for side in {**state.seats, **state.scores}:
        found.setdefault(Path(side, POINTS), state.scores.get(side, 0))
    for piece in (*state.pieces.values(), *state.removed.values()):
        if piece.id != GAME:
            found[Path(piece.id, IN_PLAY)] = piece.id in state.pieces
            found |= {Path(piece.id, name): getattr(piece, name) for name in PIECE_FIELDS}
        found |= {Path(piece.id, mark): value for mark, value in piece.marks.items()}
    return found


def locate(state: State, name: str, *, existing: bool = False, also: Collection[Path] = ()) -> Path:
    """The value that a name means. The owner may be left out where only one has such a value.

    `also` are values that the state does not hold.
    """
    owner, _, rest = name.partition(".")
    owners = {*state.pieces, *state.removed, *state.counts, *state.scores, *sides(state)}
    owner = real_spelling(owner, owners | {path.owner for path in also})
    if rest and owner in owners and not existing:
        return Path(owner, rest)
    known = values(state) | dict.fromkeys(also)
    own = (path.name for path in known if path.owner == owner)
    if (whole := Path(owner, real_spelling(rest, own))) in known:
        return whole
    spelt = real_spelling(name, (path.name for path in known))
    fits = [path for path in known if path.name == spelt]
    if len(fits) == 1:
        return fits[0]
    if fits:
        some = listed([str(path) for path in fits[:6]], "or")
        raise NotFound(f"Several things have a {name!r}. Say which, as in {some}.")
    names = sorted({str(path) for path in known} | {path.name for path in known})
    raise NotFound(f"Nothing in this game is called {name!r}.{suggestion(name, names)}")


def real_spelling(name: str, known: Iterable[str]) -> str:
    """The known name that is written the same, but for capitals, dashes and underscores."""
    names = sorted(known)
    alike = (each for each in names if _plain(each) == _plain(name))
    return name if name in names else next(alike, name)


def _plain(name: str) -> str:
    return name[:1].lower() + spoken(name[1:].lower())


def sides(state: State) -> list[str]:
    """The seats, and then any other side that has had a piece."""
    others = (piece.side for piece in (*state.pieces.values(), *state.removed.values()))
    return [side for side in dict.fromkeys((*state.seats, *others)) if side]


def mark_in_words(name: str, labels: Labels = NO_LABELS) -> str:
    """A modifier is named with its reason, as in "discipline from hunger"."""
    mark, *reasons = name.split(".")
    return labels.get(name) or " from ".join([called(labels, mark), *map(spoken, reasons)])


def label(state: State, path: Path, labels: Labels = NO_LABELS) -> str:
    name = mark_in_words(path.name, labels)
    return capital(name if path.owner == GAME else f"{state.name(path.owner)}: {name}")


def shown(state: State, value: object, labels: Labels = NO_LABELS) -> str:
    """A value in words."""
    if value is None or value in ("", [], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Point):
        return show_point(value, state.unit)
    if isinstance(value, list):
        return ", ".join(shown(state, item, labels) for item in value)
    if isinstance(value, dict):
        return ", ".join(
            f"{labels.get(key) or state.name(key)} {shown(state, item, labels)}"
            for key, item in value.items()
        )
    if not isinstance(value, str):
        return str(value)
    if value in state.seats or state.has_had(value):
        return state.name(value)
    return labels.get(value) or (named(state, value) if _DASHED_ID.fullmatch(value) else value)
