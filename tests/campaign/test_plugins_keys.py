"""A plug-in's scenario may call its own keys by any plain word."""

from dataclasses import replace

import pytest
from msgspec import defstruct

from battles.engine import Scenario
from campaign import registry
from tests.driving import Driver
from tests.shells import SHELLS, Shells

FIRST_RELEASE = {"about", "check", "corner", "id", "mistakes", "muster", "mustered", "name"}
FIRST_RELEASE |= {"ruleset", "table", "unit"}
WORDS = ("screen", "idle", "slips")


def test_the_engine_takes_no_more_plain_words_from_a_scenario():
    assert {name for name in dir(Scenario) if "_" not in name} == FIRST_RELEASE


@pytest.fixture
def wordy(monkeypatch):
    keys = [(word, int, 2) for word in WORDS]
    scenario = defstruct("Wordy", keys, bases=(Shells,), frozen=True, kw_only=True)
    ruleset, find = replace(SHELLS, scenario=scenario), registry.find
    monkeypatch.setattr(registry, "find", lambda name: ruleset if name == "shells" else find(name))


def test_a_plug_in_with_keys_such_as_screen_is_started_played_and_changed(wordy, service):
    game = Driver.start(service, "shells/game", options={"real_dice": ["seeker"]})
    game.find_pea()
    game.power("house-rule", set={"screen": 3})
    assert [game.state.scenario[word] for word in WORDS] == [3, 2, 2]
    assert game.state.scores == {"seeker": 1}
    assert game.verifies()
