"""Two battles that differ only in one of Red's secrets look the same to Blue, and to a watcher."""

import pytest

from tests.driving import Driver
from tests.outlets import attempt, outlets

BOSS = {"id": "boss", "name": "Boss", "kind": "captain", "gear": ["sword"]}
SCOUT = {"id": "scout", "name": "Scout", "kind": "champion", "gear": ["dagger"]}


def men(number, **more):
    return {"id": "men", "name": "Man", "kind": "warrior", "number": number, **more}


PLAIN = {"warriors": [SCOUT, BOSS, men(3)], "phantoms": 1, "order": ["scout", "phantom-1"]}
OTHERWISE = {
    "who is under a counter": {"order": ["scout", "boss", "men-2", "phantom-1"]},
    "how many are phantoms": {"warriors": [SCOUT, BOSS, men(1)], "phantoms": 3},
    "the sheet": {
        "warriors": [
            {**BOSS, "id": "chief", "name": "Chief", "profile": {"ld": 9, "m": 3}},
            men(3, name="Archer", gear=["long-bow"], traits=["large"]),
            {**SCOUT, "id": "spy"},
        ],
        "order": ["spy"],
    },
}


def move(id, x, y):
    return {"type": "move", "moves": [{"warrior": id, "path": [[x, y]]}]}


PROBES = [
    move("blue-1", 15, 28),
    move("blue-1", 15, 25),
    move("red-2", 1, 1),
    move("boss", 1, 1),
    {"type": "reveal", "counters": ["red-2"]},
    {"type": "charge", "charges": [{"warrior": "blue-1", "target": "red-2"}]},
    {"type": "shoot", "shots": [{"warrior": "blue-1", "target": "red-2"}]},
    {"type": "shoot", "shots": [{"warrior": "blue-1", "target": "red-7"}]},
    {"type": "move"},
    {"type": "shoot"},
    {"type": "withdraw"},
    {"type": "take-back"},
]
VALUES = ["red-2", "red-2.under", "red-2.m", "red-1._of", "red.phantoms", "red.water", "boss"]


def deployed(service, warriors, phantoms, order):
    """Six red counters, on real dice, face one blue archer. It is Red's turn."""
    archer = {**BOSS, "gear": ["long-bow"]}
    scenario = {
        "extends": "mordheim/sandstorm",
        "real_dice": ["red", "blue"],
        "options": {"terrain_each": 0},
        "private": {"red": {"warriors": warriors}, "blue": {"warriors": [archer]}},
    }
    game = Driver.start(service, scenario)
    roll(game, 1, 1, 2, 1)
    game.send("red", "place-mirage", at=[38, 24])
    game.send("blue", "place-mirage", at=[38, 31])
    roll(game, phantoms, 1, 2, 1)
    game.send("red", "choose", option="north")
    places = [{"warrior": id, "number": n} for n, id in enumerate(order, 1)]
    game.send("red", "deploy", at=[15, 8], places=places)
    game.send("red", "roll", faces=[1] * 8)
    game.send("blue", "deploy", places=[{"warrior": "boss", "number": 1, "at": [15, 40]}])
    roll(game, 2, 1)
    return game


def roll(game, *faces):
    for face in faces:
        game.send(game.state.prompts[0].seat, "roll", faces=[face])


def advance(game):
    """Counter 2 goes 5 inches, a phantom's walk and a warrior's run. Then the scout is lost."""
    two = game.state.pieces["red-2"].place
    game.service.act(game.id, "red", move("red-2", two.x / 254, two.y / 254 + 5))
    game.send("blue", "reveal", counters=["blue-1"])
    game.service.act(game.id, "blue", move("blue-1", 15, 33))
    game.send("red", "reveal", counters=["red-1"])
    game.power("remove-piece", piece="red-1")
    game.power("move-piece", piece="red-2", to=[15, 18])
    game.power("mark-piece", piece="red-2", mark="ws", value=5)
    game.send("red", "move")
    game.send("red", "shoot")
    game.send("blue", "move")
    # A rout test is due from four warriors, and not from five.
    game.send("red", "roll", faces=[1, 1])
    game.send("red", "move")
    game.send("red", "shoot")
    return game


@pytest.mark.rule("sandstorm.counters", "sandstorm.phantoms")
@pytest.mark.parametrize("secret", OTHERWISE)
def test_a_secret_shows_only_to_its_owner(service, secret):
    one, other = (advance(deployed(service, **PLAIN | more)) for more in ({}, OTHERWISE[secret]))
    for seat in ("blue", "spectator"):
        assert outlets(one, seat, VALUES, PROBES) == outlets(other, seat, VALUES, PROBES)
    assert outlets(one, "red") != outlets(other, "red")


def test_a_preview_is_the_same_for_a_phantom_as_for_a_warrior(service):
    games = [deployed(service, **PLAIN | {"order": [under]}) for under in ("phantom-1", "boss")]
    previews, near = [], move("blue-1", 15, 36)
    for game in games:
        game.power("move-piece", piece="red-1", to=[15, 28])
        game.send("red", "move")
        before = game.game.seq
        previews.append(service.preview(game.id, "blue", near))
        assert game.game.seq == before
    assert previews[0] == previews[1]
    assert previews[0].stops_at == "What follows depends on a secret."
    assert [line.text for line in previews[0].story] == ['Blue counter 1 moves 3" to (15, 37).']
    for game in games:
        service.act(game.id, "blue", near)
        assert "cannot be taken back" in attempt(lambda g=game: g.send("blue", "take-back"))[1]
    assert ["red-1" in game.state.removed for game in games] == [True, False]
