"""The bounded types that a campaign's file is made of."""

from typing import Annotated

from msgspec import Meta

from battles.engine import Amount, Id, Name
from battles.engine.play.settable import MOST_HELD

MOST_PIECES = 100
MOST_ITEMS = 100
# A file with this many turns has no last one of its own.
NO_LAST_TURN = 999

Stock = Annotated[int, Meta(ge=0, le=MOST_HELD)]
Stocks = dict[Id, Stock]
Value = bool | Amount | Annotated[str, Meta(max_length=120)]
Items = Annotated[list[Name], Meta(max_length=MOST_ITEMS)]
FieldValues = dict[Id, Value | Items]
Ids = Annotated[list[Id], Meta(max_length=MOST_PIECES)]
