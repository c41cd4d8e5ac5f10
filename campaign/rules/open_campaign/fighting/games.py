"""hongo's own games that any two forces can play, and what a plain unit or leader goes as."""

from battles.engine import Limit, among

# Kings has fixed sides, so it is not here. A plug-in's scenario can be typed, with its `kinds`.
SCENARIOS = {
    "antares/gulper": "The Gulper's Nests",
    "mordheim/sandstorm": "Sandstorm",
    "passage/ambush": "Ambush on the Portage Road",
    "passage/chase": "The Chase of the Prudence",
    "tusk/escape-from-island-x": "Escape from Island X",
    "tusk/specimens": "Specimens",
    "tusk/the-hunt": "The Hunt",
    "tusk/the-king-is-dead": "The King is Dead",
}
_PLAIN_KINDS = {
    "antares": {"unit": "concord-trooper", "leader": "concord-trooper"},
    "mordheim": {"unit": "warrior", "leader": "captain"},
    "passage": {"unit": "regular", "leader": "officer"},
    "tusk": {"unit": "spear", "leader": "spear"},
}


def scenario_form() -> Limit:
    return among({id: f"{id.partition('/')[0].title()}: {name}" for id, name in SCENARIOS.items()})


def goes_as(scenario: str, kind: str) -> str:
    return _PLAIN_KINDS.get(scenario.partition("/")[0], {}).get(kind, kind)
