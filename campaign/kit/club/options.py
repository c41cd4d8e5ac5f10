"""The options that every club has. A campaign's own options extend these."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from battles.engine import Id
from battles.engine.play.reports import Closes

Goods = Annotated[dict[Id, Annotated[int, Meta(ge=0, le=1_000_000)]], Meta(max_length=100)]


class ClubOptions(Struct, frozen=True, kw_only=True):
    results: Annotated[
        Literal["umpire", "rival", "first"],
        Meta(
            title="Whose word a result needs",
            description="The umpire's approval, the rival's confirmation, or only the first word.",
        ),
    ] = "umpire"
    challenges: Annotated[bool, Meta(description="Players arrange their own battles.")] = False
    trades: Annotated[bool, Meta(description="Players may give and trade.")] = False
    catch_up: Annotated[
        Goods, Meta(description="What a newcomer gets for each round that it has missed.")
    ] = {}

    def closes(self, *, by_rules: bool) -> Closes | None:
        """How players close a battle that is played here. Rules that decide it need no witness."""
        if self.results == "umpire":
            return None
        return "alone" if by_rules or self.results == "first" else "together"
