"""A campaign and its engine-played battle: muster, report, and mending the report."""

import pytest

from battles.engine.schema.errors import Refused
from campaign import access
from campaign.battle_games import battles_in_play
from campaign.bots.autoplay import play_to_the_end
from campaign.reading.sight import Sight
from campaign.reading.views import list_games, view
from tests.campaign.rules.expedition.club import CLUB
from tests.driving import Driver

pytestmark = pytest.mark.on("sqlite", "postgres")


@pytest.fixture
def club(service):
    club = Driver.start(service, {**CLUB, "real_dice": ["wilkinson"]}, options={"stores.forage": 3})
    club.send("wilkinson", "draw")
    club.send("wilkinson", "card", card="challengers-specimens")
    club.send("umpire", "play")
    return club


@pytest.fixture
def hunt(club):
    return Driver(club.service, battles_in_play(club.game)[0].id)


def lose_a_beater(hunt):
    removal = hunt.power("remove-piece", piece="bow-1")
    hunt.power("end-game", winners=["the-beasts"])
    hunt.send("umpire", "close")
    return removal


def test_the_battle_has_its_derived_seed_and_takes_the_campaigns_tokens(service, club, hunt):
    assert hunt.game.seed == "79bba9ba18e550f83e0748a0cf2dae3a3b503f91705519b6f49875c85ae6f3ee"
    seats = {seat: access.admit(service.store, t, hunt.id)[1] for seat, t in club.tokens.items()}
    assert (seats["wilkinson"], seats["slavers"]) == ("wilkinson", "spectator")


def test_closing_reports_once(service, club, hunt):
    play_to_the_end(service, hunt.id)
    assert (club.state.round, club.values["expedition.ammunition"]) == (2, 2)
    with pytest.raises(Refused, match="closed already"):
        hunt.send("umpire", "close")
    assert club.verifies()


@pytest.mark.parametrize(
    "meanwhile", [{"riders.in_play": False}, {"riders.figures": 1}], ids=["removed", "thinned"]
)
def test_a_battle_reports_though_its_men_have_left_the_campaign(club, hunt, meanwhile):
    club.power("correct", set=meanwhile)
    lose_a_beater(hunt)
    assert (club.state.round, club.values["riders.in_play"]) == (2, False)


def test_a_result_typed_meanwhile_stands(club, hunt):
    club.send("umpire", "report", losses={"sikhs": 1})
    lose_a_beater(hunt)
    assert (club.values["sikhs.figures"], club.values["riders.figures"]) == (11, 12)


@pytest.mark.rule("umpire.amend")
def test_mending_a_closed_battle_mends_its_campaign(club, hunt):
    removal = lose_a_beater(hunt)
    club.send("wilkinson", "hire-levies")
    seen = hunt.preview("amend", seq=removal, drop=True, reason="Wrong base")
    assert [change.text for change in seen.campaign.changes] == [
        "Mounted Infantry: figures: 10 → 12"
    ]
    hunt.power("amend", seq=removal, drop=True)
    assert (club.values["riders.figures"], club.values["expedition.ammunition"]) == (12, 2)
    assert club.values["levies-1.in_play"]
    assert club.verifies()


def test_a_campaign_rewound_past_a_report_can_have_it_again(club, hunt):
    waiting = club.game.seq
    lose_a_beater(hunt)
    club.power("rewind", to=waiting)
    hunt.send("umpire", "close")
    assert club.values["riders.figures"] == 10


def test_a_battle_that_was_played_stands_through_an_amendment(club, hunt):
    lose_a_beater(hunt)
    club.power("amend", seq=1, before=[{"type": "barter"}])
    assert (club.state.battles_opened, club.values["riders.figures"]) == (1, 10)
    assert club.verifies()


def test_mending_a_battle_keeps_what_was_amended_in_its_report(club, hunt):
    lose_a_beater(hunt)
    report = club.game.record(club.game.seq)
    losses = {**report.input["losses"], "sikhs": 1}
    club.power("amend", seq=report.seq, input={**report.input, "losses": losses})
    hunt.power("place-piece", kind="bow-1")
    assert (club.values["sikhs.figures"], club.values["riders.figures"]) == (11, 12)


def test_a_battle_and_its_campaign_say_when_they_are_out_of_step(service, club, hunt):
    def seen(game):
        return view(Sight(game.game, "umpire"))

    sent = club.game.seq
    lose_a_beater(hunt)
    assert (seen(hunt).alerts, seen(hunt).prompts) == ([], [])
    hunt.power("rewind", to=0)
    assert "keeps it until it is closed again" in seen(hunt).alerts[-1]
    with pytest.raises(Refused, match="Fork it"):
        play_to_the_end(service, hunt.id)
    hunt.power("rewind", to=hunt.game.seq - 1)
    club.power("rewind", to=sent)
    assert "closed again" in seen(club).alerts[-1]
    assert [form.type for form in seen(hunt).prompts[0].offers] == ["close"]
    assert hunt.preview("close").campaign.story
    club.power("rewind", to=sent - 1)
    assert [row.void for row in list_games(service.store)] == [False, True]


def test_a_battle_reports_though_an_amendment_unhired_its_men(service):
    club = Driver.start(service, {**CLUB, "real_dice": ["wilkinson"]})
    hired = club.send("wilkinson", "hire-levies")
    club.send("wilkinson", "draw")
    club.send("wilkinson", "card", card="the-wasimba-village")
    club.send("umpire", "play")
    club.power("amend", seq=hired, drop=True)
    battle = Driver(service, battles_in_play(club.game)[0].id)
    battle.power("correct", set={"levies-1.figures": 9, "sikhs.figures": 9})
    battle.power("end-game", winners=["wilkinson"])
    battle.send("umpire", "close")
    assert club.values["sikhs.figures"] == 9
