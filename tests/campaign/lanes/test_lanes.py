"""While one seat owes a die the others play on, and every power works across them."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.engine import D6
from battles.engine.log.events import Rolled
from battles.engine.schema.errors import Refused
from campaign import conformance, registry
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.service import Service
from tests.driving import Driver
from tests.fair import FAIR, PAID, Bet, GoHome

SEATS = ["red", "green", "blue"]


def coins(game):
    return [game.state.counts[seat]["coins"] for seat in SEATS]


def paused(game):
    return [pause.lane for pause in game.state.pauses]


@pytest.fixture
def betting(fair):
    """Red has rolled a 6 and owes a second die, green owes its first, and blue has shopped."""
    fair.send("red", "bet")
    fair.send("green", "bet")
    fair.send("red", "roll", faces=[6])
    fair.send("blue", "buy")
    assert (paused(fair), coins(fair)) == (["red", "green"], [5, 5, 3])
    return fair


def finish_the_bets(game):
    """Red wins 6 - 2 and green 4 - 3, each for a coin."""
    for seat, face in (("green", 4), ("red", 2), ("green", 3)):
        game.send(seat, "roll", faces=[face])


def test_each_answer_goes_to_its_own_lane(betting):
    finish_the_bets(betting)
    assert (paused(betting), coins(betting)) == ([], [8, 5, 3])
    assert betting.verifies()


def test_a_paused_lane_takes_nothing_else(betting):
    with pytest.raises(Refused, match=r"Red cannot send 'buy' now.*Red bets: roll 1d6"):
        betting.send("red", "buy")


def test_the_umpire_names_the_lane_or_answers_the_first(betting):
    forms = [prompt.offers[0] for prompt in view(Sight(betting.game, "umpire")).prompts[:2]]
    assert [(f.fields[-1].kind, f.fields[-1].default) for f in forms] == [
        ("fixed", "red"),
        ("fixed", "green"),
    ]
    seq = betting.send("umpire", "roll", faces=[4], lane="green")
    assert betting.game.record(seq).on_behalf_of == "green"
    betting.send("umpire", "roll", faces=[1])
    assert (paused(betting), coins(betting)) == (["green"], [9, 5, 3])


@pytest.mark.parametrize(("seat", "lane"), [("red", "green"), ("umpire", "blue")])
def test_an_answer_for_a_lane_that_does_not_ask_it_is_refused(betting, seat, lane):
    with pytest.raises(Refused, match=f"The lane '{lane}' is not waiting"):
        betting.send(seat, "roll", faces=[1], lane=lane)


def test_the_round_waits_for_every_lane(fair):
    fair.send("red", "bet")
    for seat in ("green", "blue"):
        fair.send(seat, "go-home")
    assert fair.state.round == 1
    for _ in range(2):
        fair.send("red", "roll", faces=[1])
    fair.send("red", "go-home")
    assert (fair.state.round, paused(fair)) == (2, SEATS)


def test_a_preview_is_not_cut_short_by_another_lanes_die(betting):
    seen = betting.preview("buy", seat="blue")
    assert (seen.stops_at, [(c.was, c.now) for c in seen.changes]) == ("", [(3, 1), (1, 2)])


class TestASeededRollThatAnAmendmentLeftOpen:
    @pytest.fixture
    def left_open(self, fair):
        """Red's purchase has become a bet, which the seed has yet to roll."""
        fair.send("umpire", "set-dice", seat="red", real=False)
        fair.power("amend", seq=fair.send("red", "buy"), input={"type": "bet"})
        assert paused(fair) == ["red"]
        return fair

    def test_is_in_the_preview_of_the_input_that_sets_it_off(self, left_open):
        assert "Red bets" in left_open.preview("buy", seat="blue").stops_at
        left_open.send("blue", "buy")
        assert paused(left_open) == []

    def test_keeps_its_place_in_the_next_amendment(self, left_open):
        """The correction came before the dice, so the bet is paid out on top of it."""
        bet = left_open.game.seq
        left_open.power("correct", set={"red.coins": 20})
        [first], [second] = left_open.results()[3:]
        left_open.power("amend", seq=bet, input={"type": "bet"})
        assert coins(left_open)[0] == 20 + abs(first - second) - 1 != 20
        assert left_open.verifies()


def test_a_preview_shows_what_an_input_does_to_another_lanes_die(service, monkeypatch):
    def a_sale_pays_red(t):
        if t.lane == "red" and t.balance("green", "buns") and not t.game[PAID["red"]]:
            t.count("red", "coins", 9)
            t.set(t.game, PAID["red"], True)
        else:
            FAIR.advance(t)

    monkeypatch.setitem(registry._registered, "fair", replace(FAIR, advance=a_sale_pays_red))
    game = Driver.start(service, "fair/day", options={"real_dice": ["red"]})
    seen = game.preview("buy", seat="green")
    assert ("red.coins", 4, 13) in [(c.value, c.was, c.now) for c in seen.changes]


def test_a_preview_is_not_cut_short_by_another_lanes_secret(service, monkeypatch):
    def red_peeks_first(t):
        if t.lane == "red" and not t.game[PAID["red"]]:
            t.consult_secret()
        FAIR.advance(t)

    monkeypatch.setitem(registry._registered, "fair", replace(FAIR, advance=red_peeks_first))
    game = Driver.start(service, "fair/day", options={"real_dice": ["red"]})
    assert game.preview("buy", seat="green").stops_at == ""


def test_another_lanes_dice_make_no_input_stale(betting):
    after = betting.game.seq
    finish_the_bets(betting)
    betting.service.act(betting.id, "blue", {"type": "buy"}, after=after)
    assert coins(betting)[2] == 1


class TestPowers:
    def test_a_correction_reaches_a_paused_input(self, betting):
        betting.power("correct", set={"green.coins": 0, "red.coins": 10})
        assert paused(betting) == ["red"]
        assert "Green's unfinished move no longer fits" in betting.story()[-1].story[-1].text
        betting.send("red", "roll", faces=[2])
        assert coins(betting) == [13, 0, 3]
        assert betting.verifies()

    def test_going_over_to_seeded_dice_frees_that_lane_alone(self, betting):
        betting.send("umpire", "set-dice", seat="green", real=False)
        assert paused(betting) == ["red"]

    def test_a_rewind_brings_back_every_pause(self, betting):
        seq = betting.game.seq
        finish_the_bets(betting)
        betting.power("rewind", to=seq)
        finish_the_bets(betting)
        assert coins(betting) == [8, 5, 3]
        assert betting.verifies()

    def test_taking_back_leaves_the_other_lanes_paused(self, betting):
        betting.send("blue", "take-back")
        assert (paused(betting), coins(betting)) == (["red", "green"], [5, 5, 5])

    def test_a_fork_asks_each_lane_afresh(self, betting):
        fork = Driver(betting.service, betting.service.fork(betting.id).id)
        assert ([p.seat for p in fork.state.prompts], coins(fork)) == (SEATS, [5, 5, 3])

    def test_an_amendment_leaves_open_the_dice_that_were_open(self, betting):
        betting.power("amend", seq=3, input={"type": "roll", "faces": [5]})
        assert (paused(betting), coins(betting)) == (["red", "green"], [5, 5, 7])
        finish_the_bets(betting)
        assert coins(betting) == [8, 5, 7]
        assert betting.verifies()

    def test_an_amended_die_goes_to_its_own_lane(self, betting):
        finish_the_bets(betting)
        betting.power("amend", seq=betting.game.seq - 2, input={"type": "roll", "faces": [6]})
        assert coins(betting) == [8, 7, 3]
        assert betting.verifies()

    def test_dropping_one_lanes_input_keeps_the_others_dice(self, betting):
        finish_the_bets(betting)
        betting.power("amend", seq=4, drop=True)
        assert (coins(betting), betting.results()[3:]) == ([5, 5, 3], [[4], [3]])

    def test_new_dice_that_nothing_later_needs_are_left_to_their_seat(self, betting):
        finish_the_bets(betting)
        betting.power("amend", seq=7, input={"type": "bet"})
        assert (paused(betting), coins(betting)) == (["blue"], [8, 5, 5])

    def test_an_amendment_asks_for_new_dice_that_a_later_input_needs(self, betting):
        finish_the_bets(betting)
        betting.send("blue", "go-home")
        change = {"seq": 7, "input": {"type": "bet"}, "reason": "blue bet"}
        assert betting.preview("amend", **change).needs.by == "blue"
        betting.send("umpire", "amend", **change, dice=[[1], [6]])
        assert coins(betting) == [8, 5, 9]
        put_in = [record.input for record in betting.game.records() if record.inserted]
        assert [each["faces"] for each in put_in] == [[1], [6]]
        assert betting.verifies()

    def test_an_amendments_new_dice_do_not_go_to_a_roll_that_another_seat_owes(self, betting):
        betting.power("amend", seq=7, input={"type": "bet"}, dice=[[1], [6]])
        assert (paused(betting), coins(betting)) == (["red", "green"], [5, 5, 9])

    def test_an_amendment_does_not_bring_back_a_die_that_was_rewound(self, betting):
        betting.power("rewind", to=betting.send("red", "roll", faces=[2]) - 1)
        betting.power("amend", seq=7, input={"type": "buy"})
        assert (paused(betting), coins(betting)) == (["red", "green"], [5, 5, 3])

    @pytest.mark.parametrize(
        ("change", "first"), [({"input": {"type": "roll", "faces": [5]}}, 5), ({"drop": True}, 6)]
    )
    def test_amending_an_amended_die_leaves_the_next_die_as_it_fell(self, betting, change, first):
        finish_the_bets(betting)
        amendment = betting.game.seq + 1
        betting.power("amend", seq=6, input={"type": "roll", "faces": [3]})
        assert betting.preview("amend", seq=amendment, reason="again", **change).unused == []
        betting.power("amend", seq=amendment, **change)
        assert betting.results()[3:] == [[first], [4], [2], [3]]
        assert betting.verifies()


def test_two_lanes_with_one_roller_each_keep_their_die(service, monkeypatch):
    def umpire_pays(t):
        if t.lane != "game" and not t.game[PAID[t.lane]]:
            t.count(t.lane, "coins", t.roll(D6, "umpire").total)
            t.set(t.game, PAID[t.lane], True)
        else:
            FAIR.advance(t)

    monkeypatch.setitem(registry._registered, "fair", replace(FAIR, advance=umpire_pays))
    game = Driver.start(service, "fair/day", options={"real_dice": ["umpire"]})
    note = game.send("umpire", "note", text="Pay day")
    for lane, face in (("blue", 1), ("red", 2), ("green", 3)):
        game.send("umpire", "roll", faces=[face], lane=lane)
    game.power("amend", seq=note, drop=True)
    assert coins(game) == [4 + 2, 4 + 3, 4 + 1]


def test_a_choice_that_is_sent_again_goes_to_the_lane_that_it_answered(service, monkeypatch):
    def umpire_picks(t):
        if t.lane != "game" and not t.game[PAID[t.lane]]:
            t.count(t.lane, "coins", int(t.choose("umpire", "Wages?", {"1": "One", "2": "Two"})))
            t.set(t.game, PAID[t.lane], True)
        else:
            FAIR.advance(t)

    monkeypatch.setitem(registry._registered, "fair", replace(FAIR, advance=umpire_picks))
    game = Driver.start(service, "fair/day")
    for_red = game.send("umpire", "choose", option="1")
    game.send("umpire", "choose", option="2")
    game.power("amend", seq=for_red, drop=True)
    assert (paused(game), coins(game)) == (["red", "blue"], [4, 4 + 2, 4])

    # An answer that needs no lane to reach its question is logged again just as it was sent.
    note = game.send("umpire", "note", text="Pay day")
    game.send("umpire", "choose", option="1")
    game.power("amend", seq=note, drop=True)
    assert game.game.record(game.game.seq).input == {"type": "choose", "option": "1"}


@pytest.mark.parametrize("tip_is_rolled", [False, True])
def test_a_paused_step_keeps_its_dice_when_another_lane_puts_a_step_before_it(
    service, monkeypatch, tip_is_rolled
):
    def red_runs_the_stall(t):
        if t.lane == "red" and t.balance("green", "buns") and not t.balance("red", "tips"):
            t.count("red", "tips", t.roll(2 * D6, "red").total if tip_is_rolled else 1)
        elif t.lane == "red" and not t.game[PAID["red"]]:
            t.count("red", "coins", t.roll(D6, "red").total + t.roll(D6, "red").total)
            t.set(t.game, PAID["red"], True)
        else:
            FAIR.advance(t)

    monkeypatch.setitem(registry._registered, "fair", replace(FAIR, advance=red_runs_the_stall))
    game = Driver.start(service, "fair/day", options={"real_dice": ["red"]})
    game.send("red", "roll", faces=[6])
    game.send("green", "buy")
    if tip_is_rolled:
        game.send("red", "roll", faces=[1, 1])
    game.send("red", "roll", faces=[2])
    assert (paused(game), coins(game)[0]) == ([], 4 + 6 + 2)
    assert game.verifies()


def test_a_die_that_was_owed_before_there_were_lanes_is_answered_in_its_lane(service, monkeypatch):
    def one_at_a_time(t):
        t.run.lane = "red"
        try:
            FAIR.advance(t)
        finally:
            t.run.lane = "game"

    with monkeypatch.context() as patch:
        patch.setitem(
            registry._registered, "fair", replace(FAIR, lanes=None, advance=one_at_a_time)
        )
        game = Driver.start(service, "fair/day", options={"real_dice": SEATS})
    game.send("red", "roll", faces=[3])
    assert (paused(game), coins(game)) == (["green", "blue"], [7, 4, 4])


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
def test_it_conforms(check):
    check(conformance.play("fair/day", "lanes"))


def play(plans, order, real):
    """Each seat follows its plan, an input at a time, and `order` says who goes next."""
    game = Driver.start(Service(None), "fair/day", options={"real_dice": real, "price": 1})
    left, turns = {seat: list(plan) for seat, plan in plans.items()}, iter(order)
    while busy := [s for s in SEATS if left[s] or s in paused(game)]:
        seat = busy[next(turns, 0) % len(busy)]
        if seat in paused(game):
            question = game.state.pauses[paused(game).index(seat)].question
            game.send(seat, "roll", faces=[(question.nth * 5 + len(seat)) % 6 + 1])
        else:
            game.service.act(game.id, seat, left[seat].pop(0))
    return game


def outcome(game):
    events = (event for record in game.game.standing() for event in record.events)
    dice = {(e.round, e.rule, e.by, e.nth): e.faces for e in events if isinstance(e, Rolled)}
    return game.values, dice, game.state.prompts


PLAN = st.lists(st.sampled_from([Bet(), {"type": "buy"}]), max_size=4)


@given(
    plans=st.fixed_dictionaries(
        {"red": PLAN.map(lambda p: [*p, GoHome()]), "green": PLAN, "blue": PLAN}
    ),
    order=st.lists(st.integers(0, 5), min_size=20, max_size=40),
    real=st.lists(st.sampled_from(SEATS), unique=True),
    pick=st.integers(0, 1000),
)
def test_any_interleaving_gives_the_same_state_and_dice_and_amends_to_itself(
    plans, order, real, pick
):
    mixed = play(plans, order, real)
    before = outcome(mixed)
    assert before == outcome(play(plans, [], real))
    record = mixed.game.record(1 + pick % mixed.game.seq)
    mixed.power("amend", seq=record.seq, input=record.input)
    assert outcome(mixed) == before
    assert mixed.verifies()
