"""The campaigns from which sequences start."""

import tomllib
from importlib.resources import files

from campaign import registry
from tests.campaign.club.league import FILE as LEAGUE
from tests.campaign.rules.expedition.club import CLUB

STARTER = tomllib.loads((files("campaign.rules.open_campaign") / "starter.toml").read_text("utf-8"))


def _warbands(**options):
    return {"extends": "warband/desert", "options": options}


def _shipped():
    campaigns = (ruleset for ruleset in registry.rulesets() if ruleset.kind == "campaign")
    ours = (ruleset for ruleset in campaigns if ruleset.package.startswith("campaign.rules"))
    return {id: {"extends": id} for ruleset in ours for id in registry.scenario_ids(ruleset)}


def _league(**options):
    force = {"units": [{"name": "Foot", "figures": 10}], "leaders": [{"name": "Chief"}]}
    seats = [{"id": id, "name": id.title(), **force} for id in ("ants", "bees", "cats")]
    return {**LEAGUE, "seats": seats, "options": options}


# In these, players arrange their own battles and enter their own results.
CLUBS = {
    "open/league": {"extends": "open/league"},
    "a league with forces and gold": _league(),
    "a league that takes the first word": _league(results="first"),
    "warbands as a club": _warbands(players=3, results="rival", challenges=True, trades=True),
}
OPENINGS = {
    **_shipped(),
    "the starter": STARTER,
    "the club's expedition": {**CLUB, "real_dice": []},
    "four warbands": _warbands(players=4),
    "three warbands at a table": _warbands(players=3, battles="table"),
    **CLUBS,
}
