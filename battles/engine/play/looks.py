"""The ways in which a map can draw a piece. A ruleset picks one for each kind that needs it."""

from collections.abc import Mapping
from typing import Literal, get_args

# What covers the ground of a terrain feature or a marker.
Sign = Literal[
    "water", "shallows", "marsh", "woods", "jungle", "grass", "rocks", "hill", "sand", "cacti",
    "building", "pit", "road", "cliff", "zone", "fire", "ashes", "smoke",
]  # fmt: skip
# What any other piece is drawn as, in place of a plain base.
Figure = Literal["sails", "boat", "barrel", "face-down"]
Look = Sign | Figure

SIGNS: tuple[Sign, ...] = get_args(Sign)
LOOKS: tuple[Look, ...] = (*SIGNS, *get_args(Figure))

# Every game has these. Scenario files and plug-ins rely on them, so none may go.
COMMON_LOOKS: Mapping[str, Look] = {
    **{sign: sign for sign in SIGNS},
    "oasis": "water",
    "river": "water",
    "sea": "water",
    "ford": "shallows",
    "swamp": "marsh",
    "wood": "woods",
    "forest": "woods",
    "scrub": "grass",
    "tall-grass": "grass",
    "crops": "grass",
    "dune": "hill",
    "shore": "sand",
    "ruins": "rocks",
    "jetty": "building",
    "hut": "building",
    "tembe": "building",
    "nest": "pit",
    "haven": "zone",
    "burnt-out": "ashes",
    "ship": "sails",
}
