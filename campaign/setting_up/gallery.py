"""The scenarios as they are offered to somebody who is starting a game."""

from functools import cache

from msgspec import Struct

from battles.engine.play.catalogue import gather, rulebook, scenario_ids, validated
from battles.engine.play.chance import Seeded
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.errors import HongoError
from battles.engine.schema.types import Json
from battles.engine.schema.wording import plural
from battles.engine.umpire.referee import start
from campaign import registry
from campaign.setting_up.set_up_notes import notes_of

_LENGTHS = {"turns": "turn", "rounds": "round", "turn_limit": "turn"}


class Poster(Struct, frozen=True, kw_only=True):
    """`game` is the title of its rules."""

    id: str
    kind: str
    game: str
    name: str
    purpose: str
    players: str
    length: str
    rank: int | None


def gallery() -> list[Poster]:
    posters = [_poster(each, id) for each in registry.rulesets() for id in scenario_ids(each)]
    return sorted(posters, key=lambda p: (p.kind != "campaign", p.rank is None, p.rank, p.game))


@cache
def _poster(ruleset: AnyRuleset, id: str) -> Poster:
    scenario = validated(ruleset, gather(ruleset, {"extends": id}))
    billing = notes_of(ruleset).billing(id)
    return Poster(
        id=id,
        kind=ruleset.kind,
        game=rulebook(ruleset.package).title,
        name=scenario["name"],
        purpose=billing.purpose or scenario["about"],
        players=billing.players or _players(ruleset, scenario),
        length=billing.length or _length(scenario.get("options", {})),
        rank=billing.rank,
    )


def _players(ruleset: AnyRuleset, scenario: Json) -> str:
    try:
        seats = start(ruleset, scenario, Seeded("gallery")).state.seats
    except HongoError:
        # One plug-in's scenario must not close the desk. Choosing it gives the cause.
        return ""
    return plural(len(seats), "player") if seats else "Any number of players"


def _length(options: Json) -> str:
    for key, noun in _LENGTHS.items():
        if isinstance(count := options.get(key), int):
            return f"Up to {plural(count, noun)}"
    return ""
