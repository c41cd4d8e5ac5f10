"""The warband campaign as a club."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager

from battles.engine import UMPIRE, Json, Piece, Prompt, awaited, rule
from campaign.kit.club.base import Club
from campaign.kit.club.confirming import take_result
from campaign.kit.club.options import ClubOptions
from campaign.kit.club.wiring import ClubRules
from campaign.kit.seats import status_of
from campaign.rules.warband import battles, results
from campaign.rules.warband.band import FORCES, LEDGER, WarbandBoard, WarbandTable, privately
from campaign.rules.warband.battles import BATTLES
from campaign.rules.warband.camp import may_return
from campaign.rules.warband.inputs import Report
from campaign.rules.warband.marks import PLAYED
from campaign.rules.warband.prices import goods
from campaign.rules.warband.recruiting import note_exchange, raise_warband
from campaign.rules.warband.scenario import Campaign
from campaign.rules.warband.standings import STANDINGS

_KINDS = {"engine": "a battle that the engine plays", "table": "a battle at a table"}


class WarbandClub(Club[Campaign]):
    battles, forces, ledger, report = BATTLES, FORCES, LEDGER, Report
    # Allies would share only what befalls a sheet from then on, and so misread each other's.
    has_teams = False
    most_sides = 4

    def options(self, board: WarbandBoard) -> ClubOptions:
        return board.scenario.options

    def welcome(self, t: WarbandTable, seat: str) -> None:
        raise_warband(t, seat, t.scenario.newcomers_sheet(seat))

    def kinds(self, board: WarbandBoard) -> Mapping[str, str]:
        usual = board.scenario.options.battles
        return {usual: _KINDS[usual], **_KINDS}

    def open_battle(self, t: WarbandTable, sides: Sequence[str], kind: str, marks: Json) -> Piece:
        played = PLAYED.of("engine" if kind == "engine" else "table")
        return BATTLES.open(t, BATTLES.new(t, sides, kind=kind, marks=marks | played))

    def enter(self, t: WarbandTable, report: Report) -> None:
        results.enter_result(t, report)

    def goods(self, board: WarbandBoard) -> Mapping[str, str]:
        return goods(board.scenario)

    def ranks(self, board: WarbandBoard) -> Mapping[str, int]:
        return STANDINGS.ranks(board)

    def why_not_fighting(self, board: WarbandBoard, seat: str) -> str:
        return battles.why_not_fighting(board, seat)

    def why_not_counted(self, board: WarbandBoard, seat: str) -> str:
        return battles.why_not_counted(board, seat)

    def can_enter(self, board: WarbandBoard, battle: Piece) -> bool:
        return not battles.why_held_up(board, [battle.id, *BATTLES.seats(board, battle)])

    def hides_stores(self, board: WarbandBoard) -> bool:
        return True

    def privately(self, t: WarbandTable, *seats: str) -> AbstractContextManager[object]:
        return privately(t, *seats)

    def book(self, t: WarbandTable, seat: str, id: str, change: int, why: str) -> None:
        super().book(t, seat, id, change, why)
        note_exchange(t, seat, id, change)


CLUB = WarbandClub()
RULES = ClubRules(CLUB)


@rule("warband.report")
def enter_result(t: WarbandTable, report: Report) -> None:
    take_result(t, report, CLUB)


def may(board: WarbandBoard, seat: str) -> Iterator[Prompt]:
    """Nobody waits for a battle that is on hold, but its result can come in at any time."""
    if seat == UMPIRE:
        for battle in awaited(board):
            if BATTLES.is_on_hold(board, battle) and battle.id not in board.paused_lanes:
                text = BATTLES.request(board, battle)
                yield results.result_menu.prompt(seat, text, "warband.report", battle.id)
    elif status_of(board, seat) == "playing":
        yield from may_return(board, seat)
    yield from RULES.may(board, seat)
