"""The marks that the kit keeps. A campaign may declare one again, with a type of its own."""

import sys
from typing import Annotated, Literal

from msgspec import Meta

from battles.engine import Count, Fate, Id, Mark, Text, marks_in
from battles.engine.kit import musters

# On units and leaders
FIGURES = Mark("figures", Count, default=0)
FATE: Mark[Fate] = Mark("fate", Fate, default="survived")
GEAR = Mark("gear", Annotated[list[Id], Meta(max_length=100)], default=[])

# On a battle
TURN = Mark("turn", Count, default=0)
SEATS = Mark("_seats", list[Id], default=[])
PRESENT = musters.PRESENT
BRIEFING = Mark("briefing.{}", str, default="", wording=True)
REPORTED = musters.REPORTED
PLAYED_ON = musters.PLAYED_ON
WINNER = Mark("winner", Id, default="")
HOLDS = Mark("holds", Id, default="")
NOTE = Mark("note", Text, default="")
# Every side that won, if there are several.
WINNERS = Mark("_winners", list[Id], default=[])
BYE = Mark("_bye", bool, default=False)
FRIENDLY = Mark("_friendly", bool, default=False)
POSTPONED = Mark("_postponed", bool, default=False)
# The seat that gave it up.
FORFEITED = Mark("_forfeited", Id, default="")
# What its result told: who took part, the figures that each lost, and each seat's tallies.
FOUGHT = Mark("_fought", list[Id], default=[])
LOST = Mark("_lost", dict[Id, int], default={})
TALLIES = Mark("_tallies", dict[Id, dict[Id, int]], default={})

# On the game, for each seat
Status = Literal["playing", "away", "retired", "waiting"]
STATUS: Mark[Status] = Mark("_seat.{}", Status, default="playing")
# It retired before it was ever admitted.
TURNED_AWAY = Mark("_turned_away.{}", bool, default=False)
DONE = Mark("_done.{}", bool, default=False, lasts="phase")

MARKS = marks_in(sys.modules[__name__])
