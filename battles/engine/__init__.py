"""The engine. These are the names that a ruleset is written with."""

from battles.engine.board import Board
from battles.engine.bots import Whim
from battles.engine.checks import check_known
from battles.engine.decoding import mistake
from battles.engine.dice import D3, D6, D8, D10, D12, Dice, Roll, chance_of, percent
from battles.engine.errors import suggestion
from battles.engine.geometry import (
    COMPASS,
    Point,
    bearing,
    distance,
    path_length,
    step,
    toward,
)
from battles.engine.inputs import Choose, Input
from battles.engine.lengths import CM, INCH, Length
from battles.engine.pieces import Piece
from battles.engine.prompts import Choice, Limit, Offer, Prompt, among, between, choice, offer, rows
from battles.engine.reports import BattleReport, Fate, Force, Muster, Troop
from battles.engine.ruleset import Ruleset
from battles.engine.scenario import Scenario
from battles.engine.shapes import (
    Box,
    Circle,
    Line,
    Polygon,
    Shape,
    contains,
    gap,
    nearest_point,
    overlaps,
    track,
)
from battles.engine.table import Table, rule
from battles.engine.words import (
    UMPIRE,
    Amount,
    Count,
    Id,
    Json,
    Name,
    Positive,
    Text,
    listed,
    plural,
)

__all__ = [
    "CM",
    "COMPASS",
    "D3",
    "D6",
    "D8",
    "D10",
    "D12",
    "INCH",
    "UMPIRE",
    "Amount",
    "BattleReport",
    "Board",
    "Box",
    "Choice",
    "Choose",
    "Circle",
    "Count",
    "Dice",
    "Fate",
    "Force",
    "Id",
    "Input",
    "Json",
    "Length",
    "Limit",
    "Line",
    "Muster",
    "Name",
    "Offer",
    "Piece",
    "Point",
    "Polygon",
    "Positive",
    "Prompt",
    "Roll",
    "Ruleset",
    "Scenario",
    "Shape",
    "Table",
    "Text",
    "Troop",
    "Whim",
    "among",
    "bearing",
    "between",
    "chance_of",
    "check_known",
    "choice",
    "contains",
    "distance",
    "gap",
    "listed",
    "mistake",
    "nearest_point",
    "offer",
    "overlaps",
    "path_length",
    "percent",
    "plural",
    "rows",
    "rule",
    "step",
    "suggestion",
    "toward",
    "track",
]
