"""What a seat may send. Whatever could name a hidden thing is secret, and its events tell all."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from battles.engine import Amount, Id, Input, Length, Name, Point, Positive, Text
from battles.rulesets.open_table.scenario import Group

Facing = Annotated[int | None, Meta(description="Degrees clockwise from the top of the map.")]
Unseen = Annotated[bool, Meta(title="In secret")]
Why = Annotated[str, Meta(max_length=120)]


class Discreet(Input, frozen=True):
    secret: ClassVar[bool] = True


class Place(Discreet, frozen=True):
    """Bring a new piece into play."""

    name: Name
    at: Annotated[Point | None, Meta(description="Leave it blank for a reserve.")] = None
    group: Annotated[Group, Meta(title="What it is")] = "unit"
    side: Annotated[
        Id | None, Meta(description="Troops are yours unless you say.", extra={"blank": "Not said"})
    ] = None
    figures: Positive | None = None
    kind: Annotated[Name | None, Meta(description="Such as cavalry, woods or smoke.")] = None
    width: Length | None = None
    depth: Annotated[Length | None, Meta(description="Leave it blank for a round piece.")] = None
    hidden: bool = False


class Move(Discreet, frozen=True):
    """Move a piece, turn it, or bring it on to the table."""

    piece: Id
    path: Annotated[list[Point], Meta(max_length=50)] = []
    facing: Facing = None
    off: Annotated[bool, Meta(title="Into reserve, off the table")] = False


class Mark(Discreet, frozen=True):
    """Put a mark on a piece, such as pinned or wounds, or rub one out."""

    piece: Id
    mark: Name
    value: Annotated[
        bool | Amount | Name, Meta(description="A number or words. The word no rubs it out.")
    ] = True
    add: Annotated[Amount | None, Meta(description="Add this to its number instead.")] = None
    lasts: Annotated[
        Literal["phase", "turn"] | None, Meta(extra={"blank": "Until it is rubbed out"})
    ] = None
    hidden: Unseen = False


class Lose(Discreet, frozen=True):
    """Take casualties. A piece that loses its last figure is removed."""

    piece: Id
    figures: Positive = 1


class Remove(Discreet, frozen=True):
    """Take a piece out of play, or discard a card unseen. Only the dead and captured are lost."""

    piece: Id
    fate: Literal["dead", "captured", "escaped", "survived", "unknown"] = "dead"


class Hide(Discreet, frozen=True):
    """Take a piece out of the others' sight. You can still move it and mark it."""

    piece: Id


class Reveal(Discreet, frozen=True):
    """Show everyone a hidden piece, a piece's secret marks, or a card in your hand."""

    piece: Id


class RollDice(Discreet, frozen=True):
    """Roll any dice, such as 2d6+1, 4d6kh3 or 10d6 4+."""

    dice: Name
    label: Annotated[Why, Meta(title="What for")] = ""
    hidden: Unseen = False


class RollOn(Discreet, frozen=True):
    """Roll on one of the game's tables."""

    table: Id
    modifier: Annotated[int, Meta(ge=-99, le=99)] = 0
    hidden: Unseen = False


class Draw(Input, frozen=True):
    """Draw from a deck or a bag. A secret card stays in your hand until you reveal it."""

    deck: Id
    hidden: Unseen = False


class Shuffle(Input, frozen=True):
    """Put back all that was drawn from a deck or a bag, except the cards in hands."""

    deck: Id


class Score(Input, frozen=True):
    """Gain victory points, or lose some."""

    points: Annotated[int, Meta(ge=-9999, le=9999)]
    side: Annotated[Id | None, Meta(extra={"which": True})] = None
    why: Why = ""


class Tally(Input, frozen=True):
    """Change a side's counter, such as command points or loot, in the ledger."""

    counter: Name
    change: Annotated[int, Meta(ge=-9999, le=9999)] = 1
    side: Annotated[Id | None, Meta(extra={"which": True})] = None
    why: Why = ""


class Say(Input, frozen=True):
    """Add a line to the story."""

    text: Annotated[Text, Meta(pattern=r"\S")]


class NextPhase(Input, frozen=True):
    """Go on to the next phase."""


class Finish(Input, frozen=True):
    """End the battle."""

    winner: Annotated[Id | None, Meta(extra={"blank": "Decide by points"})] = None
    holds: Annotated[Id | None, Meta(title="Who holds the table", extra={"blank": "Not said"})] = (
        None
    )
    note: Why = ""
