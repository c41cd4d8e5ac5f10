"""A campaign can be written with public names alone."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

from battles.engine import BattleReport
from campaign import conformance, invitations, kit, registry
from tests import manuals
from tests.campaign.club.league import League
from tests.campaign.kit import feud, tourney
from tests.driving import Driver
from tests.interfaces import python

SOURCE = Path(feud.__file__).read_text(encoding="utf-8")
SECTION = manuals.page("rulesets.md").partition("## Writing a campaign")[2]


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    monkeypatch.setitem(registry._registered, "feud", feud.RULESET)
    monkeypatch.setitem(registry._registered, "tourney", tourney.RULESET)


@pytest.mark.parametrize("plug_in", [feud, tourney])
def test_it_imports_only_public_names(plug_in):
    tree = ast.parse(Path(plug_in.__file__).read_text(encoding="utf-8"))
    imports = [n for n in ast.walk(tree) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert [node.module for node in imports] == ["battles.engine", "campaign.kit"]
    for node in imports:
        assert {each.name for each in node.names} <= set(import_module(node.module).__all__)


def test_the_manual_has_every_public_name_and_a_true_example():
    named = set(re.findall(r"\w+", " ".join(re.findall("`(.+?)`", SECTION))))
    public = (line.split(".")[-1] for line in python() if re.fullmatch(r"campaign.kit[\w.]+", line))
    inherited = {*dir(BattleReport), *kit.ClubOptions.__struct_fields__}
    assert set(public) - named - inherited == set()
    [example] = manuals.blocks(SECTION, "python")
    assert all(part in SOURCE for part in example.split("\n\n\n"))


def test_a_feud_is_played_to_its_end(service):
    game = Driver.start(service, {"extends": "feud/glen", "real_dice": ["ash", "birch", "cedar"]})
    game.send("ash", "recruit")
    for seat, rival in (("ash", "birch"), ("birch", "cedar"), ("cedar", "ash")):
        game.send(seat, "raid", rival=rival)
    game.send("umpire", "report", battle="battle-1", winner="ash", losses={"birch-men": 2})
    game.send("ash", "roll", faces=[5])
    game.send("umpire", "report", battle="battle-2", winner="birch", losses={"cedar-men": 6})
    game.send("birch", "roll", faces=[3])
    game.send("umpire", "report", note="Fog.")
    assert [tuple(row.values()) for row in game.sheet("standings")] == [
        ("ash", "Ash", 1, 3 - 2 + 5, 1),
        ("birch", "Birch", 1, 3 + 3, 1),
        ("cedar", "Cedar", 0, 3, 3),
    ]
    assert game.state.winners == ["ash", "birch"]
    assert {row["side"]: row["figures"] for row in game.sheet("roster")} == {"ash": 7, "birch": 4}
    assert [game.values[f"{seat}.figures"] for seat in game.state.seats] == [7, 4, 0]
    assert [(row["winner"], row["note"]) for row in game.sheet("battles")] == [
        ("ash", None),
        ("birch", None),
        ("nobody", "Fog."),
    ]
    assert game.verifies()


def test_a_plug_ins_club_joins_challenges_confirms_and_pairs(service):
    game = League.start(service, "tourney/lists")
    invitations.join(service, invitations.invite(service, game.id).token, "Green")
    game.send("green", "challenge", rival="red", wager={"crowns": 5})
    game.send("red", "accept")
    game.send("green", "submit", input={"type": "report", "winner": "green"})
    game.send("red", "confirm")
    assert [game.values[f"{seat}.crowns"] for seat in ("green", "red")] == [10 + 3 + 5, 10 - 5]
    assert list(game.game.state(seat="red").counts) == ["red"]
    game.umpire("close-round")
    game.umpire("pair")
    game.send("blue", "forfeit")
    game.umpire("close-round")
    assert game.state.winners == ["green"]
    assert game.verifies()


@pytest.mark.rule("club.promises")
def test_a_secret_store_cannot_be_left_short_of_a_promise(service):
    game = League.start(service, "tourney/lists")
    game.send("red", "trade", to="blue", goods={"crowns": 7})
    with game.refuses("1 crowns short of what it has offered"):
        game.send("red", "feast")
    game.power("correct", set={"red.crowns": 6})
    with game.refuses(r"^Red no longer has all that it offered\.$"):
        game.send("blue", "accept")


def test_a_stranger_is_not_told_what_a_club_with_no_lanes_waits_for(service):
    game = League.start(service, {"extends": "tourney/lists", "real_dice": ["umpire"]})
    for name in ("The Cup", "The Spur"):
        game.umpire("add-holding", name=name)
    game.umpire("deal-holdings")
    token = invitations.invite(service, game.id).token
    with game.refuses(r"^The campaign is waiting for a roll or a choice\. Try"):
        invitations.join(service, token, "Green")


@pytest.mark.parametrize("scenario", ["feud/glen", "tourney/lists"])
@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
def test_it_conforms(check, scenario):
    check(conformance.play(scenario, "a"))
