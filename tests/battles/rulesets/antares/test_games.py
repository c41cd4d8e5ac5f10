"""Whole games: bots, real dice and what the seed must not give away."""

import re

import msgspec
import pytest

from battles.engine.schema.errors import HongoError
from battles.engine.testing import play_out
from battles.engine.umpire.referee import bot_input
from battles.rulesets.antares import RULESET
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.reading.why import why
from tests.battles.rulesets.antares.scenes import (
    SCATTER,
)
from tests.driving import Driver
from tests.sampling import sampled


@pytest.mark.parametrize(
    ("red", "blue"), [("concord", "ghar"), ("isorian", "boromite"), ("algoryn", "freeborn")]
)
def test_bots_finish_a_game_with_every_faction(red, blue):
    state = play_out(RULESET, "antares/gulper", red, options={"red": red, "blue": blue}).state()
    assert state.over
    assert any(piece.has("searched") for piece in state.pieces.values())


def at_the_rim(service, seed):
    """A game on real dice, in which Red is about to step into a nest."""
    game = Driver.start(service, "antares/gulper", seed, {"real_dice": ["red", "blue"]})
    for face in SCATTER:
        game.send("red", "roll", faces=[face])
    game.send("red", "roll", faces=[10])
    game.send("blue", "roll", faces=[1])
    game.power("move-piece", piece="red-1", to=[24, 24])
    game.send("red", "card", card="red")
    return game


def outlets(game, seat):
    def attempt(read):
        try:
            return read()
        except HongoError as error:
            return error.message

    seen = [
        [view(Sight(game.game, seat, at=at)) for at in range(game.game.seq + 1)],
        game.story(seat),
        game.export(seat).decode(),
        [game.sheet(name, seat) for name in ("baggage", "roster", "ledger")],
        [attempt(lambda n=n: why(Sight(game.game, seat), n)) for n in ("nest-2.counter", "drone")],
        attempt(lambda: game.preview("run", seat, unit="red-1", toward="nest-1")),
        attempt(lambda: game.preview("roll-for-me", seat)),
        attempt(lambda: game.send(seat, "card", card="4")),
    ]
    text = msgspec.json.encode(seen).decode().replace(game.id, "ID")
    return re.sub(r"[0-9a-f]{64}|\d{4}-\d\d-\d\dT[\d:]+Z", "", text)


@pytest.mark.rule("gulper.counters", "antares.bag")
@pytest.mark.parametrize("seat", sampled(["red", "blue", "spectator", "umpire"], quick=["red"]))
def test_nothing_shows_what_the_seed_holds_under_a_counter_or_in_the_bag(service, seat):
    games = [at_the_rim(service, seed) for seed in ("one", "three")]
    steps = [("run", {"unit": "red-1", "toward": "nest-1"}), ("roll", {"faces": [1]})]
    for type, fields in steps:
        assert outlets(games[0], seat) == outlets(games[1], seat)
        for game in games:
            game.send("red", type, **fields)
    assert outlets(games[0], seat) == outlets(games[1], seat)
    # The two seeds really did hold different counters.
    for game in games:
        game.send("red", "roll-for-me")
    assert games[0].values["nest-1.counter"] != games[1].values["nest-1.counter"]
    assert outlets(games[0], seat) != outlets(games[1], seat)


def test_two_players_on_real_dice_never_need_an_umpire(service):
    game = at_the_rim(service, "alone")
    while game.state.round < 4:
        seat, input = bot_input(RULESET, game.game)
        assert seat != "umpire"
        service.act(game.id, seat, input)
    assert game.verifies()
