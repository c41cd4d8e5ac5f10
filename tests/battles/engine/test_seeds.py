"""The published test vectors, for the seed `bakambo`."""

import hashlib
import hmac
import json

from hypothesis import given
from hypothesis import strategies as st

from battles.engine import D6, Dice, Scenario
from battles.engine.log.seeds import battle_seed, canonical, chain, commitment, derive
from battles.engine.log.state import State
from battles.engine.play.chance import Seeded
from battles.engine.play.procedure import Run
from battles.engine.play.table import Table


def table(round, rule):
    scenario = Scenario(id="any/game", ruleset="any", name="Any")
    t = Table(scenario, Run(State(round=round), Seeded("bakambo")))
    t.rule = rule
    return t


def test_commitment():
    assert commitment("bakambo") == (
        "37510d89fc8a0db085106a043d60581d476f2c5ba3b994959bb5e595c5461877"
    )


def test_six_dice():
    assert table(1, "tusk.close-combat").roll(6 * D6, "spear-1").faces == [4, 4, 5, 5, 2, 3]


def test_each_roll_of_one_roller_has_the_next_nth():
    t = table(0, "passage.ce")
    assert [t.roll(Dice((2, 3, 3, 4, 4, 5)), "rangers").total for _ in range(4)] == [3, 4, 4, 5]


def test_another_rollers_dice_shift_nothing():
    t = table(1, "tusk.close-combat")
    t.roll(D6, "spear-2")
    assert t.roll(2 * D6, "spear-1").faces == [4, 4]


def test_a_draw_is_a_die_over_the_cards_in_order_of_id():
    cards = {card: card.upper() for card in "fbdace"}
    assert table(1, "tusk.close-combat").draw("the deck", cards, "spear-1") == "d"


def test_chain():
    record = canonical({"seq": 0, "seat": "umpire", "note": "Café"})
    assert chain("bakambo", "", record) == (
        "e9e9505a4713c864a8777b31d762463af8c9b3ec91bd125af1f3353afc359432"
    )


def test_battle_seed():
    assert battle_seed("bakambo", 1) == (
        "79bba9ba18e550f83e0748a0cf2dae3a3b503f91705519b6f49875c85ae6f3ee"
    )


KEYS = st.text(st.characters(max_codepoint=127))
PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@given(PLAIN)
def test_the_standard_library_derives_the_same(value):
    text = json.dumps(["x", value], sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert derive("é", "x", value) == hmac.digest("é".encode(), text.encode(), hashlib.sha256)
