"""While one warband owes a die the others play on, and every power works across them."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from battles.engine.log.events import Rolled
from battles.engine.schema.errors import Refused
from campaign.battle_games import battles_in_play
from campaign.logfiles.importing import import_log
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.service import Service
from tests.campaign.rules.warband.desert import (
    BRUN,
    CAPTAIN,
    CHAMPION,
    SPEARMEN,
    refused,
    standing,
)
from tests.driving import ROOT, Driver
from tests.recording import contents

pytestmark = pytest.mark.rule("warband.rounds")

SEATS = ["red", "blue", "green", "yellow", "black", "white"]
SCARRED = {**CHAMPION, "traits": ["old-wound"]}
GREEN_BRUN = "green-champion-1"


def club(service, real=SEATS, seed="bakambo", battles="table", **sheets):
    private = {seat: sheets.get(seat, standing()) for seat in SEATS}
    options = {"players": len(SEATS), "battles": battles, "real_dice": real}
    return Driver.start(service, {"extends": "warband/desert", "private": private}, seed, options)


def open_two(game):
    game.send("umpire", "open-battle", sides=["red", "blue"])
    game.send("umpire", "open-battle", sides=["green", "yellow"])
    return game


def roll(game, seat, *rolls):
    for faces in rolls:
        game.send(seat, "roll", faces=faces)


def paused(game):
    return {pause.lane: pause.question.rule for pause in game.state.pauses}


def prompts(game, seat):
    return [prompt for prompt in Sight(game.game, seat).prompts() if prompt.seat == seat]


def stores(game, seat):
    return [game.values[f"{seat}.{store}"] for store in ("gold", "shards", "water")]


BOTH_HURT = {"red": "warband.injuries", "green": "warband.injuries"}


@pytest.fixture
def hurt(service):
    """Red and green each owe a die for a wounded champion, and black has hired a warrior.

    Red's d66 was 23, a wounded arm, and it has yet to learn how bad. Green has not rolled.
    """
    game = open_two(club(service, real=["red", "green"]))
    game.send("umpire", "report", battle="battle-1", losses={BRUN: 1})
    game.send("umpire", "report", battle="battle-2", losses={GREEN_BRUN: 1})
    roll(game, "red", [2, 3])
    game.send("black", "hire", kind="warrior")
    assert (paused(game), game.values["black.gold"]) == (BOTH_HURT, 75)
    return game


FIRST_REPORT, D66, HIRE = 3, 5, 6


def finish(game):
    """Green's champion hurts his leg, and red's loses his arm. Each captain explores alone."""
    for seat, faces in (("green", [2, 2]), ("red", [1]), ("green", [6]), ("red", [5])):
        roll(game, seat, faces)
    roll(game, "green", [3])
    roll(game, "red", [4])


def ends_as_rolled(game):
    """A 6 finds two shards and a 5 one. Five drink, and the man who fell drinks twice."""
    assert (game.values[f"{BRUN}.traits"], game.values[f"{GREEN_BRUN}.m"]) == (["one-armed"], 3)
    assert (stores(game, "red"), stores(game, "green")) == ([100, 1, 9], [100, 2, 9])
    return paused(game) == {} and game.verifies()


def test_each_warband_rolls_its_own_aftermath(hurt):
    assert (stores(hurt, "blue")[2], stores(hurt, "red")[2]) == (10, 15)
    finish(hurt)
    assert ends_as_rolled(hurt)


def test_the_others_shop_and_fight_while_two_warbands_owe_dice(hurt):
    hurt.send("blue", "sell-shards", shards=1)
    hurt.send("umpire", "open-battle", sides=["black", "white"])
    hurt.send("umpire", "report", winner="white")
    assert (hurt.values["blue.gold"], hurt.values["white.water"]) == (140, 10)
    with pytest.raises(Refused, match="Red Company cannot send 'hire' now"):
        hurt.send("red", "hire", kind="warrior")
    assert (paused(hurt), hurt.state.round) == (BOTH_HURT, 1)
    finish(hurt)
    assert hurt.state.round == 2
    assert ends_as_rolled(hurt)


@pytest.mark.parametrize(
    ("order", "waiting"),
    [
        ({"type": "open-battle", "sides": ["black", "red"]}, "the Red Company"),
        ({"type": "end-round"}, "the Red Company and the Green Company"),
    ],
)
def test_an_aftermath_is_not_cut_short_even_by_overruling(hurt, order, waiting):
    for sent in (order, {"type": "overrule", "input": order, "reason": "it is late"}):
        with refused("warband.rounds", f"still dice to roll for {waiting}\\."):
            hurt.service.act(hurt.id, "umpire", sent)
    assert "still dice to roll" in prompts(hurt, "umpire")[0].offers[1].barred


def test_what_a_die_is_for_stays_its_warbands_secret(hurt):
    seen = {seat: str(view(Sight(hurt.game, seat))) for seat in ("red", "green", "spectator")}
    assert [seat for seat in seen if "how bad it is" in seen[seat]] == ["red"]
    assert [seat for seat in seen if BRUN in seen[seat]] == ["red"]


def test_a_warband_owes_only_breaking_camp_and_may_take_that_back(service):
    game = club(service)
    assert [p.types for p in game.state.prompts_for("red")] == [["break-camp"]]
    with pytest.raises(Refused, match="cannot send 'return-to-camp' now"):
        game.send("red", "return-to-camp")
    for seat in ("red", "blue"):
        game.send(seat, "break-camp")
    assert prompts(game, "red")[0].types == ["return-to-camp"]
    assert not any(prompt.owed for prompt in prompts(game, "red"))
    with pytest.raises(Refused, match="cannot send 'hire' now"):
        game.send("red", "hire", kind="warrior")
    game.send("red", "return-to-camp")
    game.send("red", "hire", kind="warrior")
    red, blue, *_ = prompts(game, "umpire")[0].offers[0].fields["sides"].choices
    assert (red.note, blue.note) == ("still in camp", "ready")
    assert game.verifies()


class TestOldWounds:
    @pytest.fixture(params=["table", "engine"])
    def opening(self, service, request):
        scarred = standing(CAPTAIN, SCARRED, SPEARMEN)
        game = club(service, battles=request.param, red=scarred, green=scarred)
        game.send("blue", "break-camp")
        assert list(paused(open_two(game))) == ["battle-1", "battle-2"]
        return game

    def test_each_holds_up_only_its_own_battle(self, opening):
        opening.send("black", "hire", kind="warrior")
        assert opening.state.prompts_for("blue") == []
        assert view(Sight(opening.game, "red")).results == []
        roll(opening, "green", [2])
        with refused("warband.report", "still dice to roll for Battle 1"):
            opening.send("umpire", "report", battle="battle-1")
        opening.send("umpire", "report", battle="battle-2")
        roll(opening, "red", [1])
        opening.send("umpire", "report", battle="battle-1")
        assert (opening.values[f"{BRUN}.xp"], opening.values[f"{GREEN_BRUN}.xp"]) == (9, 10)
        assert opening.verifies()

    def test_the_umpires_word_on_how_it_is_played_outlasts_the_wait(self, service):
        game = club(service, red=standing(CAPTAIN, SCARRED, SPEARMEN))
        game.send("umpire", "open-battle", sides=["red", "blue"], played="engine")
        assert battles_in_play(game.game) == []
        roll(game, "red", [1])
        [battle] = battles_in_play(game.game)
        went = battle.state().scenario["private"]["red"]["warriors"]
        assert [warrior["name"] for warrior in went] == ["Adelbert", "Spearman"]

    def test_an_amended_die_goes_to_its_own_battle(self, opening):
        seq = opening.send("green", "roll", faces=[1])
        opening.power("amend", seq=seq, input={"type": "roll", "faces": [2]})
        assert list(paused(opening)) == ["battle-1"]
        assert GREEN_BRUN in opening.state.pieces["battle-2"].marks["_fielded-green"]
        assert opening.verifies()


def test_a_result_waits_for_a_roll_that_a_correction_brought_one_of_its_sides(service):
    game = open_two(club(service))
    game.power("correct", set={f"{BRUN}.xp": 11})
    with refused("warband.report", "still dice to roll for the Red Company"):
        game.send("umpire", "report", battle="battle-1")
    roll(game, "red", [1, 1])
    game.send("umpire", "report", battle="battle-1")
    assert game.values[f"{BRUN}.owed"] == ["skill"]


@pytest.mark.parametrize("step", ["old-wound", "injuries", "aftermath"])
def test_the_die_that_the_first_release_was_waiting_for_is_used(service, step):
    log = contents(ROOT / f"fixtures/released/format-1-half-played/warband.desert.{step}.jsonl.gz")
    game = Driver(service, import_log(service, log).id)
    asked = game.state.paused.question
    roll(game, asked.seat, faces := [4] * asked.dice.count)
    assert dice_of(game)[asked.key] == faces
    assert "game" not in paused(game)


def test_a_warband_may_have_the_same_id_as_a_battle(service):
    warbands = [{"seat": seat, "name": seat} for seat in ("battle-1", "red")]
    scenario = {"extends": "warband/desert", "warbands": warbands}
    game = Driver.start(service, scenario, options={"battles": "table"})
    game.send("umpire", "open-battle", sides=["battle-1", "red"])
    game.send("umpire", "report")
    assert game.state.round == 2


class TestPowers:
    @pytest.mark.parametrize("seq", range(1, HIRE + 1))
    def test_amending_an_input_to_itself_changes_nothing(self, hurt, seq):
        before = hurt.values
        hurt.power("amend", seq=seq, input=hurt.game.record(seq).input)
        assert (paused(hurt), hurt.values) == (BOTH_HURT, before)
        finish(hurt)
        assert ends_as_rolled(hurt)

    def test_amending_a_hire_leaves_both_dice_owed(self, hurt):
        hurt.power("amend", seq=HIRE, input={"type": "hire", "kind": "swordsman"})
        assert (paused(hurt), hurt.values["black.gold"]) == (BOTH_HURT, 65)
        finish(hurt)
        assert ends_as_rolled(hurt)

    def test_amending_a_result_asks_new_dice_of_its_own_side_alone(self, hurt):
        change = {"seq": FIRST_REPORT, "input": {"type": "report", "battle": "battle-1"}}
        needs = hurt.preview("amend", **change, reason="Brun stood").needs
        assert (needs.by, needs.rule) == ("red", "warband.exploration")
        hurt.power("amend", **change, dice=[[6, 6], [1]])
        assert paused(hurt) == {"green": "warband.injuries"}
        assert (stores(hurt, "red"), hurt.values["black.gold"]) == ([100, 3, 10], 75)
        assert hurt.verifies()

    def test_an_amended_die_goes_to_its_own_warband(self, hurt):
        hurt.power("amend", seq=D66, input={"type": "roll", "faces": [2, 6]})
        assert paused(hurt) == {"green": "warband.injuries", "red": "warband.exploration"}
        assert (hurt.values[f"{BRUN}.t"], hurt.values[f"{GREEN_BRUN}.t"]) == (2, 3)
        assert hurt.verifies()

    def test_an_amended_die_keeps_the_later_dice_of_both_warbands(self, hurt):
        finish(hurt)
        hurt.power("amend", seq=HIRE + 1, input={"type": "roll", "faces": [2, 6]})
        assert [hurt.values[f"{GREEN_BRUN}.{stat}"] for stat in ("m", "t")] == [4, 2]
        assert (stores(hurt, "red"), stores(hurt, "green")) == ([100, 1, 9], [100, 2, 9])
        assert (paused(hurt), hurt.values[f"{BRUN}.traits"]) == ({}, ["one-armed"])
        assert hurt.verifies()

    def test_a_rewind_brings_back_both_pauses(self, hurt):
        finish(hurt)
        hurt.power("rewind", to=HIRE)
        assert paused(hurt) == BOTH_HURT
        finish(hurt)
        assert ends_as_rolled(hurt)

    def test_taking_back_leaves_both_paused(self, hurt):
        hurt.send("black", "take-back")
        assert (paused(hurt), hurt.values["black.gold"]) == (BOTH_HURT, 100)
        finish(hurt)
        assert ends_as_rolled(hurt)

    def test_a_correction_reaches_a_paused_warband(self, hurt):
        hurt.power("correct", set={"red.water": 8, f"{GREEN_BRUN}.m": 2})
        finish(hurt)
        assert (hurt.values["red.water"], hurt.values[f"{GREEN_BRUN}.m"]) == (2, 1)
        assert hurt.verifies()

    def test_removing_the_wounded_man_moves_his_warband_on(self, hurt):
        hurt.power("remove-piece", piece=BRUN)
        assert paused(hurt) == {"green": "warband.injuries", "red": "warband.exploration"}
        assert hurt.verifies()

    def test_a_house_rule_keeps_the_die_that_has_fallen(self, hurt):
        hurt.power("house-rule", set={"options.open_sheets": True})
        assert BRUN in [row["id"] for row in hurt.sheet("roster", "spectator")]
        finish(hurt)
        assert ends_as_rolled(hurt)

    def test_overruling_a_price_leaves_both_paused(self, hurt):
        hire = {"type": "hire", "kind": "swordsman", "number": 3}
        with refused("warband.recruiting", "costs 105 gold"):
            hurt.service.act(hurt.id, "white", hire)
        hurt.power("overrule", seat="white", input=hire)
        assert (paused(hurt), hurt.values["white.gold"]) == (BOTH_HURT, 0)
        finish(hurt)
        assert ends_as_rolled(hurt)

    def test_acting_for_a_warband_answers_its_own_die(self, hurt):
        hurt.send("umpire", "act-for", seat="green", input={"type": "roll", "faces": [2, 2]})
        hurt.send("umpire", "act-for", seat="white", input={"type": "hire", "kind": "warrior"})
        assert paused(hurt) == {"red": "warband.injuries", "green": "warband.exploration"}
        assert (hurt.values[f"{GREEN_BRUN}.m"], hurt.values["white.gold"]) == (3, 75)
        assert hurt.verifies()

    def test_going_over_to_the_seed_frees_that_warband_alone(self, hurt):
        hurt.send("umpire", "set-dice", seat="green", real=False)
        assert (paused(hurt), hurt.values["green.water"]) == ({"red": "warband.injuries"}, 9)
        assert hurt.verifies()

    def test_a_fork_asks_both_afresh(self, hurt):
        fork = Driver(hurt.service, hurt.service.fork(hurt.id).id)
        assert (paused(fork), fork.values["black.gold"]) == (BOTH_HURT, 75)
        roll(fork, "red", [2, 3])
        finish(fork)
        assert ends_as_rolled(fork)


# One more point brings an advance to both the champion and the spearmen.
KEEN = standing(CAPTAIN, {**SCARRED, "xp": 10}, {**SPEARMEN, "xp": 1}, gold=999, shards=1)
ERRANDS = [
    [{"type": "hire", "kind": "warrior"}],
    [{"type": "hire", "kind": "marksman", "gear": ["bow"]}],
    [{"type": "break-camp"}, {"type": "return-to-camp"}],
]


def result(battle, winner, loser):
    losses = {f"{winner}-warrior-1": 1, f"{loser}-warrior-1": 2, f"{loser}-captain-1": 1}
    return {"type": "report", "battle": battle, "winner": winner, "losses": losses}


def dice_of(game):
    events = (event for record in game.game.standing() for event in record.events)
    return {(e.round, e.rule, e.by, e.nth): e.faces for e in events if isinstance(e, Rolled)}


def outcome(game):
    """All of the state but its place in the log, and who is on real dice."""
    return replace(game.state, seq=0, scenario={}, voids=[]), dice_of(game)


def play(seed, errands, real=(), dice=None, whim=None):
    """Each battle and each warband has its own inputs, and `whim` picks whose comes next."""
    game = open_two(club(Service(None), list(real), seed, **dict.fromkeys(SEATS, KEEN)))
    results = {"battle-1": ("red", "blue"), "battle-2": ("green", "yellow")}
    last = [{"type": "sell-shards", "shards": 1}, {"type": "break-camp"}]
    left = {
        seat: [*(order for errand in errands[seat] for order in errand), *last] for seat in SEATS
    }
    while results or game.state.pauses or any(left.values()):
        asked = {pause.lane: pause.question for pause in game.state.pauses}
        away = [seat for sides in results.values() for seat in sides]
        ready = [*results, *(seat for seat in SEATS if left[seat] and seat not in away)]
        lanes = sorted({*asked, *ready})
        lane = whim.choice(lanes) if whim else lanes[0]
        if lane in asked:
            game.send(asked[lane].seat, "roll", faces=dice[asked[lane].key])
        elif lane in results:
            game.service.act(game.id, "umpire", result(lane, *results.pop(lane)))
        else:
            game.service.act(game.id, lane, left[lane].pop(0))
    return game


# Each example is two whole games, so to shrink one that fails would take minutes.
@settings(max_examples=8, phases=[Phase.generate])
@given(
    seed=st.text("abc", min_size=1, max_size=4),
    errands=st.fixed_dictionaries(
        dict.fromkeys(SEATS, st.lists(st.sampled_from(ERRANDS), max_size=2))
    ),
    real=st.sampled_from([SEATS, [], ["red", "yellow"], ["blue", "green", "yellow"]]),
    whim=st.randoms(use_true_random=True),
)
def test_any_interleaving_gives_the_same_state_and_dice(seed, errands, real, whim):
    in_order = play(seed, errands)
    mixed = play(seed, errands, real, dice_of(in_order), whim)
    assert outcome(mixed) == outcome(in_order)
    record = whim.choice(mixed.game.records(0))
    mixed.power("amend", seq=record.seq, input=record.input)
    assert outcome(mixed) == outcome(in_order)
    assert mixed.verifies()
