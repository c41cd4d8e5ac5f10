"""A campaign's side of its battles. Each is a piece, which waits until it is reported."""

from typing import Any

from battles.engine.kit.claims import settle
from battles.engine.log.events import Marked, Mustered
from battles.engine.log.marks import Mark
from battles.engine.log.pieces import Piece
from battles.engine.log.records import Record
from battles.engine.play.board import Board
from battles.engine.play.reports import BattleReport, Muster
from battles.engine.play.table import Table
from battles.engine.schema.decoding import as_stored, write
from battles.engine.schema.types import UMPIRE, Id, Json, Text
from battles.engine.schema.wording import listed
from battles.engine.story import results

BATTLE = "battle"
SUBMISSION = results.SUBMISSION
REPORTED = Mark("_reported", bool, default=False)
PLAYED_ON = Mark("played_on", Text, default="")
# The pieces at a battle, once it is ready to be fought.
PRESENT = Mark("_present", list[Id], default=[])
# On a result that was sent in, while it is the other sides' to confirm and not the umpire's.
WITH_RIVALS = Mark(results.IS_WITH_RIVALS, bool, default=False)
# The fold sets this when a battle is sent to a table.
NUMBER = Mark("_number", int, default=0)


def awaited(board: Board[Any]) -> list[Piece]:
    return [battle for battle in board.pieces(BATTLE) if not battle[REPORTED]]


def game_number(battle: Piece) -> int | None:
    """Which of the campaign's games a battle is played in, if the engine plays it."""
    return battle[NUMBER] or None


def send_to_table(
    t: Table[Any], battle: Piece, scenario: str, muster: Muster, changes: Json | None = None
) -> None:
    """Have the engine play a battle, as a scenario of any ruleset with some keys changed."""
    source = as_stored(battle_scenario(t, battle.name, scenario, muster) | (changes or {}))
    number = t.run.chance.naming.game(battle.id, source, t.state)
    t.run.emit(Mustered(rule=t.rule, piece=battle.id, number=number, scenario=source))


def battle_scenario(board: Board[Any], name: str, scenario: str, muster: Muster) -> Json:
    seats = [UMPIRE, *(force.seat for force in muster.forces)]
    return {
        "extends": scenario,
        "name": name,
        "muster": write(muster, board.scenario.unit),
        "real_dice": [seat for seat in seats if seat in board.scenario.real_dice],
    }


def laid_out_for(scenario: Json) -> tuple[object, list[str]]:
    """A table's scenario and its sides. A game can stand for any battle that has the same."""
    forces = (scenario.get("muster") or {}).get("forces", ())
    return scenario.get("extends"), sorted(force["seat"] for force in forces)


def reported_in(record: Record) -> list[str]:
    """The battles whose results a record took in."""
    marks = (event for event in record.events if isinstance(event, Marked))
    return [mark.piece for mark in marks if mark.mark == REPORTED.name and mark.value]


def battle_of(t: Table[Any], report: BattleReport) -> Piece:
    """The battle that a report is about. A report never counts twice."""
    if report.battle:
        battle = t.piece(report.battle, BATTLE)
        if battle[REPORTED]:
            t.refuse(f"{battle.name} already has its result. The umpire can amend it.")
        return battle
    waiting = [battle for battle in awaited(t) if PRESENT in battle] or awaited(t)
    if not waiting:
        t.refuse("no battle is waiting for a result.")
    if len(waiting) > 1:
        t.refuse(f"say which battle this is: {listed([each.id for each in waiting], 'or')}.")
    return waiting[0]


def take_report(t: Table[Any], report: BattleReport) -> Piece:
    """Count a report as in. Do this before any roll, and leave the aftermath to later steps."""
    battle = battle_of(t, report)
    for submission in t.pieces(SUBMISSION, holder=battle.id):
        settle(t, submission, report)
    if report.played_on:
        played = report.played_on.isoformat()
        t.set(battle, PLAYED_ON, played, f"was played on {played}")
    return t.set(battle, REPORTED, True)
