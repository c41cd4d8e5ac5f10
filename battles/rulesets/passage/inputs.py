"""What a player sends."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from battles.engine import Id, Input, Point
from battles.rulesets.passage.scenario import MOST_FIGURES, Band, Formation, Title

Order = Literal["move", "charge", "fire"]
Trim = Literal["hold", "gain-one", "drop-one", "drop-two", "anchor"]
Battery = Literal["port", "starboard"]
Hands = Annotated[int, Meta(ge=0, le=MOST_FIGURES)]
Ids = Annotated[list[Id], Meta(max_length=2 * MOST_FIGURES)]
_ROWS = Meta(max_length=2 * MOST_FIGURES)


class Pass(Input, frozen=True):
    """Do no more for now."""


class Agreed(Struct, frozen=True):
    group: Id
    order: Order
    signal: Annotated[Title, Meta(description="Such as a whistle, or a raised hat.")] = "a whistle"


class AgreeSignals(Input, frozen=True):
    """Settle in secret the signals that will reach figures who are far from their leader."""

    secret: ClassVar[bool] = True
    signals: Annotated[list[Agreed], _ROWS] = []


class Signal(Input, frozen=True):
    """Give an agreed signal. For this turn the whole group obeys that one order."""

    group: Id
    order: Order


class Onset(Struct, frozen=True):
    group: Id
    target: Id
    formation: Annotated[Formation | None, Meta(extra={"blank": "As they stand"})] = None


class Charge(Input, frozen=True):
    """Declare all of this turn's charges. Each group then draws, and runs at its target."""

    charges: Annotated[list[Onset], Meta(min_length=1, max_length=MOST_FIGURES)]


class Draw(Input, frozen=True):
    """Draw for a group's move: one card in close order, or one a figure in skirmish order."""

    group: Id
    formation: Annotated[Formation | None, Meta(extra={"blank": "As they stand"})] = None


class FigureMove(Struct, frozen=True):
    figure: Id
    path: Annotated[
        list[Point], Meta(max_length=20, description="Any turning points, then where it ends.")
    ] = []
    keep_facing: Annotated[bool, Meta(description="Step backwards or sideways.")] = False
    face: Annotated[Point | None, Meta(description="What it turns to face at the end.")] = None


class Move(Input, frozen=True):
    """Send the whole group as far as it can get toward a point, or move its figures singly."""

    group: Annotated[Id | None, Meta(extra={"which": True})] = None
    to: Annotated[Point | None, Meta(description="Where the middle of the group heads.")] = None
    form_up: Annotated[bool, Meta(description="Close ranks there, base to base.")] = False
    moves: Annotated[list[FigureMove], _ROWS] = []


class Load(Input, frozen=True):
    """Load, for chits at the end of the turn. Anyone caught at it fights the worse."""

    groups: Annotated[Ids, Meta(description="In close order, if they stand base to base.")] = []
    figures: Annotated[Ids, Meta(description="Those that load singly.")] = []


class Attempt(Input, frozen=True):
    """Try something chancy in place of moving, such as forcing a door or lighting a fuse."""

    figure: Id
    door: Annotated[Id | None, Meta(description="One at hand, which opens if this works.")] = None
    what: Annotated[Title | None, Meta(description="Or anything else: light the fuse.")] = None


class Climb(Input, frozen=True):
    """Spend the turn climbing one level of a wall, a cliff or a grappled ship's rail."""

    over: Id
    figures: Annotated[Ids, Meta(min_length=1)]


class Swinger(Struct, frozen=True):
    figure: Id
    target: Annotated[Id | None, Meta(description="An enemy to swing into.")] = None
    to: Annotated[Point | None, Meta(description="Or a place to land.")] = None


class Swing(Input, frozen=True):
    """Swing on ropes. Each is a chance action, and a bad fall puts the figure out."""

    swings: Annotated[list[Swinger], Meta(min_length=1, max_length=MOST_FIGURES)]


class Face(Input, frozen=True):
    """Turn these figures to face their nearest enemies."""

    figures: Ids = []


class Shot(Struct, frozen=True):
    figure: Id
    target: Id


class Volley(Struct, frozen=True):
    group: Id
    target: Id
    rounds: Annotated[
        Hands | None, Meta(description="Leave it blank for as many as it can fire.")
    ] = None


class Cannonade(Struct, frozen=True):
    gun: Id
    target: Id
    director: Annotated[Id | None, Meta(description="A personality who lays the gun.")] = None


class Fire(Input, frozen=True):
    """Declare all of this turn's fire. It is rolled once both sides have declared."""

    shots: Annotated[list[Shot], _ROWS] = []
    volleys: Annotated[list[Volley], _ROWS] = []
    guns: Annotated[list[Cannonade], _ROWS] = []


class PickSpeed(Input, frozen=True):
    """Pick a ship's speed band in secret. It shows when the ship first sails."""

    secret: ClassVar[bool] = True
    ship: Id
    band: Band


class Sail(Input, frozen=True):
    """Spend all the ship's points, then work the sails. With nothing filled in it holds on."""

    to: Annotated[Point | None, Meta(description="It ends as near to here as it can.")] = None
    course: Annotated[
        str,
        Meta(max_length=60, description="Or a letter a point: A ahead, P port, S starboard."),
    ] = ""
    grapple: Annotated[Id | None, Meta(description="A ship to lay alongside and grapple.")] = None
    speed: Trim = "hold"


class Grapple(Input, frozen=True):
    """Throw grapnels at a ship that yours is touching."""

    ship: Id
    target: Id


class FireParty(Struct, frozen=True):
    fire: Id
    hands: Hands = 1


class WorkShip(Input, frozen=True):
    """Set hands to load the guns or to fight fires, in place of moving."""

    ship: Id
    loaders: Hands = 0
    helper: Annotated[Id | None, Meta(description="A personality who helps to load.")] = None
    battery: Annotated[Battery, Meta(description="Which side, if each has its own pool.")] = "port"
    fire_parties: Annotated[list[FireParty], _ROWS] = []
