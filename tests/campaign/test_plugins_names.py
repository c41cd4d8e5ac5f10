"""A plug-in whose own inputs have names that hongo has since taken."""

from dataclasses import replace

import pytest

from battles.engine import Input, menu, offer
from battles.engine.schema.errors import Refused
from battles.engine.umpire import inputs as powers
from campaign import registry
from campaign.battle_games import battles_in_play
from campaign.between.tick import tick
from campaign.between.timetables import set_deadline
from campaign.reading.powers import power_forms
from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.clock import Clock
from tests.driving import Driver
from tests.shells import SHELLS


class Editorial(Input, frozen=True):
    words: str = ""


class SetBot(Input, frozen=True):
    """Wind up a robot."""

    seat: str = ""
    on: bool = False


class SetSolo(Input, frozen=True):
    pass


class SetGame(Input, frozen=True):
    pass


OWN = dict.fromkeys((Editorial, SetBot, SetSolo, SetGame), lambda t, order: t.note("Its own."))


@menu(*OWN)
def own_offers(board, seat):
    return [offer(kind) for kind in OWN]


@pytest.fixture
def give_names(monkeypatch):
    def give(name):
        rules = registry.find(name)
        changed = replace(
            rules,
            inputs={**rules.inputs, **OWN},
            menus=[*rules.menus, own_offers],
            may=lambda board, seat: [own_offers.prompt(seat, "If you wish.", "game.play")],
        )
        monkeypatch.setitem(registry._registered, name, changed)

    return give


@pytest.mark.parametrize("name", ["editorial", "set-bot", "set-solo", "set-game"])
def test_the_name_goes_on_meaning_its_own_input(shells, give_names, name):
    give_names(SHELLS.name)
    shells.send("hider", name)
    assert shells.story()[-1].heading == f"The hider: {name.replace('-', ' ')}"
    assert shells.game.record(shells.game.seq).events[-1].text == "Its own."
    assert shells.verifies()


def test_what_needs_the_power_is_refused(shells, give_names):
    give_names(SHELLS.name)
    with pytest.raises(Refused, match="have their own set-bot"):
        shells.service.new("shells/game", bots=["hider"])
    with pytest.raises(Refused, match="have their own editorial"):
        shells.service.act(shells.id, "umpire", powers.Editorial("Hear ye."))


def test_the_page_does_not_offer_the_power(service, give_names, http):
    give_names("open-campaign")
    game = Driver.start(service, "open/turf")
    forms = power_forms(registry.ruleset_of(game.state), game.state)
    assert "editorial" not in [form.type for form in forms]
    page = http(game.tokens["umpire"]).get(f"/games/{game.id}").text
    assert '"lacks":["editorial","set-bot","set-game","set-solo"]' in page


def test_a_deadline_does_not_send_it(service, give_names):
    clock, game = Clock(service), Driver.start(service, "expedition/wilkinson", seed="a")
    set_deadline(service, game.id, "2027-03-04 20:00", "Europe/London", "1 week")
    clock.tick(weeks=2)
    game.send("umpire", "play")
    [battle] = battles_in_play(game.game)
    give_names(battle.state().scenario["ruleset"])
    clock.tick(minutes=1)
    [said] = clock.tick(weeks=2)
    assert "bot" not in said
    assert service.game(battle.id).seq == battle.seq


def test_solo_play_does_not_send_a_plug_ins_own_play(service, monkeypatch):
    class Play(Input, frozen=True):
        """Strike up the band."""

    @menu(Play)
    def music(board, seat):
        return [offer(Play)]

    rules = registry.find("expedition")
    others = {kind: rule for kind, rule in rules.inputs.items() if kind.__name__ != "Play"}
    changed = replace(
        rules,
        inputs={**others, Play: lambda t, order: t.note("The band plays.")},
        menus=[*rules.menus, music],
        may=lambda board, seat: [music.prompt(seat, "If you wish.", "game.play")],
    )
    monkeypatch.setitem(registry._registered, "expedition", changed)
    game = Driver.start(service, "expedition/wilkinson", seed="a")
    seq = game.send("umpire", "set-solo", on=True)
    assert (tick(service).done, game.game.seq) == ([], seq)


def test_a_bot_that_is_stuck_where_it_cannot_say_so_says_so_in_the_campaign(
    service, give_names, monkeypatch
):
    clock, game = Clock(service), Driver.start(service, "expedition/wilkinson", seed="a")
    set_deadline(service, game.id, "2027-03-04 20:00", "Europe/London", "1 week")
    clock.tick(weeks=2)
    game.send("umpire", "play")
    [battle] = battles_in_play(game.game)
    name, seat = battle.state().scenario["ruleset"], battle.state().prompts[0].seat
    give_names(name)
    broken = replace(registry.find(name), bot=lambda *given: None, default_order=None)
    monkeypatch.setitem(registry._registered, name, broken)
    game.send("umpire", "set-bot", seat=seat, on=True)
    assert [[it.game for it in tick(service).failed] for _ in range(2)] == [[battle.id], []]
    alerts = view(Sight(game.game, "umpire")).alerts
    assert sum(f"could not go on for {game.state.name(seat)}" in it for it in alerts) == 1
    assert service.game(battle.id).seq == battle.seq
