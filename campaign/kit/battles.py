"""A battle's life: it is opened, made ready, perhaps sent to a table, and reported."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from battles.engine import (
    BATTLE,
    Amount,
    BattleReport,
    Board,
    Choice,
    Force,
    Id,
    Input,
    Json,
    Limit,
    Mark,
    Muster,
    Offer,
    Piece,
    Table,
    Troop,
    among,
    awaited,
    capital,
    listed,
    offer,
    suggestion,
    take_report,
)
from battles.engine.kit.musters import game_number
from battles.engine.log.marks import TEAM
from battles.engine.play.board import S
from battles.engine.play.reports import Closes
from battles.engine.schema.types import NOBODY
from battles.engine.schema.wording import mid_sentence
from campaign.kit.marks import (
    BRIEFING,
    FRIENDLY,
    HOLDS,
    NOTE,
    POSTPONED,
    PRESENT,
    REPORTED,
    SEATS,
    TURN,
    WINNER,
    WINNERS,
)
from campaign.kit.seats import status_of

R = TypeVar("R", bound=BattleReport)

POINTS = Mark("points", dict[Id, Amount], default={})

BY_POINTS = "Decide by points"

Stage = Literal["opened", "ready", "on-table", "reported"]
Outcome = Literal["won", "drawn", "lost"]


class Play(Input, frozen=True):
    """What sends a battle to hongo's own table. A campaign's own adds its fields and its help."""


class Side(NamedTuple):
    id: str
    name: str


class ClubReport(BattleReport, frozen=True, kw_only=True, tag="report"):
    """Enter a battle's result."""

    winners: Annotated[list[Id], Meta(max_length=12, title="Any other winners")] = []


def is_played_here(battle: Piece) -> bool:
    """Whether the engine plays it or has played it, as a game of its own."""
    return game_number(battle) is not None


def is_named_for(battle: Piece, sides: Iterable[str]) -> bool:
    """Whether its name is only those of its sides, as in "Otters v Crows"."""
    return battle.name.casefold() == " v ".join(sides).casefold()


def why_not_sent(battle: Piece) -> str:
    return "It is on the table already." if is_played_here(battle) else ""


def winner_by_points(sides: Limit) -> Limit:
    """The field for a winner, where a blank leaves it to the points."""
    return Limit(choices=[*(sides.choices or ()), Choice(NOBODY, "A draw")], blank=BY_POINTS)


def require_present(t: Table[Any], battle: Piece, piece: Piece, there: Iterable[Piece]) -> None:
    t.require(
        piece.id in [each.id for each in there],
        f"{piece.name} was not at {mid_sentence(battle.name)}.",
    )


def must_count(t: Table[Any], battle: Piece, report: BattleReport, known: Collection[str]) -> None:
    """Refuse a report with a tally that the battle does not count."""
    for id in report.tallies:
        if id not in known:
            t.refuse(f"{battle.name} does not count {id!r}.{suggestion(id, known)}")


class Battles(Generic[S]):
    """A battle is a piece. Its sides are the seats in it, and perhaps one enemy that is no seat.

    A campaign may override `sides`, `enemy`, `is_on_hold` and `most_points_win`.
    """

    # The warband campaign was released with other names for these.
    _round_mark: Mark[int] = TURN
    _seats_mark: Mark[list[str]] = SEATS

    # Who is in it, and how far it has come

    def sides(self, board: Board[S], battle: Piece) -> dict[str, str]:
        """The id and the name of each side that a result may name."""
        seats = board.state.seats
        return {seat: board.name(seat) for seat in battle[self._seats_mark] if seat in seats}

    def enemy(self, board: Board[S], battle: Piece) -> Side | None:
        """The side that stands for anybody else whom a table's own rules name in its report."""
        return None

    def seats(self, board: Board[S], battle: Piece) -> list[str]:
        return [side for side in self.sides(board, battle) if side in board.state.seats]

    def stage(self, battle: Piece) -> Stage:
        if battle[REPORTED]:
            return "reported"
        if is_played_here(battle):
            return "on-table"
        return "ready" if PRESENT in battle else "opened"

    def round(self, battle: Piece) -> int:
        return battle[self._round_mark]

    def of_round(self, board: Board[S]) -> list[Piece]:
        return [battle for battle in board.pieces(BATTLE) if self.round(battle) == board.round]

    def is_on_hold(self, board: Board[S], battle: Piece) -> bool:
        """Nobody waits for a battle that is postponed, or that has a side who is away."""
        away = (status_of(board, seat) == "away" for seat in battle[self._seats_mark])
        return battle[POSTPONED] or any(away)

    def under_way(self, board: Board[S]) -> list[Piece]:
        """Those with no result that are not on hold."""
        return [battle for battle in awaited(board) if not self.is_on_hold(board, battle)]

    def due(self, board: Board[S]) -> list[Piece]:
        """A seat fights one battle at a time, so that each starts from the last one's losses."""
        found, busy = [], set[str]()
        for battle in self.under_way(board):
            seats = self.seats(board, battle)
            if busy.isdisjoint(seats):
                found.append(battle)
            busy.update(seats)
        return found

    # Before it is fought

    def new(
        self,
        board: Board[S],
        seats: Sequence[str] = (),
        name: str = "",
        *,
        kind: str = "",
        brought_by: str = "",
        marks: Json | None = None,
    ) -> Piece:
        """The next battle, for `open`. With no name, it has its number."""
        number = board.next_number(BATTLE)
        own = self._round_mark.of(board.round) | self._seats_mark.of(list(seats) or None)
        return Piece(
            id=f"{BATTLE}-{number}",
            name=name or f"Battle {number}",
            group=BATTLE,
            kind=kind,
            side=brought_by,
            marks=own | (marks or {}),
        )

    def open(self, t: Table[S], battle: Piece) -> Piece:
        return t.place(battle, f"is to be fought by {self._named(t, battle)}")

    def brief(
        self, t: Table[S], battle: Piece, present: Iterable[Piece], briefings: Mapping[str, str]
    ) -> Piece:
        """Make it ready: say who is there, and what each seat's battle sheet tells it."""
        battle = t.set(battle, PRESENT, [piece.id for piece in present])
        for seat, briefing in briefings.items():
            battle = t.set(battle, BRIEFING[seat], briefing)
        return battle

    def muster(
        self,
        board: Board[S],
        battle: Piece,
        troops: Mapping[str, Iterable[Troop]],
        conditions: Json | None = None,
        closes: Closes | None = None,
    ) -> Muster:
        """Each side's troops, for `send_to_table`. `closes` is how its players may close it."""
        names = _every_side(board, self, battle)
        forces = [
            Force(
                seat=side,
                name=names.get(side) or board.name(side),
                troops=list(own),
                team=board.game[TEAM[side]] or None,
                closes=closes if side in board.state.seats else None,
            )
            for side, own in troops.items()
        ]
        return Muster(forces=forces, conditions=conditions or {})

    # Its result

    def request(self, board: Board[S], battle: Piece) -> str:
        """What the umpire is told while the result is awaited."""
        if self.stage(battle) == "on-table":
            return f"{battle.name} is on the table, and reports when it is closed."
        names = self.sides(board, battle).values()
        sides = "" if is_named_for(battle, names) else f" ({self._named(board, battle)})"
        return f"Fight {mid_sentence(battle.name)}{sides}, and enter its result."

    def form(
        self, board: Board[S], battle: Piece, kind: type[BattleReport], /, **fields: Limit
    ) -> Offer:
        """The form for its result. `fields` add to the battle and its sides, or replace them."""
        side = among({id: capital(name) for id, name in self.sides(board, battle).items()})
        own = {
            "battle": among([battle], default=battle.id),
            "winner": winner_by_points(side) if self.most_points_win(board) else side,
            "holds": side,
            "points": side,
        }
        if issubclass(kind, ClubReport):
            own["winners"] = side if len(side.choices or ()) > 2 else among(())
        return offer(
            kind, f"Enter the result of {mid_sentence(battle.name)}", barred="", **(own | fields)
        )

    def most_points_win(self, board: Board[S]) -> bool:
        """Whether a result with points and no winner is won by the side with most."""
        return False

    def take(self, t: Table[S], report: R) -> tuple[Piece, R]:
        """Count a report as in. Gives its battle, and the report in the campaign's own names."""
        battle = take_report(t, report)
        enemy = self.enemy(t, battle)
        if enemy is None or not is_played_here(battle):
            return battle, report
        seats = self.seats(t, battle)

        def ours(side: str) -> str:
            return side if side in (*seats, NOBODY) else enemy.id

        points = Counter[str]()
        for side, scored in report.points.items():
            points[ours(side)] += scored
        winner, holds = report.winner and ours(report.winner), report.holds and ours(report.holds)
        return battle, replace(report, winner=winner, holds=holds, points=dict(points))

    def record(
        self, t: Table[S], battle: Piece, report: BattleReport, marks: Json | None = None
    ) -> Piece:
        """Mark it with who won, who holds the table, the points, any `marks`, and the note."""
        winners = named_winners(t, self, battle, report)
        must_be_sides(t, self, battle, (*winners, report.holds, *report.points))
        names = _every_side(t, self, battle)
        declare(t, self, battle, winners)
        if report.holds:
            t.set(battle, HOLDS, report.holds, f"ends with the table held by {names[report.holds]}")
        t.set(battle, POINTS, report.points or None)
        for mark, value in (marks or {}).items():
            t.mark(battle, mark, value)
        if report.note:
            t.set(battle, NOTE, report.note)
            t.note(report.note)
        return t.now(battle)

    def winners(self, board: Board[S], battle: Piece) -> list[str]:
        """Nobody, for a draw or for a battle with no result."""
        winner = battle[WINNER]
        known = winner in board.state.seats or winner in _every_side(board, self, battle)
        return battle[WINNERS] or ([winner] if known else [])

    def outcome(self, board: Board[S], battle: Piece, side: str) -> Outcome | None:
        """How it went for one of its sides. A battle with no result is never a draw."""
        if not battle[WINNER]:
            return None
        if winners := self.winners(board, battle):
            return "won" if side in winners else "lost"
        return "drawn"

    def tally(self, board: Board[S], seat: str, outcome: Outcome) -> int:
        """How many of its battles a seat has won, drawn or lost."""
        counted = (battle for battle in board.pieces(BATTLE) if not battle[FRIENDLY])
        fought = (battle for battle in counted if seat in battle[self._seats_mark])
        return sum(self.outcome(board, battle, seat) == outcome for battle in fought)

    def _named(self, board: Board[S], battle: Piece) -> str:
        return listed(list(self.sides(board, battle).values()))


def named_winners(
    board: Board[S],
    battles: Battles[S],
    battle: Piece,
    report: BattleReport,
    *,
    by_points: bool = False,
) -> list[str]:
    """Those whom a report names, or else who have most points, and their allies who fought."""
    others = report.winners if isinstance(report, ClubReport) else []
    named = [side for side in (report.winner, *others) if side]
    sides = battles.sides(board, battle)
    if not named and report.points and (by_points or battles.most_points_win(board)):
        points = dict.fromkeys(sides, 0) | report.points
        first, *level = (side for side, n in points.items() if n == max(points.values()))
        named = [first] if {*level} <= {*board.allies(first)} else []
    allies = [ally for side in named for ally in board.allies(side) if ally in sides]
    return [side for side in dict.fromkeys([*named, *allies]) if side != NOBODY]


def declare(t: Table[S], battles: Battles[S], battle: Piece, winners: Sequence[str]) -> None:
    names = _every_side(t, battles, battle)
    text = f"is won by {listed([names[side] for side in winners])}" if winners else "is drawn"
    t.set(battle, WINNER, winners[0] if winners else NOBODY, text)
    t.set(battle, WINNERS, list(winners) if winners[1:] else None)


def must_be_sides(
    t: Table[S], battles: Battles[S], battle: Piece, named: Iterable[str | None]
) -> None:
    sides = _every_side(t, battles, battle) if is_played_here(battle) else battles.sides(t, battle)
    for side in named:
        if side and side not in sides:
            name = mid_sentence(battle.name)
            t.refuse(f"there was no side {side!r} in {name}.{suggestion(side, sides)}")


def _every_side(board: Board[S], battles: Battles[S], battle: Piece) -> dict[str, str]:
    enemy = battles.enemy(board, battle)
    return battles.sides(board, battle) | ({enemy.id: enemy.name} if enemy else {})
