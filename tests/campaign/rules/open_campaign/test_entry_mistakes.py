"""What `hongo check` finds in picks, bars, statuses, triggers, stages and awards."""

import tomllib
from functools import reduce
from importlib.resources import files

import pytest

from battles.engine.play.catalogue import merged
from campaign.files.scenarios import check_file
from campaign.rules.open_campaign.formulas.bars import ORDERS
from campaign.rules.open_campaign.rounds.triggers import MOMENTS
from campaign.service import Service
from tests.campaign.rules.open_campaign.small import Campaign
from tests.manuals import blocks, page

HEAD = """extends = "open/league"
[resources.coin]
name = "coin"
[[stages]]
id = "war"
name = "War"
turns = 2
"""
ACTION = '[actions.a]\nname = "A"\n'
STATUS = '[statuses.hurt]\nname = "Hurt"\n'
TRIGGER = "[triggers.t]\n"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (ACTION + 'pick.x = { from = "me.unit" }', "Did you mean 'units'?"),
        (ACTION + 'pick.x = { from = "me.coin" }', "where a list is needed"),
        (ACTION + 'pick.x = { from = "me.fit", where = "it.xps" }', "Did you mean 'xp'?"),
        (ACTION + 'pick.x = { from = "me.fit", most = 3 }', "exactly one of"),
        (ACTION + "pick.x = { least = 4, most = 3 }", "under the least"),
        (ACTION + "pick.me = { most = 3 }", "Choose another name"),
        (ACTION + 'pick = { x = { most = "y" }, y = { most = 3 } }', "The y is not picked yet"),
        (ACTION + 'pick.x = { most = 3 }\ncost = { coin = "x * d6" }', "d6"),
        (ACTION + 'pick.x = { most = 3 }\ncost = { coins = "x" }', "Did you mean 'coin'?"),
        (ACTION + 'pick.hero = { most = 3 }\neffects = [{ say = "{heor}" }]', "'hero'"),
        (ACTION + 'barred = [{ if = "me.coin", why = "{me.coins}" }]', "Did you mean 'coin'?"),
        ("[barred]\nbuys = []", "Did you mean 'buy'?"),
        ('[barred]\nbuy = [{ if = "rival", why = "No." }]', "`rival` is not known here"),
        ("""[barred]\nbuy = [{ if = "stage == 'wars'", why = "No." }]""", "Did you mean 'war'?"),
        (STATUS + "fields = { xps = 1 }", "Did you mean 'xp'?"),
        (STATUS + "lasts = { turns = 1, battles = 1 }", "either `turns` or `battles`"),
        (STATUS + 'then = [{ gain = "coin" }]', "it never runs out"),
        (STATUS + '[after]\nwon = [{ gain = "hurt" }]', 'say whose, as in on = "units"'),
        ('[statuses]\ndead = { name = "Dead" }', "taken"),
        (TRIGGER + 'at = "turn_end"', "Did you mean 'turn-end'?"),
        ("[triggers]\nt = {}", "either `at` or `when`"),
        (TRIGGER + 'when = "it.xp > 3"', "`it` is not known here"),
        (TRIGGER + 'at = "result"\nonce = true', "one seat at a time"),
        (TRIGGER + 'at = "war"\nonce = true\neffects = [{ gain = "coin" }]', 'on = "seats"'),
        ('[[stages]]\nid = "b"\nname = "B"\nallows = ["hires"]', "Did you mean 'hire'?"),
        ('[[stages]]\nname = "B"\nid = "end"', "taken"),
        ('[options]\nends = "me.wins"', "`me` is not known here"),
        ('[awards.a]\nname = "A"\nmost = "me.units"', "where a number is needed"),
    ],
)
def test_a_mistake_is_named_at_its_line(text, problem):
    [found] = check_file(f"{HEAD}{text}\n".encode()).mistakes
    assert found.line == len(f"{HEAD}{text}".splitlines())
    assert problem in str(found)


def test_the_manuals_examples_make_one_campaign():
    manual = page("language.md")
    later = manual.partition("\n## Actions")[2].partition("\n## Secrets")[0]
    parts = [blocks(manual, "toml")[0], *blocks(later, "toml")]
    file = reduce(merged, map(tomllib.loads, parts))
    file["seats"].append({"id": "owls", "name": "Owls"})
    with Service(None) as service:
        game = Campaign.start(service, file)
        game.send("crows", "do", action="train", picks={"hero": "crows-pike", "way": "hard"})
        # The still pays 5, training costs 5 + 2 * 4, and Pike's sixth point brings 10.
        assert (game["crows.coin"], game["crows-pike.xp"]) == (50 + 5 - 13 + 10, 6)


def test_the_desk_offers_every_moment_and_every_order_that_a_stage_can_allow():
    form = (files("campaign.rules.open_campaign") / "set-up.toml").read_text("utf-8")
    keys = tomllib.loads(form)["keys"]
    assert set(keys["triggers.at"]["choices"]) == set(MOMENTS)
    assert set(keys["stages.allows"]["choices"]) == {*ORDERS, "do", "play-card"}
