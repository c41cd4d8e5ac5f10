"""A record keeps what is owed. What a seat may send is worked out when somebody looks."""

from dataclasses import replace

import pytest
from msgspec import structs

from battles.engine import menu
from battles.engine.log.secrecy import seen
from battles.engine.schema.errors import Refused, Stale
from campaign import registry
from campaign.reading.sight import Sight
from campaign.reading.views import list_games, view
from tests.driving import Driver, lines
from tests.fair import FAIR, GoHome, at_home, stalls


def forms(game, seat, **when):
    asked = [p for p in view(Sight(game.game, seat, **when)).prompts if p.seat == seat]
    return {form.type: form for prompt in asked for form in prompt.offers}


def test_a_record_has_only_the_types_that_are_owed(fair):
    assert lines(fair.export())[-1]["record"]["prompts"] == [
        {
            "seat": seat,
            "text": "Enjoy the fair.",
            "rule": "fair.day",
            "offers": [{"type": "go-home"}],
        }
        for seat in ("red", "green", "blue")
    ]


def test_a_view_has_the_offers_of_its_moment(fair):
    seq = fair.send("red", "buy")
    assert forms(fair, "red")["buy"].fields[0].most == 1
    assert forms(fair, "red", at=seq - 1)["buy"].fields[0].most == 2
    assert [p.offers for p in view(Sight(fair.game, "spectator")).prompts] == [[], [], []]


@pytest.mark.parametrize(("count", "forms_for_the_done"), [(12, ["come-back"]), (13, [])])
def test_in_a_large_game_the_umpire_has_the_forms_of_only_the_seats_that_owe(
    service, monkeypatch, count, forms_for_the_done
):
    def set_up(t):
        FAIR.set_up(t)
        for n in range(count - 3):
            t.add_seat(f"guest-{n}", f"Guest {n}")

    monkeypatch.setitem(registry._registered, "fair", replace(FAIR, set_up=set_up))
    game = Driver.start(service, "fair/day")
    game.send("red", "go-home")

    def umpires_forms(seat):
        prompts = view(Sight(game.game, "umpire")).prompts
        return [form.type for prompt in prompts if prompt.seat == seat for form in prompt.offers]

    assert umpires_forms("green") == ["go-home", "bet", "buy"]
    assert (umpires_forms("red"), list(forms(game, "red"))) == (forms_for_the_done, ["come-back"])


def test_what_the_menu_does_not_offer_cannot_be_sent(fair):
    fair.power("correct", set={"red.coins": 0})
    with pytest.raises(Refused, match=r"Red cannot send 'bet' now.*Send go-home\.$"):
        fair.send("red", "bet")


def test_nobody_waits_for_what_a_seat_only_may_do(fair):
    fair.send("red", "go-home")
    shown = {seat: view(Sight(fair.game, seat)).prompts for seat in ("red", "green", "umpire")}
    owed = [("green", True), ("blue", True)]
    assert [(p.seat, p.owed) for p in shown["green"]] == owed
    for seat in ("red", "umpire"):
        assert [(p.seat, p.owed) for p in shown[seat]] == [*owed, ("red", False)]
    assert list_games(fair.service.store)[0].waiting_for == ["green", "blue"]
    with pytest.raises(Refused, match="cannot send 'come-back'"):
        fair.send("green", "come-back")
    fair.send("red", "come-back")
    assert list(forms(fair, "red")) == ["go-home", "bet", "buy"]


@pytest.mark.parametrize(
    ("power", "change", "is_stale"),
    [
        ("house-rule", {"price": 5}, True),
        ("correct", {"red.coins": 9}, True),
        ("correct", {"green.coins": 9}, False),
    ],
)
def test_an_input_is_stale_once_its_offers_have_changed(fair, power, change, is_stale):
    after = fair.game.seq
    fair.power(power, set=change)
    if is_stale:
        with pytest.raises(Stale):
            fair.service.act(fair.id, "red", GoHome(), after=after)
    else:
        assert fair.service.act(fair.id, "red", GoHome(), after=after) == after + 2


def test_a_seats_last_entry_has_its_offers_and_the_umpires_is_as_hashed(fair):
    fair.send("green", "buy")
    *_, earlier, last = (told.record.prompts[0] for told in fair.story("red"))
    assert (earlier.types, last.types) == (["go-home"], ["go-home", "bet", "buy"])
    assert [told.record for told in fair.story()] == fair.game.records()


def test_without_its_ruleset_a_game_shows_its_thin_prompts(fair, monkeypatch):
    fair.send("green", "bet")
    monkeypatch.delitem(registry._registered, "fair")
    assert {type: form.barred for type, form in forms(fair, "red").items()} == {
        "go-home": "Not installed."
    }
    faces, lane = forms(fair, "green")["roll"].fields
    assert (faces.most, lane.default) == (1, "green")


def test_a_menu_that_fails_does_not_shut_the_umpire_out(fair):
    fair.power("house-rule", set={"price": 0})
    assert "fair.day failed to work out its offers" in view(Sight(fair.game, "umpire")).alerts[0]
    assert list(forms(fair, "red")) == ["go-home"]
    fair.power("house-rule", set={"price": 1})
    assert view(Sight(fair.game, "umpire")).alerts == []


def test_only_its_own_seat_learns_what_a_prompt_is_about(fair):
    prompt = stalls.prompt("red", "Use your hidden stall.", "fair.day", about="stall-3")
    record = structs.replace(fair.game.record(1), prompts=[prompt])
    assert [seen(record, seat).prompts[0].about for seat in ("red", "green")] == ["stall-3", ""]


def test_two_menus_cannot_wait_for_the_same_types():
    with pytest.raises(ValueError, match="Two menus"):
        replace(FAIR, menus=[stalls, at_home, menu(GoHome)(lambda board, seat: [])])
