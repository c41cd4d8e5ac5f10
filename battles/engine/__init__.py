"""The engine. These names are public: a plug-in is written with them, and none will be removed."""

from battles.engine.board import Board
from battles.engine.bots import Whim, ways_toward
from battles.engine.checks import if_unknown
from battles.engine.decks import card_kind, copies, deal
from battles.engine.decoding import mistake
from battles.engine.dice import D3, D6, D8, D10, D12, Dice, Roll, chance_of, percent
from battles.engine.errors import Malformed, suggestion
from battles.engine.geometry import Point, bearing, distance, path_length, step, toward
from battles.engine.inputs import Choose, Input
from battles.engine.lengths import CM, INCH, Length
from battles.engine.lines import Area, areas, between_them, first_met, move_cost, nearest
from battles.engine.musters import BATTLE, awaited, send_to_table, take_report
from battles.engine.pieces import Piece
from battles.engine.prompts import Choice, Limit, Offer, Prompt, among, between, choice, offer, rows
from battles.engine.reporting import fates_of, losses_of, troops_of
from battles.engine.reports import BattleReport, Fate, Force, Muster, Troop
from battles.engine.rosters import Enlisted, Roster
from battles.engine.ruleset import Ruleset
from battles.engine.scenario import Scenario
from battles.engine.shapes import Box, Circle, Line, Polygon, Shape, contains, gap, overlaps
from battles.engine.table import Table, rule
from battles.engine.terrain import Feature, lay_feature
from battles.engine.turns import after, roll_off
from battles.engine.words import (
    UMPIRE,
    Amount,
    Count,
    Id,
    Json,
    Name,
    Positive,
    Text,
    capital,
    listed,
    plural,
    spoken,
)
from battles.engine.zones import Zone

__all__ = [
    "BATTLE",
    "CM",
    "D3",
    "D6",
    "D8",
    "D10",
    "D12",
    "INCH",
    "UMPIRE",
    "Amount",
    "Area",
    "BattleReport",
    "Board",
    "Box",
    "Choice",
    "Choose",
    "Circle",
    "Count",
    "Dice",
    "Enlisted",
    "Fate",
    "Feature",
    "Force",
    "Id",
    "Input",
    "Json",
    "Length",
    "Limit",
    "Line",
    "Malformed",
    "Muster",
    "Name",
    "Offer",
    "Piece",
    "Point",
    "Polygon",
    "Positive",
    "Prompt",
    "Roll",
    "Roster",
    "Ruleset",
    "Scenario",
    "Shape",
    "Table",
    "Text",
    "Troop",
    "Whim",
    "Zone",
    "after",
    "among",
    "areas",
    "awaited",
    "bearing",
    "between",
    "between_them",
    "capital",
    "card_kind",
    "chance_of",
    "choice",
    "contains",
    "copies",
    "deal",
    "distance",
    "fates_of",
    "first_met",
    "gap",
    "if_unknown",
    "lay_feature",
    "listed",
    "losses_of",
    "mistake",
    "move_cost",
    "nearest",
    "offer",
    "overlaps",
    "path_length",
    "percent",
    "plural",
    "roll_off",
    "rows",
    "rule",
    "send_to_table",
    "spoken",
    "step",
    "suggestion",
    "take_report",
    "toward",
    "troops_of",
    "ways_toward",
]
