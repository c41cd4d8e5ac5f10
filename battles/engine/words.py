"""The bounded types that inputs and scenarios are made of, and the seats every game has."""

import re
from typing import Annotated, Any

from msgspec import Meta

UMPIRE = "umpire"
SPECTATOR = "spectator"
# The winner of a drawn battle.
NOBODY = "nobody"

Json = dict[str, Any]

Id = Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9_-]*$", max_length=60)]
Name = Annotated[str, Meta(min_length=1, max_length=120)]
Text = Annotated[str, Meta(max_length=4000)]
Reason = Annotated[str, Meta(pattern=r"\S", max_length=1000, description="Why. All can read it.")]
Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Amount = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Seq = Annotated[int, Meta(ge=0, le=1_000_000_000)]


def spoken(word: str) -> str:
    """An id as words: `hire-levies` is `hire levies`."""
    return word.replace("-", " ").replace("_", " ").strip()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(names: list[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def counted(count: int, noun: str) -> str:
    """As `plural`, but 0 is "no"."""
    return plural(count, noun) if count else f"no {noun}s"


def printable(text: str) -> str:
    """Text without the control characters that could drive a terminal."""
    return re.sub(
        r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "?", text
    )
