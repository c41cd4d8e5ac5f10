"""Standings that a file writes as formulas. Every figure here is counted from `GAMES`."""

import re
import tomllib
from pathlib import Path

import pytest

from battles.engine.schema.errors import Malformed, NotFound
from campaign.files.scenarios import check_file
from campaign.kit.formulas import figures
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.reading.why import why
from campaign.service import Service
from tests.campaign.club.league import FILE, League

COLUMNS = {
    "score": "sum(3 if b.won or b.bye else b.drawn for b in me.battles)",
    "let-in": "sum(b.conceded for b in me.battles)",
    "faced": "sum(r.score for b in me.battles for r in b.rivals)",
}
GAMES = [
    {"ants": 10, "bees": 4},
    {"cats": 6, "dogs": 6},
    {"ants": 2, "cats": 5},
    {"bees": 9, "dogs": 1},
]


@pytest.fixture
def event():
    with Service(None) as service:

        def start(order=("score", "-let-in"), columns=COLUMNS, **more):
            table = columns and {"order": list(order), "columns": columns | more}
            league = League.of(service, 5, FILE | {"standings": table})
            for points in GAMES:
                league.umpire("played", sides=list(points), points=points)
            league.umpire("bye", seat="eels")
            return league

        yield start


def column(league, name):
    return {row["side"]: row[name] for row in league.sheet("standings")}


def explained(league, name):
    return why(Sight(league.game, "spectator"), name)


def alerts(league, seat="umpire"):
    return [each for each in view(Sight(league.game, seat)).alerts if "standings" in each]


def test_the_sheet_has_the_files_columns_in_their_written_order(event):
    league = event()
    rows = league.sheet("standings")
    assert list(rows[0]) == ["side", "name", "rank", "score", "let-in", "faced"]
    assert [list(row.values()) for row in rows] == [
        ["cats", "Cats", 1, 4, 8, 4],
        ["eels", "Eels", 2, 3, 0, 0],
        ["ants", "Ants", 3, 3, 9, 7],
        ["bees", "Bees", 4, 3, 11, 4],
        ["dogs", "Dogs", 5, 1, 15, 7],
    ]
    assert league.verifies()


def test_seats_that_tie_share_a_rank(event):
    ranks = column(event(order=["score"]), "rank")
    assert ranks == {"cats": 1, "ants": 2, "bees": 2, "eels": 2, "dogs": 5}


def test_a_column_reads_what_a_seat_has_and_how_its_battles_went(event):
    league = event(
        gold="me.gold + 1",
        rich="me.gold * 2",
        men="me.figures",
        land="len(me.holdings) + 10 * any(h.id == 'mill' for h in me.holdings)",
        points="me.points + me.wins",
        walkovers="sum(b.round for b in me.battles if b.forfeited and b.won)",
        behind="max(s.score for s in seats) - me.score + round",
    )
    league.umpire("set-holding", holding="mill", owner="ants")
    league.umpire("close-round")
    league.umpire("forfeit", battle=league.arrange("ants", "eels"), seat="eels")
    league.arrange("ants", "dogs")
    ants = league.sheet("standings")[0]
    assert ants["side"] == "ants"
    assert list(ants.values())[6:] == [11, 22, 11, 11, 12 + 2, 2, 2]
    assert column(league, "behind")["dogs"] == 6 - 1 + 2


def test_a_retired_seat_keeps_its_row_and_a_waiting_one_has_none(event):
    league = event(field="len(seats)")
    league.umpire("add-seat", name="Foxes", waiting=True)
    league.umpire("retire-seat", seat="cats", reason="moved away")
    assert column(league, "field") == dict.fromkeys(["cats", "eels", "ants", "bees", "dogs"], 5)


def test_the_standings_pair_a_swiss_round_and_name_the_winner(event):
    league = event(order=["let-in"])
    league.umpire("close-round")
    league.umpire("retire-seat", seat="cats", reason="moved away")
    league.umpire("add-seat", name="Foxes")
    league.umpire("add-seat", name="Goats")
    league.umpire("pair", system="swiss")
    assert set(league.pairs()[0]) == {"dogs", "ants"}
    league.umpire("close-round", last=True)
    assert league.state.winners == ["dogs"]


def test_a_team_has_the_sum_of_its_seats(event):
    league = event()
    assert league.sheet("teams") == []
    for seat, team in {"ants": "North", "dogs": "North", "eels": "South"}.items():
        league.umpire("set-team", seat=seat, team=team)
    assert [list(row.values()) for row in league.sheet("teams")] == [
        ["North", ["ants", "dogs"], 1, 4, 24, 14],
        ["South", ["eels"], 2, 3, 0, 0],
    ]
    answer = explained(league, "north.score")
    assert answer.text == "4, as the sum of 3 for Ants and 1 for Dogs"
    assert [cause.amount for cause in answer.causes] == [3, 0, 1, 0]


def test_a_column_that_fails_is_blank_comes_last_and_tells_the_umpire(event):
    league = event(
        order=["-twice"],
        mean="me.let_in // sum(not b.bye for b in me.battles)",
        twice="2 * me.mean",
    )
    assert list(column(league, "twice").items()) == [
        ("ants", 8),
        ("cats", 8),
        ("bees", 10),
        ("dogs", 14),
        ("eels", None),
    ]
    (alert,) = alerts(league)
    assert "blank for Eels, since standings.columns.mean divides by 0" in alert
    assert alerts(league, "eels") == []
    assert explained(league, "eels.twice").text == (
        "blank, since its formula reads the mean of Eels, which is blank"
    )


def test_a_column_that_takes_too_many_steps_spoils_no_other(event, monkeypatch):
    monkeypatch.setattr(figures, "STEPS_FOR_A_COLUMN", 10_000)
    league = event(endless=f"sum({' + '.join(['a.let_in'] * 30)}{' for a in seats' * 5})")
    assert set(column(league, "endless").values()) == {None}
    assert column(league, "score")["cats"] == 4
    assert "Dogs and Eels, since standings.columns.endless takes more than" in alerts(league)[0]


def test_a_figure_leads_to_its_battles(event):
    league = event(total="10 * me.score - me.gold + len(me.battles)")
    first = league.game.seq - len(GAMES)
    faced = explained(league, "ants.faced")
    assert faced.value == 7
    assert [(c.seq, c.battle, c.amount, c.text) for c in faced.causes] == [
        (first, "battle-1", 3, "Ants v Bees (won 10 to 4) adds 3, for Bees."),
        (first + 2, "battle-3", 4, "Ants v Cats (lost 2 to 5) adds 4, for Cats."),
    ]
    total = explained(league, "eels.total")
    assert total.value == 21
    assert total.text.endswith("where me.score is 3 and me.gold is 10")
    assert [cause.text for cause in total.causes[:2]] == [
        "The bye of Eels adds 1 to len(me.battles).",
        "The bye of Eels adds 3 to the score.",
    ]
    assert "10" in total.causes[2].text
    with pytest.raises(NotFound, match=r"Did you mean 'ants\.score'"):
        explained(league, "ants.scroe")


def test_so_does_a_figure_in_a_league_with_no_formulas(event):
    margin = explained(event(columns=None), "ants.margin")
    assert (margin.value, [cause.amount for cause in margin.causes]) == (3, [6, -3])


def test_an_amended_result_changes_the_figures_and_their_reasons(event):
    league = event()
    draw = {"type": "played", "sides": ["ants", "bees"], "points": {"ants": 4, "bees": 4}}
    league.power("amend", seq=league.game.seq - len(GAMES), input=draw)
    assert column(league, "score") == {"bees": 4, "cats": 4, "eels": 3, "ants": 1, "dogs": 1}
    assert explained(league, "ants.score").causes[0].text == "Ants v Bees (drawn 4 to 4) adds 1."


def test_a_house_rule_changes_the_standings(event):
    league = event()
    changes = {
        "standings.columns.attack": "sum(b.scored for b in me.battles)",
        "standings.columns.let-in": None,
        "standings.order": ["attack"],
    }
    league.power("house-rule", set=changes)
    assert list(league.sheet("standings")[0].items())[2:] == [
        ("rank", 1),
        ("score", 3),
        ("faced", 4),
        ("attack", 13),
    ]
    with pytest.raises(Malformed, match=r"standings\.columns\.faced: .* has no 'score'"):
        league.power("house-rule", set={"standings.columns.score": None})
    with league.refuses("formulas in `standings` decide"):
        league.power("house-rule", set={"scoring.win": 2})
    assert league.verifies()


def test_a_house_rule_brings_in_standings_or_takes_them_out(event):
    league = event(columns=None)
    league.power("house-rule", set={"standings": {"order": ["-let-in"], "columns": COLUMNS}})
    assert next(iter(column(league, "let-in").items())) == ("eels", 0)
    league.power("house-rule", set={"standings": None})
    assert column(league, "margin")["ants"] == 3


def test_check_names_each_mistake_with_its_line():
    file = b"""extends = "open/league"
[standings]
order = ["scroe", "-a", "a"]
[standings.columns]
score = "sum(b.wno for b in me.battles)"
a = "me.b"
b = "sum(s.a for s in seats)"
rank = "1"
c-d = "me.battles"
c_d = "1"
"""
    found = [str(each) for each in check_file(file).mistakes]
    expected = [
        r"line 3, standings.order\[0\]: .*Did you mean 'score'",
        r"line 3, standings.order\[2\]: 'a' is in the order already",
        r"line 5, standings.columns.score: .*Did you mean 'won'",
        r"line 6, standings.columns.a: it depends on itself: a reads b reads a",
        r"line 8, standings.columns.rank: .*sheet's own",
        r"line 9, standings.columns.c-d: .*a list of battles, where a number",
        r"line 10, standings.columns.c_d: .*from 'c-d'",
    ]
    for pattern, mistake in zip(expected, found, strict=True):
        assert re.match(pattern, mistake)


def test_the_manuals_examples_are_sound():
    manual = (Path(__file__).parents[3] / "docs" / "formulas.md").read_text("utf-8")
    whole, more = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    checked = check_file((whole + more).encode())
    assert checked.mistakes == []
    written = list(tomllib.loads(whole + more)["standings"]["columns"])
    assert checked.scenario["standings"]["shown"] == written
