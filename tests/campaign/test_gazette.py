"""The gazette. Every expected sentence is worked out by hand from the inputs above it."""

import pytest

from battles.engine.schema.errors import NotFound, NotYours
from campaign.bots.autoplay import play_to_the_end
from campaign.logfiles.importing import import_log
from campaign.reading.gazette.issues import digest, gazette
from campaign.reading.news import news
from campaign.reading.sight import Sight
from campaign.service import Service
from tests.campaign.club.league import FILE, League
from tests.campaign.rules.open_campaign.marching.valley import seat, war
from tests.campaign.rules.warband.desert import BRUN, stored
from tests.driving import Driver
from tests.sampling import SHORT_GAMES, sampled


def issue(game, reader="spectator", turn=None):
    return gazette(Sight(game.game, reader), turn)


def parts(found):
    return {each.section: each.text for each in found.paragraphs}


def play(league, **points):
    return league.umpire("played", sides=list(points), points=points)


@pytest.fixture
def league():
    """After round 1 the order is Ants, Cats, Dogs, Bees, by wins and then by margin."""
    league = League.of(Service(None))
    league.umpire("set-holding", holding="mill", owner="ants")
    play(league, ants=9, bees=1)
    play(league, cats=5, dogs=4)
    league.umpire("close-round")
    return league


def a_bad_week(league):
    battle = league.arrange("ants", "bees", stake="mill")
    result = {"points": {"ants": 4, "bees": 7}, "fates": {"ants-chief": "dead"}}
    seq = league.umpire("report", battle=battle, **result, losses={"ants-foot": 3, "bees-foot": 1})
    play(league, cats=2, dogs=2)
    fields = {"skills": "Dodge", "injuries": "Leg wound"}
    league.send("cats", "change-warrior", piece="cats-chief", text=fields, reason="Rolled")
    league.umpire("close-round")
    return seq


def test_an_issue_tells_its_round_and_no_other(league):
    a_bad_week(league)
    assert issue(league).text.split("\n\n") == [
        "The club's league: Round 2",
        "— Cats on top —",
        "Results: Bees beat Ants, 7 to 4. Cats drew with Dogs, 2 to 2.",
        "The fallen: Chief (Ants) is dead. Ants lost 3 figures and Bees 1.",
        "Wounded and taken: Chief (Cats) is hurt (Leg wound).",
        "Advances: Chief (Cats) gains Dodge.",
        "Land: Bees took The Mill from Ants.",
        "The table: Cats went top, in place of Ants. Bees climbed 1 place, to 3rd. "
        "Dogs fell 1 place, to 4th.\n"
        "1. Cats (up 1): won 1, drawn 1, lost 0, score 4, margin 1\n"
        "2. Ants (down 1): won 1, drawn 0, lost 1, score 3, margin 5\n"
        "3. Bees (up 1): won 1, drawn 0, lost 1, score 3, margin -5\n"
        "4. Dogs (down 1): won 0, drawn 1, lost 1, score 1, margin -1",
    ]
    first = parts(issue(league, turn=1))
    assert first["results"] == "Ants routed Bees, 9 to 1. Cats edged out Dogs, 5 to 4."
    assert first["events"] == "Welcome to Ants, Bees, Cats and Dogs."
    assert (issue(league, turn=3).headline, issue(league, turn=3).is_empty) == ("All quiet", True)
    with pytest.raises(NotFound, match="no round 4"):
        issue(league, turn=4)


def test_a_seats_own_news_comes_first_and_once(league):
    a_bad_week(league)
    league.arrange("ants", "dogs", stake="ford")
    found = issue(league, "ants")
    assert found.text.split("\n\n")[1] == (
        "For Ants: You lost to Bees, 4 to 7. Chief is dead. You lost 3 figures. "
        "Bees took The Mill from you. You stand 2nd of 4, down 1 place."
    )
    assert parts(found)["results"] == "Cats drew with Dogs, 2 to 2."
    assert "land" not in parts(found)
    assert parts(issue(league, "ants", 3))["own"].endswith("still to fight Dogs for The Ford.")


@pytest.mark.parametrize("confirmer", ["rival", "umpire"])
def test_a_result_that_waits_is_no_battle_to_come(confirmer):
    league = League.of(Service(None), results=confirmer)
    battle = league.arrange("ants", "bees")
    league.arrange("cats", "dogs")
    league.send("ants", "submit", input={"type": "report", "battle": battle, "winner": "ants"})
    waits = "The result of Ants v Bees has been sent in, and will count once confirmed."
    assert parts(issue(league, "bees"))["own"] == waits
    club = parts(issue(league))
    assert (club["to-confirm"], club["to-come"]) == (waits, "Cats v Dogs.")


def test_it_tells_the_amended_history(league):
    away, seq = league.game.seq, a_bad_week(league)
    known = league.game.seq
    mended = {"type": "report", "battle": "battle-3", "points": {"ants": 7, "bees": 4}}
    league.power("amend", "Wrong way round", seq=seq, input=mended)
    found = parts(issue(league, turn=2))
    assert found["results"] == "Ants beat Bees, 7 to 4. Cats drew with Dogs, 2 to 2."
    assert not {"fallen", "land", "umpire"} & {*found}
    since = parts(digest(Sight(league.game, "spectator"), known))
    assert since["results"] == "Ants beat Bees, 7 to 4."
    assert since["land"] == "Ants took The Mill from Bees."
    assert since["umpire"] == "The umpire put the record right: Wrong way round."
    assert "advances" not in since
    league.power("rewind", to=away)
    assert (issue(league).turn, issue(league, turn=2).is_empty) == (1, True)


def test_the_same_log_gives_the_same_words(league):
    a_bad_week(league)
    elsewhere = Service(None)
    copy = Driver(elsewhere, import_log(elsewhere, league.export()).id)
    assert [issue(copy, "bees", n) for n in (1, 2)] == [issue(league, "bees", n) for n in (1, 2)]


def test_runs_and_upsets(league):
    play(league, ants=3, bees=1)
    play(league, ants=3, dogs=1)
    assert "Ants beat Dogs, 3 to 1, for a third win in a row." in issue(league).text
    league.umpire("close-round")
    play(league, ants=1, bees=3)
    assert issue(league).headline == "Ants upset by Bees"
    assert "for a first win in 3 battles" in parts(issue(league))["results"]
    assert "1 to 3, which ended a run of 3 wins." in parts(issue(league, "ants"))["own"]


def test_a_death_that_is_corrected_and_a_new_name_are_no_news(league):
    away = league.game.seq
    league.umpire("played", sides=["ants", "bees"], winner="ants", fates={"ants-chief": "dead"})
    league.power("correct", set={"ants-chief.fate": "survived"})
    league.umpire("rename", id="ants", name="Emmets")
    assert not {"fallen", "events"} & {*parts(issue(league))}
    assert "result" in [each.kind for each in news(Sight(league.game, "ants"), away).items]
    assert "newcomer" not in [each.kind for each in news(Sight(league.game, "cats"), away).club]


@pytest.mark.rule("umpire.editorial")
def test_an_editorial_is_written_changed_and_withdrawn(league):
    away = league.game.seq
    league.umpire("editorial", text="Well fought.", turn=1)
    league.umpire("editorial", text=" Well fought,\nall of you. ", turn=1)
    assert parts(issue(league, "bees"))["editorial"] == "Well fought,\nall of you."
    assert "Editorial, round 1: Well" in digest(Sight(league.game, "bees"), away).text
    league.umpire("editorial", text="Bring dice.")
    assert (issue(league).turn, parts(issue(league))["editorial"]) == (2, "Bring dice.")
    league.umpire("editorial")
    assert "editorial" not in parts(issue(league, turn=2))
    with league.refuses("Round 2 has no editorial"):
        league.umpire("editorial", text=" ")
    with league.refuses("no round 9"):
        league.umpire("editorial", text="Soon.", turn=9)
    with league.refuses("Only the umpire", NotYours):
        league.send("ants", "editorial", text="We were robbed.")
    league.power("rewind", to=away + 1)
    assert parts(issue(league))["editorial"] == "Well fought."
    assert league.verifies()


def test_a_secret_sheets_fate_is_in_its_owners_copy_alone():
    games = [stored(Service(None)) for _ in range(2)]
    for game, faces in zip(games, ([2, 2], [1, 1]), strict=True):
        game.send("umpire", "set-dice", seat="red", real=True)
        game.send("umpire", "open-battle", sides=["red", "blue"])
        game.send("umpire", "report", winner="blue", losses={BRUN: 1})
        game.send("red", "roll", faces=faces)
    assert "Brun drops to M 3." in parts(issue(games[0], "red"))["own"]
    assert parts(issue(games[1], "umpire"))["fallen"] == "Brun (the Red Company) is dead."
    for reader in ("blue", "spectator"):
        assert issue(games[0], reader).text == issue(games[1], reader).text


def test_a_files_fields_say_what_is_a_wound_and_what_an_advance():
    fields = {
        "aim": {"name": "Aim", "start": 3, "news": "advance"},
        "scars": {"name": "Scars", "news": "wound"},
        "advance-pay": {"name": "Advance pay"},
    }
    league = League.of(Service(None), file=FILE | {"fields": fields})
    away = league.game.seq
    changes = {"ants": {"aim": 1}, "bees": {"aim": -1}, "cats": {"scars": 1}}
    for side, values in (changes | {"dogs": {"advance-pay": 5}}).items():
        league.send(side, "change-warrior", piece=f"{side}-chief", add=values, reason="Rolled")
    league.send("dogs", "retire-warrior", piece="dogs-foot", reason="Eaten")
    found = parts(digest(Sight(league.game, "spectator"), away))
    assert found["fallen"] == "Foot (Dogs) is struck off the roster."
    assert found["advances"] == "Chief (Ants) rises to Aim 4."
    assert found["wounds"] == "Chief (Bees) drops to Aim 2. Chief (Cats) now has Scars 1."


def test_a_death_that_a_player_chose_over_a_doctors_fee_is_told():
    options = [
        {"name": "Pay"},
        {"name": "Refuse", "do": [{"lose": "figures", "amount": 10, "on": "units"}]},
    ]
    file = FILE | {"after": {"lost": [{"choose": "The doctor wants paying.", "options": options}]}}
    league = League.of(Service(None), file=file)
    away = league.umpire("played", sides=["ants", "bees"], winner="ants")
    league.send("bees", "choose", option=league.offered("bees")["choose"].values("option")[1])
    assert parts(issue(league))["fallen"] == "Foot (Bees) is wiped out. Bees lost 10 figures."
    assert [each.kind for each in news(Sight(league.game, "bees"), away).items] == ["death"]


def test_a_club_of_a_hundred_gets_a_few_paragraphs():
    seats = [{"id": f"s{n}", "name": f"Band {n}"} for n in range(100)]
    league = League.start(Service(None), {"extends": "open/league", "seats": seats})
    for n in range(0, 100, 2):
        play(league, **{f"s{n}": 200 - n, f"s{n + 1}": 1})
    found = issue(league, "s1")
    assert parts(found)["results"].endswith("176 to 1. The chronicle has 37 more results.")
    assert [place.rank for place in found.table] == [*range(1, 13), 100]
    assert found.text.endswith("And 87 more.") and len(found.text) < 2000


@pytest.mark.parametrize(
    "scenario", sampled(["open/turf", "open/ladder", "open/campaign"], quick=SHORT_GAMES)
)
def test_every_result_of_a_bots_campaign_is_in_its_rounds_issue(scenario):
    game = Driver.start(Service(None), scenario)
    play_to_the_end(game.service, game.id)
    issues = {turn: issue(game, turn=turn) for turn in game.state.turns}
    fought = [row for row in game.sheet("battles") if row["status"] == "played"]
    assert fought
    for row in fought:
        assert row["name"] in parts(issues[row["turn"]])["results"]
    assert [turn for turn, each in issues.items() if "ending" in parts(each)] == [game.state.round]


def test_a_battle_has_no_gazette(shells):
    with pytest.raises(NotFound, match="no gazette"):
        issue(shells)


@pytest.mark.parametrize(
    ("fog", "reds", "blues", "clubs"),
    [
        ({}, "You took B from Blue.", "Red took B from you.", "Red took B from Blue."),
        ({"sight": 1}, "You took B.", "You lost B.", None),
    ],
)
def test_a_maps_places_are_land_as_far_as_the_reader_knows(fog, reds, blues, clubs):
    places = {"b": {"owner": "blue"}, "g": {"owner": "blue"}}
    game = war(seat("red", van="a"), seat("blue", rear="g"), places=places, **fog)
    game.turn().turn(van="b")
    assert parts(issue(game, "red", 2))["own"].startswith(reds)
    assert parts(issue(game, "blue", 2))["own"].startswith(blues)
    assert parts(issue(game, turn=2)).get("land") == clubs
    game.power("end-game")
    assert "land" not in parts(issue(game, "red", 3))
