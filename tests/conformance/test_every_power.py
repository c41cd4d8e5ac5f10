"""The conformance suite picks powers by lot, and some are refused. Here each one must be taken."""

from random import Random

import pytest

from battles.engine.log.inputs import type_of
from battles.engine.schema.errors import Refused
from battles.engine.umpire.inputs import Power
from battles.engine.umpire.referee import bot_input
from campaign import registry
from campaign.bots.autoplay import autoplay
from campaign.service import Service
from tests.driving import Driver
from tests.sampling import SHORT_GAMES, sampled


def bots_input(game):
    seat, input = bot_input(registry.ruleset_of(game.state), game.game)
    seq = game.service.act(game.id, seat, input)
    return game.game.record(seq)


def rewind_and_act_for(game):
    sent = bots_input(game)
    game.power("rewind", to=sent.seq - 1)
    game.send("umpire", "act-for", seat=sent.actor, input=sent.meant)


def rewind_and_overrule(game):
    sent = bots_input(game)
    game.power("rewind", to=sent.seq - 1)
    game.power("overrule", seat=sent.actor, input=sent.meant)


def handle_a_marker(game):
    has_table = game.state.scenario.get("table")
    game.power("place-piece", kind="marker", name="Dust", at=[1, 1] if has_table else None)
    [id] = [piece.id for piece in game.state.pieces.values() if piece.name == "Dust"]
    if has_table:
        game.power("move-piece", piece=id, to=[2, 2])
    else:
        with pytest.raises(Refused, match="no table"):
            game.power("move-piece", piece=id, to=[2, 2])
    game.power("mark-piece", piece=id, mark="thick")
    game.power("correct", set={f"{id}.name": "Fog"})
    game.send("umpire", "rename", id=id, name="Mist")
    game.power("remove-piece", piece=id)


def note_and_take_back(game):
    game.send("umpire", "note", text="Tea")
    game.send("umpire", "take-back")


def amend_a_note(game):
    seq = game.send("umpire", "note", text="Tea")
    bots_input(game)
    game.power("amend", seq=seq, input={"type": "note", "text": "Coffee"})


def write_an_editorial(game):
    if game.state.scenario.get("table"):
        with pytest.raises(Refused, match="no gazette"):
            game.send("umpire", "editorial", text="Well fought")
    else:
        game.send("umpire", "editorial", text="Well fought")


def hand_a_seat_to_the_bot(game):
    if not game.state.seats:
        game.send("umpire", "add-seat", name="Otters")
    game.send("umpire", "set-bot", seat=next(iter(game.state.seats)), on=True)


POWERS = [
    write_an_editorial,
    rewind_and_act_for,
    rewind_and_overrule,
    handle_a_marker,
    note_and_take_back,
    amend_a_note,
    lambda game: game.send("umpire", "free-roll", label="luck", count=2),
    lambda game: game.power("house-rule", set={"about": "By our own rules"}),
    lambda game: game.send(
        "umpire", "set-dice", seat=next(iter(game.state.seats), "umpire"), real=True
    ),
    hand_a_seat_to_the_bot,
    lambda game: game.send("umpire", "set-solo", on=True),
]


# These need a result that was sent in, or a damaged campaign. tests/campaign/ has them.
ELSEWHERE = {"approve", "decline", "set-game"}


@pytest.mark.parametrize("scenario", sampled(registry.all_scenario_ids(), quick=SHORT_GAMES))
def test_the_log_verifies_after_every_power_in_a_seeded_order(scenario):
    game = Driver.start(Service(None), scenario, seed=scenario)
    for use in Random(scenario).sample(POWERS, len(POWERS)):
        use(game)
        if not game.state.over:
            next(autoplay(game.service, game.id))
        if game.state.over:
            game.power("rewind", to=0)
    game.power("end-game")
    game.send("umpire", "close")
    assert game.verifies()
    unused = ELSEWHERE | {"editorial" if game.state.scenario.get("table") else "move-piece"}
    used = {record.input["type"] for record in game.game.records()}
    assert {type_of(power) for power in Power.__subclasses__()} - used == unused
