"""The bounded types that inputs and scenarios are made of, and the seats every game has."""

from typing import Annotated, Any

from msgspec import Meta

UMPIRE = "umpire"
SPECTATOR = "spectator"
# The winner of a drawn battle.
NOBODY = "nobody"
MOST_SEATS = 100

Json = dict[str, Any]

Id = Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9_-]*$", max_length=60)]
Name = Annotated[str, Meta(min_length=1, max_length=120)]
Text = Annotated[str, Meta(max_length=4000)]
Reason = Annotated[str, Meta(pattern=r"\S", max_length=1000, description="Everybody can read it.")]
# One that a script may leave out, where only one could be meant.
Which = Annotated[Id | None, Meta(extra={"which": True, "first": True})]
Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Amount = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Seq = Annotated[int, Meta(ge=0, le=1_000_000_000)]
