"""An open battle keeps its secrets, and rolls from no seed that a player can work out."""

import pytest

from api.pages.saved import saved_replay
from battles.engine.log.events import Rolled
from battles.engine.log.seeds import battle_seed
from battles.engine.schema.errors import NotYours, Refused
from campaign.battle_games import battles_in_play
from campaign.bots.autoplay import play_to_the_end
from campaign.logfiles.importing import import_log
from campaign.logfiles.jsonl import read_sections
from campaign.logfiles.verify import verify
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.service import Service
from tests.campaign.starter import RAID_IS_READY, at_the_raid, close, play
from tests.driving import ROOT, Driver, as_file, lines
from tests.outlets import outlets
from tests.recording import contents
from tests.sampling import sampled
from tests.saved import unpacked

SECRET = "Lurking Ogre"
SEED = "seed-of-the-war"


def opened_after_closing(war):
    close(war)
    war.power("rewind", to=RAID_IS_READY)
    return play(war)


def open_at_closing(war):
    raid = play(war)
    close(war)
    return raid


def reported_by_hand_before_closing(war):
    raid = play(war)
    war.send("umpire", "report", winner="red")
    close(war)
    return raid


def void_at_closing(war):
    raid = play(war)
    war.power("rewind", to=RAID_IS_READY)
    close(war)
    return raid


def brought_back_after_closing(war):
    raid = void_at_closing(war)
    war.power("rewind", to=RAID_IS_READY + 1)
    return raid


def opened_by_amending_a_closed_campaign(war):
    close(war)
    war.power("amend", seq=RAID_IS_READY + 1, before=[{"type": "play"}])
    return Driver(war.service, view(Sight(war.game, "umpire")).battles[0].id)


def opened_between_two_closings(war):
    raid = opened_after_closing(war)
    close(war)
    return raid


WAYS = [
    opened_after_closing,
    open_at_closing,
    reported_by_hand_before_closing,
    void_at_closing,
    brought_back_after_closing,
    opened_by_amending_a_closed_campaign,
    opened_between_two_closings,
]


def hide(raid):
    raid.send("blue", "place", name=SECRET, hidden=True)


def all_that_is_read_by(seat, *games):
    return "".join(
        f"{outlets(game, seat)} {game.export(seat)} {view(Sight(game.game, seat)).seed}"
        + unpacked(saved_replay(game.game, seat))
        for game in games
    )


def last_roll(game):
    return next(e for e in game.game.record(game.game.seq).events if isinstance(e, Rolled))


def copied(game, seat=None):
    elsewhere = Service(None)
    return Driver(elsewhere, import_log(elsewhere, game.export(seat)).id)


@pytest.mark.parametrize("way", sampled(WAYS, quick=WAYS[:2]))
def test_an_open_battle_keeps_its_secrets_and_its_dice(service, way):
    raid = way(war := at_the_raid(service, SEED))
    hide(raid)
    raid.send("red", "roll-dice", dice="8d6")
    assert last_roll(raid).source == "seed"
    copy = copied(war)
    assert war.verifies() and raid.verifies() and copy.verifies()
    assert SECRET in all_that_is_read_by("blue", raid)
    for read in (all_that_is_read_by("red", war, raid), all_that_is_read_by("spectator", copy)):
        assert SECRET not in read
        assert raid.game.seed not in read
        assert SEED not in read or raid.game.seed != battle_seed(SEED, 1)
    assert not verify(read_sections(war.export("red"))).failed
    with pytest.raises(Refused, match="no seed"):
        copied(war, "red")


@pytest.mark.parametrize("way", WAYS)
def test_all_is_public_once_the_battle_is_closed_too(service, way):
    raid = way(war := at_the_raid(service, SEED))
    hide(raid)
    close(raid, "red")
    assert war.export("red") == war.export()
    assert view(Sight(war.game, "red")).seed == SEED
    assert copied(war, "red").verifies()


def test_a_closed_campaign_says_which_battle_keeps_it_private(service):
    raid = void_at_closing(war := at_the_raid(service))
    [alert] = view(Sight(war.game, "red")).alerts
    assert alert.startswith(f"The Raid (game {raid.id}) is still open.")
    with pytest.raises(NotYours, match="closed"):
        Sight(war.game, "red", side="blue")
    close(raid)
    assert view(Sight(war.game, "red")).alerts == []


def test_only_a_battle_opened_after_closing_differs_between_two_plays_of_a_seed(service):
    assert play(at_the_raid(service)).game.seed == battle_seed("border", 1)
    one, other = (opened_after_closing(at_the_raid(service)) for _ in range(2))
    assert one.game.seed != other.game.seed


def test_bots_play_a_battle_opened_after_closing_and_it_reports(service):
    raid = opened_after_closing(war := at_the_raid(service))
    assert play_to_the_end(service, raid.id).state().closed
    assert battles_in_play(war.game) == []
    assert war.verifies()


def test_a_battle_opened_before_closing_must_have_its_derived_seed(service):
    war, other = at_the_raid(service), at_the_raid(service, "another seed")
    play(war)
    file = lines(war.export())[:-2] + lines(play(other).export())
    [problem] = verify(read_sections(as_file(file))).problems[:1]
    assert "the seed is not the one" in problem


def test_a_closed_battle_that_is_played_on_keeps_its_new_secrets(service):
    raid = play(war := at_the_raid(service))
    close(raid)
    close(war)
    raid.power("rewind", to=0)
    assert raid.export("red") == raid.export()
    hide(raid)
    assert SECRET not in all_that_is_read_by("red", war, raid)
    raid.send("red", "roll-dice", dice="d6")
    assert raid.state.prompts[0].types == ["roll"]
    raid.send("red", "roll", faces=[4])
    close(raid)
    assert war.export("red") == war.export()


def test_a_fork_of_a_closed_campaign_has_battles_of_its_own(service):
    war = at_the_raid(service)
    close(war)
    fork = Driver(service, service.fork(war.id, RAID_IS_READY).id)
    raid = play(fork)
    hide(raid)
    read = all_that_is_read_by("red", war, fork, raid)
    assert not [each for each in (SECRET, fork.game.seed, raid.game.seed) if each in read]
    assert fork.verifies()


@pytest.mark.parametrize("number", [1, 2], ids=["open-at-closing", "opened-after-closing"])
def test_a_battle_whose_seed_the_first_release_gave_away_goes_on_with_real_dice(service, number):
    data = contents(ROOT / "fixtures/released/format-1-seed-shown/border-war.jsonl.gz")
    war = Driver(service, import_log(service, data).id)
    raid = Driver(service, read_sections(data)[number].header.id)
    assert raid.game.seed == battle_seed(view(Sight(war.game, "red")).seed, number)
    assert "real dice only" in view(Sight(raid.game, "red")).alerts[-1]
    hide(raid)
    assert SECRET not in all_that_is_read_by("red", war, raid)
    with pytest.raises(Refused, match="Roll real dice"):
        raid.send("umpire", "free-roll", label="weather")
    assert raid.game.seq == 1
    raid.send("red", "roll-dice", dice="2d6")
    assert [form.type for form in view(Sight(raid.game, "red")).prompts[0].offers] == ["roll"]
    with pytest.raises(Refused, match="Roll real dice"):
        raid.send("red", "roll-for-me")
    raid.send("red", "roll", faces=[2, 5])
    assert (last_roll(raid).faces, last_roll(raid).source) == ([2, 5], "typed")
    verdict = verify(read_sections(copied(war).export()))
    assert (verdict.chain, verdict.dice, verdict.problems) == ("ok", "ok", [])
    assert raid.verifies()
