"""What a player sends."""

from typing import Annotated

from msgspec import Meta

from battles.engine import Id, Input, Point

FireMode = Annotated[Id | None, Meta(title="Way of firing", extra={"blank": "The deadliest"})]
Path = Annotated[
    list[Point], Meta(max_length=20, description="Any turning points, then where its centre ends.")
]
Goal = Annotated[
    Id | None,
    Meta(
        title="Or head for",
        extra={"blank": "Nothing"},
        description="It gets as near to this as it can.",
    ),
]


class Fire(Input, frozen=True):
    """The unit stands still and shoots, with better aim."""

    unit: Id
    target: Id
    mode: FireMode = None


class Advance(Input, frozen=True):
    """The unit makes one move, and may then shoot."""

    unit: Id
    path: Path = []
    toward: Goal = None


class Run(Input, frozen=True):
    """The unit makes a double move, and does not shoot."""

    unit: Id
    path: Path = []
    toward: Goal = None


class Assault(Input, frozen=True):
    """The unit runs into contact with an enemy or a creature, and fights it."""

    unit: Id
    target: Id


class Ambush(Input, frozen=True):
    """The unit waits, to shoot at something that moves later in this turn."""

    unit: Id


class Rally(Input, frozen=True):
    """The unit sheds pins. In a nest, it also looks for an egg."""

    unit: Id
    eggs: Annotated[bool, Meta(title="Look for an egg, if in a nest")] = True


class Down(Input, frozen=True):
    """The unit takes cover, so that hits on it are rolled again. One in reserve stays there."""

    unit: Id


class Shoot(Input, frozen=True):
    """Shoot after an advance, or from ambush."""

    unit: Id
    target: Id
    mode: FireMode = None


class HoldFire(Input, frozen=True):
    """Let this chance to shoot go by."""
