"""Wins, draws and losses, and who takes the campaign."""

from typing import NamedTuple

from battles.engine import BATTLE, plural, rule
from campaign.rules.warband.band import WarbandBoard, WarbandTable, rating


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int


def record_of(board: WarbandBoard, seat: str) -> Record:
    battles = [b for b in board.pieces(BATTLE) if seat in b.items("sides") and b.has("winner")]
    winners = [battle.text("winner") for battle in battles]
    won, drawn = winners.count(seat), sum(winner not in board.seats for winner in winners)
    before = [w for w in board.scenario.warbands if w.seat == seat]
    return Record(
        won + sum(w.won for w in before),
        drawn + sum(w.drawn for w in before),
        len(winners) - won - drawn + sum(w.lost for w in before),
    )


@rule("warband.standings")
def end_campaign(t: WarbandTable) -> None:
    merit = {seat: (record_of(t, seat).won, rating(t, seat)) for seat in t.seats}
    for seat, (won, rated) in merit.items():
        t.note(f"{t.name(seat)} ends with {plural(won, 'win')} and a rating of {rated}")
    best = max(merit.values())
    t.end([seat for seat in t.seats if merit[seat] == best], f"Round {t.round} was the last")
