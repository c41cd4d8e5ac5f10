"""Wins, draws and losses, and who takes the campaign."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from battles.engine import Json, listed, plural, rule
from battles.engine.story.values import Path
from battles.engine.story.workings import Working
from campaign.kit import FIGURES, Standings, figures
from campaign.kit.seats import status_of
from campaign.kit.standings import fought_by_seat, listed_seats, parts_of
from campaign.rules.warband.band import (
    WarbandBoard,
    WarbandTable,
    is_known,
    rating,
    rating_of,
    size,
    warriors,
)
from campaign.rules.warband.battles import BATTLES
from campaign.rules.warband.marks import XP
from campaign.rules.warband.scenario import Campaign, Warband
from campaign.rules.warband.water import most_water


def wins(board: WarbandBoard, seat: str) -> int:
    return BATTLES.tally(board, seat, "won") + sum(w.won for w in _as_entered(board, seat))


def draws(board: WarbandBoard, seat: str) -> int:
    return BATTLES.tally(board, seat, "drawn") + sum(w.drawn for w in _as_entered(board, seat))


def losses(board: WarbandBoard, seat: str) -> int:
    return BATTLES.tally(board, seat, "lost") + sum(w.lost for w in _as_entered(board, seat))


def _as_entered(board: WarbandBoard, seat: str) -> list[Warband]:
    """The campaign's file may give a warband the results of battles fought before it began."""
    return [warband for warband in board.scenario.warbands if warband.seat == seat]


def _secret(
    column: Callable[[WarbandBoard, str], int],
) -> Callable[[WarbandBoard, str], int | None]:
    return lambda board, seat: column(board, seat) if is_known(board, seat) else None


def _competes(board: WarbandBoard, seat: str) -> bool:
    return status_of(board, seat) in ("playing", "away")


# The sheet goes by wins alone, since to break a tie by rating would give ratings away.
STANDINGS = Standings[Campaign](
    {
        "competes": _competes,
        "won": wins,
        "drawn": draws,
        "lost": losses,
        "rating": _secret(rating),
        "warriors": _secret(size),
        "gold": _secret(lambda board, seat: board.balance(seat, "gold")),
        "shards": _secret(lambda board, seat: board.balance(seat, "shards")),
        "water": _secret(lambda board, seat: board.balance(seat, "water")),
        "most_water": _secret(most_water),
    },
    order=["competes", "won"],
)


def rows(board: WarbandBoard) -> list[Json]:
    """A warband that has retired comes after all the others."""
    return [{k: v for k, v in row.items() if k != "competes"} for row in STANDINGS.rows(board)]


def workings(board: WarbandBoard) -> dict[Path, Callable[[], Working]]:
    """Gold, shards and water are in the ledger, which explains them itself."""

    def of_battles(outcome: str, seat: str) -> Working:
        before = sum(getattr(warband, outcome) for warband in _as_entered(board, seat))
        parts = parts_of(fought_by_seat(board, BATTLES)[seat], attrgetter(outcome))
        how = f"with {before} from before the log began" if before else ""
        return Working(STANDINGS.columns[outcome](board, seat), how, parts)

    def of_warriors(column: str, seat: str) -> Working:
        if (value := STANDINGS.columns[column](board, seat)) is None:
            return Working(None, "since its sheet is secret")
        own, is_rating = warriors(board, seat), column == "rating"
        shares = [f"{rating_of(board, w) if is_rating else figures(w)} for {w.name}" for w in own]
        stored = [Path(w.id, XP.name if is_rating else FIGURES.name) for w in own]
        return Working(value, f"as the sum of {listed(shares) or 'nothing'}", stored=stored)

    ways = dict.fromkeys(("won", "drawn", "lost"), of_battles)
    columns = [*ways.items(), ("rating", of_warriors), ("warriors", of_warriors)]
    return {Path(s, id): partial(way, id, s) for s in listed_seats(board) for id, way in columns}


@rule("warband.standings")
def end_campaign(t: WarbandTable) -> None:
    rivals = [seat for seat in t.seats if _competes(t, seat)]
    for seat in rivals:
        won = plural(wins(t, seat), "win")
        t.note(f"{t.name(seat)} ends with {won} and a rating of {rating(t, seat)}")
    best = Standings(STANDINGS.columns, order=[*STANDINGS.order, "rating"]).leaders(t)
    t.end([seat for seat in best if seat in rivals], f"Round {t.round} was the last")
