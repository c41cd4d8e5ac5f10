"""Joining, leaving, challenges, confirmed results and trades. Every warband has 100 gold."""

import pytest

from battles.engine.schema.errors import Malformed, Refused
from campaign.battle_games import battles_in_play
from campaign.bots.autoplay import play_to_the_end
from campaign.reading.amended import moment
from campaign.reading.changed import changed_since
from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.campaign.rules.warband.desert import (
    BRUN,
    CAPTAIN,
    CHAMPION,
    GROUP,
    desert,
    refused,
    standing,
)
from tests.driving import Driver

SEATS = ["red", "blue", "green", "yellow"]
# A captain for 60 gold, and two warriors for 25 each.
THREE = [{"kind": "captain"}, {"kind": "warrior", "number": 2}]


def club(service, red=None, **options):
    private = dict.fromkeys(SEATS, standing()) | {"red": red or standing()}
    options = {"players": 4, "battles": "table", **options}
    return Driver.start(service, {"extends": "warband/desert", "private": private}, options=options)


def meet(game, one="red", other="blue", **terms):
    game.send(one, "challenge", rival=other, **terms)
    game.send(other, "accept")


def fight(game, winner, loser):
    meet(game, winner, loser)
    game.send("umpire", "report", battle=game.sheet("battles")[-1]["id"], winner=winner)


def tell(game, seat, **result):
    return game.send(seat, "submit", input={"type": "report", **result})


def records(game):
    return {row["side"]: (row["won"], row["drawn"], row["lost"]) for row in game.sheet("standings")}


def statuses(game):
    return [row["status"] for row in game.sheet("battles")]


def waited_for(game):
    return {prompt.seat for prompt in game.state.prompts}


def gold(game, *seats):
    return [game.values[f"{seat}.gold"] for seat in seats]


def untouched(game):
    """Red has had no aftermath: it has drunk nothing, and its champion has learnt nothing."""
    return (game.values["red.water"], game.values[f"{BRUN}.xp"]) == (15, 9)


@pytest.mark.rule("warband.muster")
class TestJoining:
    def test_a_newcomer_has_a_warband_and_keeps_its_catch_up_when_it_musters(self, service):
        game = club(service, catch_up={"gold": 30})
        game.send("umpire", "close-round")
        game.send("umpire", "end-round")
        game.send("umpire", "add-seat", id="otters", name="The Otters")
        assert sum(row["figures"] for row in game.sheet("roster", "otters")) == 7
        assert gold(game, "otters") == [500 - (60 + 35 + 15 + 4 * 25 + 7 * 5) + 2 * 30]
        game.send("otters", "muster", warriors=THREE)
        assert gold(game, "otters") == [500 - 110 + 2 * 30]
        fight(game, "otters", "red")
        assert records(game)["otters"] == (1, 0, 0)
        assert game.verifies()

    def test_a_seat_that_the_file_has_gets_its_own_warband(self, service):
        game = Driver.start(service, "warband/desert")
        game.send("umpire", "add-seat", id="green", name="The Greens")
        assert game.sheet("roster", "green")[0]["name"] == "Captain Ingram"

    def test_one_that_cannot_afford_the_plain_warband_musters_its_own(self, service):
        game = club(service, gold=120)
        game.send("umpire", "add-seat", name="Otters")
        assert (game.sheet("roster", "otters"), gold(game, "otters")) == ([], [120])
        game.send("otters", "muster", warriors=THREE)
        assert gold(game, "otters") == [10]

    def test_a_hundred_fit(self):
        camp = desert()
        for n in range(98):
            camp.order("add-seat", seat="umpire", name=f"Band {n}")
        with refused("club.seats", "100 seats at most"):
            camp.order("add-seat", seat="umpire", name="One more")
        camp.order("pair", seat="umpire")
        assert len(camp.sheet("battles")) == 50

    def test_bots_play_on_with_twelve(self, service):
        game = Driver.start(service, "warband/desert", options={"battles": "table", "rounds": 1})
        for n in range(11):
            game.send("umpire", "add-seat", id=f"band{n}", name=f"Band {n}")
        game.power("retire-seat", seat="red")
        assert play_to_the_end(service, game.id).state().over
        assert statuses(game) == ["played"] * 6

    @pytest.mark.parametrize(
        ("options", "words"),
        [({"results": "first"}, "results"), ({"catch_up": {"water": 1}}, "gold, shards or gear")],
    )
    def test_an_option_that_cannot_work_here_is_refused(self, service, options, words):
        with pytest.raises(Malformed, match=words):
            club(service, **options)


@pytest.mark.rule("warband.rounds")
class TestNobodyWaits:
    def test_for_one_that_is_away_retired_or_not_admitted(self, service):
        game = club(service)
        game.send("umpire", "add-seat", name="Otters", waiting=True)
        game.send("green", "away")
        game.power("retire-seat", seat="yellow")
        assert waited_for(game) == {"umpire", "red", "blue"}
        for seat, why in (("green", "is away"), ("yellow", "has retired"), ("otters", "admitted")):
            with pytest.raises(Refused, match=why):
                game.send("red", "challenge", rival=seat)
            with pytest.raises(Refused, match=why):
                game.send("umpire", "open-battle", sides=["red", seat])
        fight(game, "red", "blue")
        assert game.state.round == 2

    def test_but_the_rounds_do_not_run_out_while_everybody_is_away(self, service):
        game = club(service)
        for seat in SEATS:
            game.send(seat, "away")
        assert (game.state.round, waited_for(game)) == (1, {"umpire"})
        assert play_to_the_end(service, game.id).state().round == 4

    def test_for_a_rival_who_goes_away_before_their_battle(self, service):
        game = club(service)
        meet(game)
        game.send("blue", "away")
        game.send("red", "hire", kind="warrior")
        fight(game, "green", "yellow")
        assert (game.state.round, records(game)["red"]) == (2, (0, 0, 0))

    def test_a_closed_rounds_battle_is_played_later(self, service):
        game = club(service)
        meet(game)
        game.send("umpire", "close-round")
        assert (statuses(game), records(game)["red"]) == (["postponed"], (0, 0, 0))
        fight(game, "red", "green")
        game.send("red", "hire", kind="youngblood")
        late = "red-youngblood-1"
        game.send("umpire", "report", battle="battle-1", winner="red", kills={late: 1})
        assert (records(game)["red"], game.values["red.water"]) == ((2, 0, 0), 15 - 5 - 6)
        assert game.values[f"{late}.xp"] == 2
        assert game.verifies()

    def test_the_campaign_does_not_end_by_itself_with_a_battle_unplayed(self, service):
        game = club(service, rounds=1)
        meet(game)
        game.send("umpire", "postpone")
        fight(game, "green", "yellow")
        assert not game.state.over
        game.send("umpire", "end-round")
        assert (game.state.winners, records(game)["red"]) == (["green"], (0, 0, 0))

    def test_for_a_rivals_dice_and_a_die_that_fell_outlasts_the_round(self, service):
        game = club(service, real_dice=["red"])
        meet(game)
        game.send("umpire", "report", losses={BRUN: 1})
        game.send("red", "roll", faces=[2, 3])
        assert (game.values["blue.water"], game.values["blue-champion-1.xp"]) == (10, 10)
        with refused("warband.rounds", "dice to roll for the Red Company"):
            game.send("umpire", "close-round", last=True)
        game.send("umpire", "close-round")
        fight(game, "blue", "green")
        game.send("red", "roll", faces=[1])
        assert game.values[f"{BRUN}.traits"] == ["one-armed"]
        assert game.verifies()

    @pytest.mark.parametrize(
        "leaves", [{"type": "away"}, {"type": "retire-seat", "reason": "he has moved"}]
    )
    def test_for_the_dice_of_one_who_has_gone(self, service, leaves):
        game = club(service, real_dice=["red"])
        fight(game, "red", "blue")
        fight(game, "green", "yellow")
        assert game.state.round == 1
        service.act(game.id, "umpire", {**leaves, "seat": "red"})
        assert game.state.round == 2


@pytest.mark.rule("warband.standings")
class TestWhatCounts:
    def test_a_retired_warband_cannot_win(self, service):
        game = club(service)
        for winner, loser in (("red", "blue"), ("red", "green"), ("yellow", "blue")):
            fight(game, winner, loser)
            game.send("umpire", "close-round")
        game.send("red", "retire-seat", reason="I have moved")
        assert list(records(game).items())[-1] == ("red", (2, 0, 0))
        game.send("umpire", "close-round")
        assert game.state.winners == ["yellow"]

    def test_a_forfeit_is_a_win_with_its_wager_and_no_aftermath(self, service):
        game = club(service)
        meet(game, wager={"gold": 40})
        game.send("blue", "forfeit")
        assert (records(game)["red"], records(game)["blue"]) == ((1, 0, 0), (0, 0, 1))
        assert gold(game, "red", "blue") == [140, 60]
        assert untouched(game)

    def test_a_bye_is_a_warbands_round_and_nothing_more(self, service):
        game = club(service)
        game.send("umpire", "bye", seat="red")
        assert records(game)["red"] == (0, 0, 0)
        assert untouched(game)
        with refused("club.challenges", "Red Company has The bye .* in this round"):
            meet(game)

    def test_a_friendly_costs_nothing_and_leaves_the_round_open(self, service):
        game = club(service)
        meet(game, friendly=True)
        with refused("warband.report", "is a friendly"):
            game.send("umpire", "report", losses={BRUN: 1})
        game.send("umpire", "report", winner="red")
        assert untouched(game)
        fight(game, "blue", "red")
        assert records(game)["red"] == (0, 0, 1)
        with refused("club.challenges", "has fought in this round"):
            meet(game, "red", "green")
        meet(game, friendly=True)
        fight(game, "green", "yellow")
        assert game.state.round == 2

    def test_a_friendly_that_the_engine_plays_costs_nothing_either(self, service):
        game = club(service)
        meet(game, friendly=True, kind="engine")
        play_to_the_end(service, battles_in_play(game.game)[0].id)
        assert (statuses(game), records(game)["red"]) == (["played"], (0, 0, 0))
        assert untouched(game)

    @pytest.mark.parametrize(
        ("friendly", "end", "left"),
        [
            (False, {"type": "report"}, 1),
            (True, {"type": "report"}, 2),
            (False, {"type": "forfeit", "seat": "blue"}, 2),
            (False, {"type": "cancel", "reason": "snow"}, 2),
        ],
    )
    def test_only_a_battle_that_is_fought_is_missed(self, service, friendly, end, left):
        game = club(service, standing(CAPTAIN, {**CHAMPION, "misses": 2}))
        meet(game, friendly=friendly)
        service.act(game.id, "umpire", end)
        assert game.values[f"{BRUN}.misses"] == left

    def test_a_battle_has_four_sides_at_most_and_there_are_no_teams(self, service):
        game = club(service)
        with refused("club.seats", "no teams"):
            game.send("umpire", "add-seat", name="Otters", team="North")
        game.send("umpire", "add-seat", name="Otters")
        with refused("club.challenges", "4 sides at most"):
            game.send("umpire", "arrange", sides=[*SEATS, "otters"])


@pytest.mark.rule("warband.report")
class TestResults:
    def test_by_default_they_wait_for_the_umpire(self, service):
        game = club(service)
        meet(game)
        for seat in ("red", "blue"):
            tell(game, seat, winner="red")
        assert statuses(game) == ["with the umpire"]

    def test_each_side_tells_its_own_and_no_umpire_is_needed(self, service):
        game = club(service, results="rival")
        meet(game)
        tell(game, "red", winner="red", losses={GROUP: 1}, fates={"blue-captain-1": "dead"})
        [form] = view(Sight(game.game, "blue")).results
        fields = {field.name: field for field in form.fields}
        assert [each.value for each in fields["valuables"].choices] == ["blue"]
        assert fields["winner"].default == "red"
        tell(game, "blue", winner="red", losses={"blue-warrior-1": 3})
        # Five drink, and each who fell drinks twice.
        assert [game.values[f"{seat}.water"] for seat in ("red", "blue")] == [9, 7]
        assert "blue-captain-1" in game.state.pieces
        assert records(game)["red"] == (1, 0, 0)
        assert game.verifies()

    def test_an_agreed_result_is_given_whole_to_be_mended(self, service):
        game = club(service, results="rival")
        meet(game)
        tell(game, "red", winner="red", losses={GROUP: 1}, fates={"blue-captain-1": "dead"})
        seq = tell(game, "blue", winner="red", losses={"blue-warrior-1": 3})
        amending = {"type": "amend", "seq": seq, "drop": True, "reason": "a slip"}
        whole, before = moment(game.game, amending, seq).agreed, game.values
        assert (whole["winner"], whole["losses"]) == ("red", {GROUP: 1, "blue-warrior-1": 3})
        game.power("amend", seq=seq, input=whole)
        assert game.values == {k: v for k, v in before.items() if not k.startswith("result-2.")}
        [told] = changed_since(Sight(game.game, "blue"))
        assert [move.endswith("became part of the umpire's result.") for move in told.moves] == [
            True
        ]

    def test_a_draw_is_confirmed(self, service):
        game = club(service, results="rival")
        meet(game)
        tell(game, "red")
        game.send("blue", "confirm")
        assert records(game)["blue"] == (0, 1, 0)

    def test_a_disagreement_goes_to_the_umpire(self, service):
        game = club(service, results="rival")
        meet(game)
        for seat in ("red", "blue"):
            tell(game, seat, winner=seat)
        assert statuses(game) == ["with the umpire"]
        game.send("umpire", "approve", submission="result-2")
        assert records(game)["blue"] == (1, 0, 0)


@pytest.mark.rule("warband.trades")
class TestTrades:
    def test_both_sides_are_booked_and_the_gear_can_be_carried(self, service):
        game = club(service, standing(stash={"helmet": 1}))
        game.send("red", "trade", to="blue", goods={"helmet": 1}, for_goods={"gold": 8})
        game.send("blue", "accept")
        game.send("blue", "equip", warrior="blue-captain-1", add=["helmet"])
        assert (gold(game, "red", "blue"), game.values["red.helmet"]) == ([108, 92], 0)

    def test_what_is_offered_or_wagered_cannot_be_spent(self, service):
        game = club(service)
        game.send("red", "trade", to="green", goods={"gold": 50})
        game.send("red", "challenge", rival="blue", wager={"gold": 30})
        with refused("club.promises", "5 gold short of what it has offered or wagered"):
            game.send("red", "hire", kind="warrior")
        game.send("blue", "give", to="green", goods={"gold": 80})
        with refused("club.challenges", "Blue Company has 20 gold, not 30"):
            game.send("blue", "accept")
        game.send("red", "withdraw", proposal="challenge-1")
        game.send("red", "hire", kind="warrior")
        game.send("green", "accept")
        assert gold(game, "red", "green") == [25, 230]

    def test_mustering_anew_does_not_bring_back_a_gift(self, service):
        game = club(service)
        game.send("umpire", "add-seat", name="Otters")
        game.send("otters", "give", to="red", goods={"gold": 250})
        game.send("otters", "muster", warriors=THREE)
        assert gold(game, "otters") == [500 - 110 - 250]
        with refused("warband.muster", "parted with 250 gold"):
            game.send("otters", "muster", warriors=[*THREE, {"kind": "swordsman", "number": 5}])


@pytest.mark.rule("warband.rounds")
def test_a_clubs_inputs_can_be_amended(service):
    game = club(service, results="rival")
    game.send("umpire", "add-seat", id="otters", name="The Otters")
    trade = game.send("red", "trade", to="otters", goods={"gold": 10})
    game.send("otters", "accept")
    challenge = game.send("red", "challenge", rival="blue", wager={"gold": 20})
    game.send("blue", "accept")
    told = tell(game, "red", winner="red")
    game.send("blue", "confirm")
    game.send("green", "away")
    game.send("umpire", "close-round")
    game.power("retire-seat", seat="yellow")
    before = game.values
    for seq in range(1, game.game.seq + 1):
        game.power("amend", seq=seq, input=game.game.record(seq).input)
        assert game.values == before
        game.power("rewind", to=10)
    game.power("amend", seq=trade, input={"type": "trade", "to": "otters", "goods": {"gold": 1}})
    assert gold(game, "red", "blue") == [119, 80]
    game.power("rewind", to=10)
    dearer = {"type": "challenge", "rival": "blue", "wager": {"gold": 30}}
    game.power("amend", seq=challenge, input=dearer)
    assert gold(game, "red", "blue") == [120, 70]
    game.power("rewind", to=10)
    lost = {"type": "submit", "input": {"type": "report", "winner": "blue"}}
    game.power("amend", seq=told, input=lost, dice=[[1, 1], [1, 1, 1]])
    assert (gold(game, "red", "blue"), records(game)["blue"]) == ([70, 120], (1, 0, 0))
    assert game.verifies()


@pytest.mark.rule("game.agreed-end")
def test_players_start_and_close_a_battle_that_the_engine_plays(service):
    game = Driver.start(service, "warband/desert", options={"results": "rival", "players": 3})
    game.send("red", "challenge", rival="blue")
    game.send("blue", "accept")
    battle = Driver(service, battles_in_play(game.game)[0].id)
    battle.send("red", "end-game", winners=["blue"], reason="I give up")
    assert battle.preview("end-game", seat="blue", winners=["blue"], reason="So").campaign is None
    battle.send("blue", "end-game", winners=["blue"], reason="Agreed")
    assert [row["winner"] for row in game.sheet("battles")] == ["blue"]
    assert game.verifies()
