"""Deadlines: when they fall, and what they send."""

from datetime import UTC, date, datetime, timedelta

import pytest

from battles.engine.schema.errors import Malformed, Refused
from campaign.battle_games import battles_in_play
from campaign.between.deadlines import DeadlinesJob
from campaign.between.jobs import Ticked
from campaign.between.timetables import (
    clear_deadline,
    extend_deadline,
    pause_deadline,
    set_deadline,
)
from campaign.reading.deadlines import deadline_of
from campaign.reading.owing import owed
from campaign.reading.sight import Sight
from campaign.service import Service
from tests.campaign.club.league import FILE, League
from tests.clock import Clock
from tests.driving import Driver, streamed

THURSDAY = "2027-03-04T20:00Z"


@pytest.fixture
def clock(service):
    return Clock(service)


@pytest.fixture
def league(service, clock):
    return weekly(League.of(service))


def weekly(game, every="1 week"):
    set_deadline(game.service, game.id, "2027-03-04 20:00", "Europe/London", every)
    return game


def due(game):
    return (found := deadline_of(game.game)) and found.due.isoformat(timespec="minutes")


def sent(game):
    return [(r.seat, r.type) for r in game.game.records() if r.sent_by == "deadline"]


class TestWhen:
    @pytest.mark.parametrize(
        ("zone", "first", "times"),
        [
            ("Europe/London", "03-27 20:00", ["03-28T20:00+01:00", "03-29T20:00+01:00"]),
            # That night has no half past one.
            ("Europe/London", "03-27 01:30", ["03-28T02:30+01:00", "03-29T01:30+01:00"]),
            # That night has it twice.
            ("America/New_York", "11-06 01:30", ["11-07T01:30-04:00", "11-08T01:30-05:00"]),
        ],
    )
    def test_it_keeps_to_the_clubs_clocks(self, league, clock, zone, first, times):
        set_deadline(league.service, league.id, f"2027-{first}", zone, "day")
        for round, time in enumerate(times, 2):
            clock.tick(due(league))
            assert (league.state.round, due(league)) == (round, f"2027-{time}")

    def test_a_month_asleep_moves_on_once_and_leaves_the_next_round_time(self, league, clock):
        assert clock.tick("2027-04-01T18:00Z") == [
            "The deadline for round 1 passed. Round 2 has begun."
        ]
        assert clock.tick(hours=2) == []
        assert (league.state.round, due(league)) == (2, "2027-04-08T20:00+01:00")

    def test_a_round_that_began_early_is_not_cut_short(self, league, clock):
        league.umpire("close-round")
        assert due(league) == "2027-03-11T20:00+00:00"
        assert clock.tick(THURSDAY) == []
        assert due(league) == "2027-03-11T20:00+00:00"
        clock.tick(weeks=1)
        assert league.state.round == 3

    def test_whatever_would_move_or_end_it_warns_first(self, league):
        def warned(type, **fields):
            return [each for each in league.preview(type, **fields).cautions if "deadline" in each]

        first, second = "Thu 4 Mar 2027, 20:00 GMT", "Thu 11 Mar 2027, 20:00 GMT"
        lapses = [f"With this, the deadline of {first} will lapse, and none will follow."]
        assert warned("pair") == []
        assert warned("close-round") == [
            f"With this, the deadline will move from {first} to {second}."
        ]
        assert warned("close-round", last=True) == warned("end-game", reason="Spring") == lapses
        before = weekly(league, "").game.seq
        assert warned("close-round") == lapses
        league.umpire("close-round")
        assert warned("rewind", to=before, reason="Too soon") == [
            f"With this, the deadline of {first} will apply again."
        ]

    def test_a_round_whose_end_needs_dice_warns_too(self, service, clock):
        windfall = {"at": "turn-end", "effects": [{"gain": "gold", "amount": "1d6"}]}
        league = weekly(League.of(service, file=FILE | {"triggers": {"windfall": windfall}}))
        for last, words in ((False, "to Thu 11 Mar"), (True, "will lapse")):
            seen = league.preview("close-round", last=last)
            assert seen.stops_at and words in seen.cautions[-1]

    def test_the_last_player_to_be_done_is_warned_that_it_moves(self, service, clock):
        league = weekly(League.in_turns(service, 2))
        for seat, warnings in (("ants", 0), ("bees", 1)):
            assert len(service.preview(league.id, seat, {"type": "done"}).cautions) == warnings
            league.send(seat, "done")
        assert due(league) == "2027-03-11T20:00+00:00"

    def test_a_single_one_lapses_with_its_round(self, league, clock):
        weekly(league, "").umpire("close-round")
        assert (due(league), clock.tick(weeks=9), league.state.round) == (None, [], 2)

    def test_a_single_one_acts_once(self, league, clock):
        weekly(league, "")
        assert (len(clock.tick(THURSDAY)), clock.tick(weeks=9), due(league)) == (1, [], None)

    def test_extending_moves_only_the_next(self, league, clock):
        extend_deadline(league.service, league.id, "2 days")
        assert clock.tick(THURSDAY) == []
        assert len(clock.tick(days=2)) == 1
        assert due(league) == "2027-03-11T20:00+00:00"

    @pytest.mark.parametrize(("every", "then"), [("1w", "03-25T20:00"), ("", "03-21T20:00")])
    def test_a_pause_gives_back_the_time_that_was_left(self, league, clock, every, then):
        pause_deadline(league.service, weekly(league, every).id)
        assert clock.tick("2027-03-18T12:00Z") == []
        pause_deadline(league.service, league.id, False)
        assert (clock.tick(minutes=1), due(league)) == ([], f"2027-{then}+00:00")

    def test_a_cleared_one_does_nothing(self, league, clock):
        clear_deadline(league.service, league.id)
        assert (clock.tick(weeks=2), due(league)) == ([], None)

    def test_one_that_fell_in_the_archive_comes_back_paused(self, league, clock):
        league.service.archive(league.id)
        clock.tick(weeks=2)
        league.service.archive(league.id, False)
        assert (clock.tick(weeks=2), deadline_of(league.game).paused) == ([], True)

    def test_one_that_is_set_as_another_worker_ends_the_round_stands(self, league, clock, db):
        opened = league.service.game

        def open_as_it_passes(id):
            game, league.service.game = opened(id), opened
            with Service(db) as other:
                DeadlinesJob(other).run(datetime.fromisoformat(THURSDAY), Ticked())
            return game

        league.service.game = open_as_it_passes
        set_deadline(league.service, league.id, "2027-03-20 20:00")
        assert (league.state.round, due(league)) == (2, "2027-03-20T20:00+00:00")

    def test_an_idle_tick_writes_nothing_and_says_when_to_come_back(self, league, clock):
        job, last = DeadlinesJob(league.service), league.service.store.database.last_change()
        assert job.run(clock.now, Ticked()) == deadline_of(league.game).due
        assert league.service.store.database.last_change() == last

    @pytest.mark.parametrize(
        ("words", "problem"),
        [
            (("2027-03-04", "UTC"), "not a day and a time"),
            (("2027-02-04 20:00", "UTC"), "That time has passed"),
            (("2037-02-04 20:00", "UTC"), "a year away"),
            (("2027-03-04 20:00", "New York"), "Did you mean 'America/New_York'"),
            (("2027-03-04 20:00", "UTC", "0 days"), "not a length of time"),
            (("2027-03-04 20:00", "UTC", "1 month"), "not a length of time"),
        ],
    )
    def test_a_mistake_is_named_and_changes_nothing(self, league, words, problem):
        with pytest.raises((Malformed, Refused), match=problem):
            set_deadline(league.service, league.id, *words)
        assert due(league) == "2027-03-04T20:00+00:00"


class TestPairing:
    def test_each_round_is_paired_as_the_last_was(self, league, clock):
        league.umpire("pair", system="all-play-all", day="2027-03-03")
        met = league.pairs()
        for _ in range(2):
            [text] = clock.tick(due(league))
            assert text.endswith("has begun. It is paired.")
            met += league.pairs()
        # Four seats make six pairs, in three rounds.
        assert len(met) == len({frozenset(pair) for pair in met}) == 6
        assert [row["day"] for row in league.sheet("battles")][2:] == [None] * 4
        assert league.verifies()

    def test_warbands_are_paired_again_though_their_battles_were_put_off(self, service, clock):
        options = {"players": 4, "battles": "table"}
        game = weekly(Driver.start(service, "warband/desert", options=options))
        game.send("umpire", "pair", system="all-play-all")
        for _ in range(2):
            [text] = clock.tick(due(game))
            assert text.endswith("has begun. It is paired.")
        rows = game.sheet("battles")
        assert len(rows) == len({frozenset(row["sides"]) for row in rows}) == 6
        assert [row["status"] == "postponed" for row in rows] == [True] * 4 + [False] * 2
        assert game.verifies()

    def test_not_after_a_single_deadline_or_a_round_that_was_not_paired(self, league, clock):
        league.umpire("pair")
        weekly(league, "")
        clock.tick(THURSDAY)
        set_deadline(league.service, league.id, "2027-03-11 20:00", every="week")
        clock.tick(due(league))
        assert sent(league) == [("umpire", "close-round")] * 2

    def test_a_knock_out_with_an_unplayed_tie_is_left_to_the_umpire(self, league, clock):
        league.umpire("pair", system="knock-out")
        [text] = clock.tick(THURSDAY)
        assert text.endswith("It could not be paired, so the umpire must.")
        assert (league.state.round, league.pairs()) == (2, [])


class TestWhatIsSent:
    def test_a_league_is_answered_for_and_no_result_is_made_up(self, league, clock):
        unplayed = league.arrange("cats", "dogs")
        league.send("ants", "played", rival="bees", winner="ants")
        league.send("cats", "challenge", rival="bees")
        debts = owed(Sight(league.game, "bees"), clock.now.date())
        assert {debt.deadline for debt in debts} == {deadline_of(league.game).due}
        clock.tick(THURSDAY)
        assert sent(league) == [
            ("bees", "turn-down"),
            ("bees", "confirm"),
            ("umpire", "close-round"),
        ]
        assert [row["winner"] for row in league.sheet("battles")] == [None, "ants"]
        assert league.story("ants")[-1].heading == "The deadline closed the round"
        league.umpire("report", battle=unplayed, winner="cats")
        assert league.verifies()

    def test_what_came_in_at_the_last_moment_waits_for_the_next(self, league, clock):
        clock.tick("2027-03-04T19:00Z")
        league.send("ants", "played", rival="bees", winner="ants")
        clock.tick(THURSDAY)
        assert sent(league) == [("umpire", "close-round")]
        clock.tick(weeks=1)
        assert sent(league)[1:] == [("bees", "confirm"), ("umpire", "close-round")]

    def test_it_stays_the_deadlines_through_an_amendment(self, service, clock):
        league = weekly(League.in_turns(service, 2))
        note = league.umpire("note", text="Tea")
        league.send("ants", "done")
        clock.tick(THURSDAY)
        with league.refuses("The deadline made that move"):
            league.send("bees", "take-back")
        league.power("amend", seq=note, drop=True)
        assert league.story()[-1].heading == "The deadline, for Bees, finished giving orders"
        assert league.verifies()

    def test_only_the_absent_have_their_dice_and_choices_settled(self, service, clock):
        fight = {"battles": {"raid": {"name": "Raid", "sides": "rival"}}}
        events = {"each_turn": [{"gain": "gold", "amount": "d6"}, {"fight": "raid"}]}
        league = weekly(League.in_turns(service, 3, FILE | fight | events))
        league.umpire("set-dice", seat="ants", real=True)
        league.umpire("set-dice", seat="cats", real=True)
        for seat in ("bees", "cats"):
            league.send(seat, "done")
        clock.tick(THURSDAY)
        assert sent(league) == [("ants", "done"), ("ants", "roll-for-me"), ("ants", "choose")]
        assert {prompt.seat for prompt in league.state.prompts} == {"bees", "cats"}
        clock.tick(weeks=1)
        assert league.state.round == 2
        assert [row["status"] for row in league.sheet("battles")] == ["postponed"] * 3
        assert league.verifies()

    def test_a_die_for_a_rounds_end_waits_only_for_a_player_who_was_heard_from(
        self, service, clock
    ):
        pay = {"at": "turn-end", "effects": [{"gain": "gold", "amount": "d6"}]}
        league = weekly(League.of(service, 2, FILE | {"triggers": {"pay": pay}}))
        league.umpire("set-dice", seat="ants", real=True)
        clock.tick(THURSDAY)
        closed = [("umpire", "close-round"), ("ants", "roll-for-me")]
        assert (sent(league), league.state.round) == (closed, 2)

        clock.tick(days=1)
        league.send("ants", "give", to="bees", goods={"gold": 1})
        [said] = clock.tick(days=6)
        assert "still waits for Ants" in said
        clock.tick(weeks=1)
        assert (sent(league), league.state.round) == (closed * 2, 3)

    def test_a_player_whose_input_an_amendment_repeats_was_not_heard_from(self, service, clock):
        pay = {"at": "turn-end", "effects": [{"gain": "gold", "amount": "d6"}]}
        league = League.of(service, 2, FILE | {"triggers": {"pay": pay}})
        league.umpire("set-dice", seat="ants", real=True)
        note = league.umpire("note", text="Tea")
        league.send("ants", "give", to="bees", goods={"gold": 1})
        weekly(league)
        clock.tick(days=1)
        league.power("amend", seq=note, drop=True)
        clock.tick(THURSDAY)
        assert sent(league) == [("umpire", "close-round"), ("ants", "roll-for-me")]

    def test_a_round_that_ends_just_after_its_deadline_keeps_the_weekly_pace(self, service, clock):
        events = {"each_turn": [{"gain": "gold", "amount": "d6"}]}
        league = weekly(League.in_turns(service, 2, FILE | events))
        league.umpire("set-dice", seat="ants", real=True)
        league.send("ants", "done")
        clock.tick(THURSDAY)
        clock.tick(hours=2)
        league.send("ants", "roll", faces=[3])
        assert (league.state.round, due(league)) == (2, "2027-03-11T20:00+00:00")

    def test_a_warbands_aftermath_is_rolled_and_its_unplayed_battle_put_off(self, service, clock):
        options = {"players": 4, "battles": "table"}
        game = weekly(Driver.start(service, "warband/desert", options=options))
        red, blue, *others = game.state.seats
        game.send("umpire", "set-dice", seat=red, real=True)
        game.send("umpire", "open-battle", sides=[red, blue])
        game.send("umpire", "open-battle", sides=others)
        game.send("umpire", "report", battle="battle-1", winner=red)
        assert game.state.pauses
        clock.tick(THURSDAY)
        assert {*sent(game)[:-1]} <= {(red, "roll-for-me"), (red, "choose")}
        assert (game.state.round, game.state.pauses) == (2, [])
        assert [row["status"] for row in game.sheet("battles")][1] == "postponed"
        assert game.verifies()

    def test_an_expeditions_battle_waits_and_the_bot_gets_its_silent_seat(self, service, clock):
        game = weekly(Driver.start(service, "expedition/wilkinson", seed="a"))
        [said] = clock.tick(THURSDAY)
        assert sent(game) == [("wilkinson", "draw")]
        assert "still waits for the umpire: Fight The Slave Caravan" in said
        game.send("umpire", "play")
        battle = Driver(service, battles_in_play(game.game)[0].id)
        clock.tick(minutes=1)
        battle.send("wilkinson", "deploy")
        assert {prompt.seat for prompt in battle.state.prompts} == {"slavers"}
        clock.tick(weeks=1)
        assert sent(battle) == [("slavers", "set-bot")]
        clock.tick()
        assert {prompt.seat for prompt in battle.state.prompts} == {"wilkinson"}
        assert game.verifies()


def test_by_command(hongo, service):
    game = Driver.start(service, "open/turf")
    assert "There is no deadline" in hongo("deadline", game.id).out
    soon = f"{date.today() + timedelta(days=2)} 20:00"
    assert "time zone" in hongo("deadline", game.id, soon, code=1).err
    hongo("deadline", game.id, soon, "--zone", "asia/tokyo", "--every", "2w")
    hongo("deadline", game.id, "--extend", "90m")
    assert "21:30 JST, and then every 2 weeks" in hongo("show", game.id, "--as", "eels").out
    assert hongo("deadline", game.id, "--pause", "--json").json["next"]["paused"]
    hongo("deadline", game.id, "--resume", "--clear", code=2)
    assert hongo("deadline", game.id, "--clear", "--json").json["next"] is None


def test_by_the_api_and_a_server_acts_on_it_by_itself(service, http):
    league = League.of(service, 2)
    umpire, path = http(league.tokens["umpire"]), f"/api/games/{league.id}/deadline"
    assert umpire.patch(path, json={"paused": True}).status_code == 422
    assert umpire.patch(path, json={}).status_code == 400
    # It is set as if a week ago, so it is due by the server's own clock.
    today = datetime.now(UTC)
    service.now = lambda: today - timedelta(weeks=1)
    with streamed(umpire, league.id, after=league.game.seq) as entries:
        set_deadline(service, league.id, (today - timedelta(hours=1)).isoformat(), "UTC", "1w")
        assert next(entries)["heading"] == "The deadline closed the round"
    assert umpire.get(path).json()["last"]["inputs"] == 1
    at = f"{today.date() + timedelta(days=2)}T20:00"
    assert umpire.put(path, json={"at": at}).json()["next"]["due"] == f"{at}:00Z"
    later = umpire.patch(path, json={"extend": "2 hours"}).json()["next"]
    assert later["text"].endswith("22:00 UTC")
    assert (
        http(league.tokens["spectator"]).get(f"/api/games/{league.id}").json()["deadline"] == later
    )
    assert umpire.delete(path).json()["next"] is None
