"""A season of twelve, with all that goes wrong in a real one."""

from collections import Counter

import pytest

from tests.campaign.club.league import FILE, League
from tests.sampling import POSTGRES_IF_THOROUGH

pytestmark = [pytest.mark.on("sqlite", POSTGRES_IF_THOROUGH), pytest.mark.rule("campaign.pace")]

FIRST = list("abcdefghij")
# Each round's games. The first of each pair wins, 5 to 2.
GAMES = {
    1: ["ab", "cd", "ef", "gh", "ij"],
    2: ["ac", "be", "dg", "fi"],
    3: ["ae", "bd", "gi", "kf"],
    4: ["ag", "bk", "lh", "ej"],
    5: ["al", "bg", "ek", "fh"],
    6: ["ak", "cb", "gl", "fj", "he"],
}


def play(league, winner, loser, **terms):
    league.send(winner, "challenge", rival=loser, **terms)
    league.send(loser, "accept")
    sent = league.send(winner, "played", rival=loser, points={winner: 5, loser: 2})
    league.send(loser, "confirm")
    return sent


def test_nobody_waits_for_a_stranger_and_the_umpire_has_only_two_things_to_settle(service):
    seats = [{"id": id, "name": id.upper()} for id in FIRST]
    holdings = {"mill": {"name": "The Mill"}}
    league = League.start(service, {**FILE, "seats": seats, "holdings": holdings})
    for round, games in GAMES.items():
        if round in (3, 4):
            league.umpire("add-seat", name="KL"[round - 3])
        if round == 3:
            league.send("c", "away")
        if round == 6:
            league.send("c", "back")
        for winner, loser in games:
            stake = {"stake": "mill"} if (winner, loser) == ("d", "g") else {}
            sent = play(league, winner, loser, **stake)
            if (round, winner) == (1, "a"):
                first = sent
        if round == 2:
            league.send("h", "challenge", rival="j", day="2026-02-01")
            league.send("j", "accept")
            never = league.sheet("battles")[-1]["id"]
        if round == 4:
            assert league.owners() == {"mill": "d"}
            league.send("d", "retire-seat", reason="Moving away")
        if round == 5:
            league.send("i", "played", rival="j", points={"i": 5, "j": 2})
            league.send("j", "played", rival="i", points={"i": 2, "j": 5})
            # The others play on while that waits.
            play(league, "k", "l")
        if round == 6:
            disputed = [p.id for p in league.state.pieces.values() if p.group == "submission"]
            league.umpire("approve", submission=disputed[-1])
            lost = {"type": "played", "rival": "b", "points": {"a": 2, "b": 5}}
            league.power("amend", seq=first, input=lost)
        else:
            league.umpire("close-round")

    records = league.game.standing()[1:]
    assert {prompt.seat for record in records for prompt in record.prompts} == {"umpire"}
    by_umpire = Counter(record.type for record in records if record.actor == "umpire")
    # An invitation's link seats a newcomer for the umpire, and each round is closed on its date.
    assert by_umpire == {"approve": 1, "amend": 1, "add-seat": 2, "close-round": 5}
    assert (league.owners(), league.battle(never)["status"]) == ({"mill": None}, "to be played")

    results = ["ba", *(game for games in GAMES.values() for game in games if game != "ab")]
    results += ["kl", "ji"]
    won, lost = (Counter(game[side] for game in results) for side in (0, 1))
    counted = {id: (won[id], 0, lost[id], 3 * won[id]) for id in "abcdefghijkl"}
    rows = league.sheet("standings")
    assert {r["side"]: (r["won"], r["drawn"], r["lost"], r["score"]) for r in rows} == counted
    assert league.verifies()
