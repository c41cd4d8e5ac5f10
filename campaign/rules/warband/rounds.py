"""Rounds, standings and the end."""

from typing import NamedTuple

from battles.engine import UMPIRE, Choice, Limit, among, listed, offer, plural, rule
from battles.engine.musters import BATTLE, awaited, game_number
from campaign.rules.warband.aftermath import next_in_aftermath
from campaign.rules.warband.band import Camp, CampTable, open_sheets, rating
from campaign.rules.warband.camp import camp_offers
from campaign.rules.warband.fixtures import at_a_table, sides, yet_to_fight
from campaign.rules.warband.inputs import EndRound, OpenBattle
from campaign.rules.warband.recruiting import raise_warband
from campaign.rules.warband.results import report_offer
from campaign.rules.warband.scenario import Sheet


@rule("warband.rounds")
def set_up(t: CampTable) -> None:
    for warband in t.scenario.warbands[: t.scenario.options.players]:
        t.add_seat(warband.seat, warband.name)
    t.mark(t.game, "_sheets_open", t.scenario.options.open_sheets or None)
    for seat in t.seats:
        raise_warband(t, seat, t.scenario.private.get(seat, Sheet()))
    t.begin("campaign", round=t.scenario.first_round)


@rule("warband.rounds")
def advance(t: CampTable) -> None:
    if t.scenario.options.open_sheets and not t.game.has("_sheets_open"):
        open_sheets(t)
    elif next_in_aftermath(t):
        return
    elif awaited(t) or len(yet_to_fight(t)) > 1:
        ask_everybody(t)
    else:
        next_round(t)


def ask_everybody(t: CampTable) -> None:
    away = [*at_a_table(t), *t.game.items("_broke_camp")]
    for seat in t.seats:
        if seat not in away:
            t.ask(seat, "Trade and recruit, then break camp.", *camp_offers(t, seat))
    if len(free := yet_to_fight(t)) > 1:
        notes = [Choice(s, t.name(s), "ready" if s in away else "still in camp") for s in free]
        how = {"engine": "By the engine", "table": "At a table"}
        pairing = offer(
            OpenBattle,
            sides=Limit(choices=notes, least=2, most=min(4, len(free))),
            played=among(how, default=t.scenario.options.battles),
        )
        barred = "A battle has no result yet." if awaited(t) else ""
        t.ask(UMPIRE, "Open a battle, or end the round.", pairing, offer(EndRound, barred=barred))
    for battle in awaited(t):
        between = f"{battle.name}, between {listed([t.name(s) for s in sides(t, battle)])},"
        state = "is being played" if game_number(battle) else "waits for its result"
        with t.citing("warband.report"):
            t.ask(UMPIRE, f"{between} {state}.", report_offer(t, battle))


@rule("warband.rounds")
def end_round(t: CampTable, order: EndRound) -> None:
    t.require(not awaited(t), "a battle has no result yet.")
    next_round(t)


def next_round(t: CampTable) -> None:
    if t.round >= t.scenario.options.rounds:
        end_campaign(t)
    else:
        t.mark(t.game, "_broke_camp", None)
        t.begin("campaign", round=t.round + 1)


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int


def record_of(board: Camp, seat: str) -> Record:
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
def end_campaign(t: CampTable) -> None:
    merit = {seat: (record_of(t, seat).won, rating(t, seat)) for seat in t.seats}
    for seat, (won, rated) in merit.items():
        t.note(f"{t.name(seat)} ends with {plural(won, 'win')} and a rating of {rated}")
    best = max(merit.values())
    t.end([seat for seat in t.seats if merit[seat] == best], f"Round {t.round} was the last")
