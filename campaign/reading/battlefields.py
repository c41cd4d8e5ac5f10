"""What a club needs to fight a campaign's battle on a real table: its ground, lists and rules."""

from collections.abc import Iterable
from typing import NamedTuple

from battles.engine.geometry.points import Point
from battles.engine.geometry.shapes import Box, Circle, Line, Outline, Polygon
from battles.engine.log.pieces import Piece
from battles.engine.log.state import State
from battles.engine.play.catalogue import RuleText
from battles.engine.play.looks import COMMON_LOOKS
from battles.engine.schema.lengths import show_length, show_point
from battles.engine.schema.types import Json
from battles.engine.schema.wording import capital, spoken
from campaign import registry
from campaign.reading.layouts import as_laid_out
from campaign.reading.sight import Sight


class Landmark(NamedTuple):
    name: str
    group: str
    look: str
    at: Point
    outline: Outline
    where: str


class Battlefield(NamedTuple):
    about: str
    corner: Point | None
    size: str
    landmarks: list[Landmark]
    sheets: dict[str, list[Json]]
    rules: list[RuleText]


def battlefield(sight: Sight, battle: Piece, side: str) -> Battlefield | None:
    """It has the sheets of the battle's own ruleset, less the enemy's rows.

    A row with a `rule` calls for that rule's text. So does a condition that a rule is named after,
    even where the battle has no layout.
    """
    state = as_laid_out(sight, battle, side)
    sheets = _sheets(state, side)
    cited = [row["rule"] for rows in sheets.values() for row in rows if "rule" in row]
    rules = _rules(cited, battle.items("conditions"))
    ruleset = registry.ruleset_of(state) if state.seats else None
    looks = ruleset.looks if ruleset else COMMON_LOOKS
    landmarks = [
        Landmark(capital(p.name), p.group, looks.get(p.kind, ""), p.at, p.outline, _where(state, p))
        for p in state.pieces.values()
        if p.at and p.side in ("", side) and not p.text("with")
    ]
    if not (landmarks or rules):
        return None
    lists = {name: [row for row in rows if "rule" not in row] for name, rows in sheets.items()}
    if not (landmarks and ruleset):
        return Battlefield("", None, "", [], lists, rules)
    scenario = ruleset.scenario_of(state)
    size = _measured(state, *scenario.corner)
    return Battlefield(scenario.about, scenario.corner, size, landmarks, lists, rules)


def _sheets(state: State, side: str) -> dict[str, list[Json]]:
    if not state.seats or (ruleset := registry.ruleset_of(state)) is None:
        return {}
    board, own = ruleset.board(state), (side, capital(state.name(side)))
    return {
        name: [row for row in rows(board) if row.get("side", side) in own]
        for name, rows in ruleset.sheets.items()
    }


def _rules(cited: Iterable[str], conditions: Iterable[str]) -> list[RuleText]:
    known = {rule.id: rule for rule in registry.rules()}
    named = [id for each in conditions for id in known if id.partition(".")[2] == each]
    return [known[id] for id in dict.fromkeys([*named, *cited]) if id in known]


def _measured(state: State, *lengths: int) -> str:
    return " by ".join(show_length(length, state.unit) for length in lengths)


def _where(state: State, piece: Piece) -> str:
    at = f"at {show_point(piece.place, state.unit)}"
    if piece.group != "terrain":
        return at
    match piece.shape:
        case Circle(across):
            size = f"{_measured(state, across)} across, "
        case Box(width, depth):
            size = f"{_measured(state, width, depth)}, "
        case Polygon(points) | Line(points):
            spans = (max(axis) - min(axis) for axis in zip(*points, strict=True))
            size = f"about {_measured(state, *filter(None, spans))}, "
        case _:
            size = ""
    return f"({spoken(piece.kind)}) {size}{at}"
