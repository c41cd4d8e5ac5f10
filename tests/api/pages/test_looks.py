"""The page knows no particular game: each ruleset says how its kinds are drawn."""

import re
from dataclasses import replace
from importlib.resources import files

import pytest

from battles.engine.play.looks import LOOKS
from battles.rulesets.tusk import RULESET
from campaign import registry
from campaign.reading.replay import replay
from campaign.reading.sight import Sight
from tests.driving import Driver

STATIC = files("api.pages") / "static"
# The words of the engine and of the page, which some game also uses for a kind.
EVERY_GAMES = {*LOOKS, "warrior", "unit", "leader", "creature", "terrain", "marker", "object"}


def sources():
    """Each script and style, without its comments."""
    for path in (*STATIC.rglob("*.js"), *STATIC.rglob("*.css")):
        code = re.sub(r"(?s:/\*.*?\*/)|(?<!:)//.*", "", path.read_text(encoding="utf-8"))
        yield path.name, code


def test_no_script_or_style_names_a_ruleset_or_its_kinds(service):
    rulesets, kinds = set(), set()
    for listing in registry.listings():
        state = Driver.start(service, listing.id).state
        ruleset = registry.ruleset_of(state)
        rulesets |= {ruleset.name, listing.id}
        pieces = [*state.pieces.values(), *ruleset.spares(ruleset.board(state))]
        kinds |= {*ruleset.looks, *(piece.kind for piece in pieces if piece.kind)}
    assert {"tusk", "kings"} <= rulesets
    assert {"ship", "counter", "nest", "mammoth"} <= kinds
    name, kind = ("|".join(map(re.escape, each)) for each in (rulesets, kinds - EVERY_GAMES))
    # A kind may be a plain word, so it counts only as a whole string or as a style's selector.
    named = re.compile(rf"(?i:\b(?:{name})\b)|[\"'`](?:{kind})[\"'`]|(?m:^\.(?:{kind})[\s,])")
    assert [(file, found) for file, code in sources() for found in named.findall(code)] == []


def test_the_map_draws_every_look():
    code = "".join(code for file, code in sources() if file in ("map.css", "signs.js", "bases.js"))
    assert [look for look in LOOKS if not re.search(rf'"{look}"|\b{look}[:(]', code)] == []


def test_a_ruleset_adds_its_looks_to_the_common_ones():
    looks = replace(RULESET, looks={"bog": "marsh", "hut": "rocks"}).looks
    assert (looks["bog"], looks["hut"]) == ("marsh", "rocks")
    # The first release drew these for any plug-in.
    assert [looks[kind] for kind in ("river", "hill", "tembe", "ship")] == [
        "water",
        "hill",
        "building",
        "sails",
    ]
    with pytest.raises(ValueError, match=r"draw 'bog' as 'mud', but .* water, shallows"):
        replace(RULESET, looks={"bog": "mud"})


def test_a_replay_says_what_is_hidden_only_to_those_who_see_it(service):
    game = Driver.start(service, "open/table")
    game.send("red", "place", name="Mines", at=[9, 9], group="marker", hidden=True)

    def secrets(seat):
        return [id for frame in replay(Sight(game.game, seat)).frames for id in frame.secret or ()]

    assert [game.state.name(id) for id in secrets("red")] == ["Mines"]
    assert secrets("blue") == secrets("spectator") == []
