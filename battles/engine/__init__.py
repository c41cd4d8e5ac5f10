"""The engine. These names are public: a plug-in is written with them, and none will be removed."""

from battles.engine.geometry.lines import Area, areas, between_them, first_met, move_cost, nearest
from battles.engine.geometry.points import Point, bearing, distance, path_length, step, toward
from battles.engine.geometry.shapes import (
    Box,
    Circle,
    Line,
    Polygon,
    Shape,
    contains,
    gap,
    overlaps,
)
from battles.engine.geometry.zones import Zone
from battles.engine.kit.decks import card_kind, copies, deal
from battles.engine.kit.musters import BATTLE, awaited, send_to_table, take_report
from battles.engine.kit.terrain import Feature, lay_feature
from battles.engine.kit.troops import fates_of, losses_of, troops_of
from battles.engine.kit.turns import after, roll_off
from battles.engine.kit.validation import if_unknown
from battles.engine.kit.ways import ways_toward
from battles.engine.log import events
from battles.engine.log.dice import D3, D6, D8, D10, D12, Dice, Roll, chance_of, percent
from battles.engine.log.inputs import Choose, Input
from battles.engine.log.marks import Mark, marks_in
from battles.engine.log.pieces import GAME, Piece
from battles.engine.log.prompts import (
    Choice,
    Limit,
    Offer,
    Prompt,
    among,
    between,
    choice,
    offer,
    rows,
)
from battles.engine.play.agenda import Agenda, Task
from battles.engine.play.board import Board
from battles.engine.play.keys import KeyNote, Needed, Partial, Settled, Unread
from battles.engine.play.looks import Look
from battles.engine.play.menus import Menu, menu
from battles.engine.play.reports import BattleReport, Fate, Force, Muster, Troop
from battles.engine.play.rosters import Enlisted, Roster
from battles.engine.play.ruleset import Ruleset
from battles.engine.play.scenario import ForceCost, Scenario
from battles.engine.play.settable import Corrections, Pieces, Settable, Stock
from battles.engine.play.table import Table, rule
from battles.engine.play.whim import Whim
from battles.engine.schema.decoding import mistake
from battles.engine.schema.errors import Malformed, suggestion
from battles.engine.schema.lengths import CM, INCH, Length
from battles.engine.schema.steps import count_steps
from battles.engine.schema.types import UMPIRE, Amount, Count, Id, Json, Name, Positive, Text
from battles.engine.schema.wording import capital, listed, plural, spoken
from battles.engine.story.tidings import Tiding

__all__ = [
    "BATTLE",
    "CM",
    "D3",
    "D6",
    "D8",
    "D10",
    "D12",
    "GAME",
    "INCH",
    "UMPIRE",
    "Agenda",
    "Amount",
    "Area",
    "BattleReport",
    "Board",
    "Box",
    "Choice",
    "Choose",
    "Circle",
    "Corrections",
    "Count",
    "Dice",
    "Enlisted",
    "Fate",
    "Feature",
    "Force",
    "ForceCost",
    "Id",
    "Input",
    "Json",
    "KeyNote",
    "Length",
    "Limit",
    "Line",
    "Look",
    "Malformed",
    "Mark",
    "Menu",
    "Muster",
    "Name",
    "Needed",
    "Offer",
    "Partial",
    "Piece",
    "Pieces",
    "Point",
    "Polygon",
    "Positive",
    "Prompt",
    "Roll",
    "Roster",
    "Ruleset",
    "Scenario",
    "Settable",
    "Settled",
    "Shape",
    "Stock",
    "Table",
    "Task",
    "Text",
    "Tiding",
    "Troop",
    "Unread",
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
    "count_steps",
    "deal",
    "distance",
    "events",
    "fates_of",
    "first_met",
    "gap",
    "if_unknown",
    "lay_feature",
    "listed",
    "losses_of",
    "marks_in",
    "menu",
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
