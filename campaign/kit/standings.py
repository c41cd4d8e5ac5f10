"""Standings: some numbers for each seat, and the order in which they put the seats and teams."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple

from battles.engine import BATTLE, Board, Json, Piece, capital, listed
from battles.engine.log.marks import TEAM
from battles.engine.play.board import S
from battles.engine.story.values import Path
from battles.engine.story.workings import Part, Working
from campaign.kit.battles import POINTS, Battles
from campaign.kit.marks import BYE, FORFEITED, FRIENDLY, REPORTED
from campaign.kit.seats import was_admitted

LESS_IS_BETTER = "-"

Row = dict[str, int | None]


class Fought(NamedTuple):
    """A battle that counts, as one seat sees it. A bye is neither won, drawn nor lost."""

    battle: Piece
    won: bool
    drawn: bool
    lost: bool
    bye: bool
    scored: int
    conceded: int
    rivals: list[str]


def fought_by_seat(board: Board[S], battles: Battles[S]) -> dict[str, list[Fought]]:
    """Each seat's battles that count. What it conceded is the most that a rival scored."""
    found: dict[str, list[Fought]] = {seat: [] for seat in board.seats}
    for battle in (b for b in board.pieces(BATTLE) if b[REPORTED] and not b[FRIENDLY]):
        sides, points = battles.sides(board, battle), battle[POINTS]
        for seat in sides.keys() & found.keys():
            outcome, friends = battles.outcome(board, battle, seat), (seat, *board.allies(seat))
            foes = [side for side in sides if side not in friends]
            won, drawn, lost = (outcome == each for each in ("won", "drawn", "lost"))
            conceded = max((points.get(side, 0) for side in foes), default=0)
            rivals = [side for side in foes if side in found]
            scored = points.get(seat, 0)
            found[seat].append(
                Fought(battle, won, drawn, lost, battle[BYE], scored, conceded, rivals)
            )
    return found


def listed_seats(board: Board[Any]) -> list[str]:
    """A seat that has retired keeps its row. One that was never admitted has none."""
    return [seat for seat in board.seats if was_admitted(board, seat)]


def in_brief(fought: Fought) -> str:
    """A battle's name, and how it went for one seat."""
    name = capital(fought.battle.name)
    if fought.bye:
        return name
    how = "won" if fought.won else "lost" if fought.lost else "drawn"
    if fought.battle[FORFEITED]:
        how += " by forfeit"
    elif fought.scored or fought.conceded:
        how += f" {fought.scored} to {fought.conceded}"
    return f"{name} ({how})"


def parts_of(battles: Iterable[Fought], worth: Callable[[Fought], int]) -> list[Part]:
    """What each of a seat's battles adds to one of its figures."""
    return [Part(b.battle.id, f"{in_brief(b)} adds {worth(b):d}.", int(worth(b))) for b in battles]


@dataclass(frozen=True)
class Standings(Generic[S]):
    """The first column in `order` decides, and each later one breaks ties.

    More is better, unless the name follows a minus sign. A column gives None for a blank, such as
    a secret from the reader, and a blank comes after any number.
    """

    columns: Mapping[str, Callable[[Board[S], str], int | None]]
    order: Sequence[str]

    def ranks(self, board: Board[S]) -> dict[str, int]:
        """Each seat's rank, best first. Two seats that tie for first are followed by the third."""
        names = [name.removeprefix(LESS_IS_BETTER) for name in self.order]
        return self._ranked(self._by_seat(board, names))

    def leaders(self, board: Board[S]) -> list[str]:
        """The seats that share first place."""
        return [seat for seat, rank in self.ranks(board).items() if rank == 1]

    def rows(self, board: Board[S]) -> list[Json]:
        """The sheet `standings`."""
        figures = self._by_seat(board, list(self.columns))
        return [
            self._row({"side": seat, "name": capital(board.name(seat))}, rank, figures[seat])
            for seat, rank in self._ranked(figures).items()
        ]

    def team_rows(self, board: Board[S]) -> list[Json]:
        """The sheet `teams`. A team's figure is the sum of its seats' figures."""
        teams = _teams(board)
        figures = {
            team: {
                name: _total([column(board, seat) for seat in seats])
                for name, column in self.columns.items()
            }
            for team, seats in teams.items()
        }
        return [
            self._row({"team": team, "seats": teams[team]}, rank, figures[team])
            for team, rank in self._ranked(figures).items()
        ]

    def _by_seat(self, board: Board[S], names: list[str]) -> dict[str, Row]:
        seats = listed_seats(board)
        return {seat: {name: self.columns[name](board, seat) for name in names} for seat in seats}

    def _ranked(self, figures: Mapping[str, Row]) -> dict[str, int]:
        merits = {id: [_merit(row, name) for name in self.order] for id, row in figures.items()}
        best_first = sorted(merits, key=merits.__getitem__, reverse=True)
        in_order = [merits[id] for id in best_first]
        return {id: in_order.index(merits[id]) + 1 for id in best_first}

    def _row(self, who: Json, rank: int, figures: Row) -> Json:
        return who | figures | {"rank": rank}


@dataclass(frozen=True)
class ExplainedStandings(Standings[S]):
    """`working` says how a seat's figure in a column came about. The rank comes first."""

    working: Callable[[str, str], Working]

    def workings(self, board: Board[S]) -> dict[Path, Callable[[], Working]]:
        """For the `Ruleset`: how to explain each figure, of a seat or of a team."""
        working = self.working

        def of_team(name: str, seats: list[str]) -> Working:
            each = [working(name, seat) for seat in seats]
            shares = [
                f"{'a blank' if own.value is None else own.value} for {board.name(seat)}"
                for seat, own in zip(seats, each, strict=True)
            ]
            return Working(
                _total([own.value for own in each]),
                f"as the sum of {listed(shares)}",
                [part for own in each for part in own.parts],
                [path for own in each for path in own.stored],
            )

        teams, seats = _teams(board).items(), listed_seats(board)
        return {
            Path(team, name): partial(of_team, name, members)
            for team, members in teams
            for name in self.columns
        } | {Path(s, name): partial(working, name, s) for s in seats for name in self.columns}

    def _row(self, who: Json, rank: int, figures: Row) -> Json:
        return who | {"rank": rank} | figures


def _merit(row: Row, name: str) -> tuple[bool, int]:
    value = row[name.removeprefix(LESS_IS_BETTER)]
    sign = -1 if name.startswith(LESS_IS_BETTER) else 1
    return value is not None, sign * (value or 0)


def _teams(board: Board[Any]) -> dict[str, list[str]]:
    teams: dict[str, list[str]] = {}
    for seat in listed_seats(board):
        if team := board.game[TEAM[seat]]:
            teams.setdefault(team, []).append(seat)
    return teams


def _total(values: list[int | None]) -> int | None:
    return None if None in values else sum(filter(None, values))
