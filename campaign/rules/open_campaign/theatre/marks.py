"""The marks that a map campaign keeps."""

from msgspec import Struct

from battles.engine import Id, Mark

# On a unit or a leader
IN_ARMY = Mark("army", Id, default="")

# On an army
AT = Mark("place", Id, default="")
STANCE = Mark("stance", Id, default="")
GARRISON = Mark("garrison", bool, default=False)
# The spots that it has yet to enter.
WAY = Mark("_way", list[Id], default=[])
# The spot towards which it has paid some points, and how many.
PROGRESS = Mark("_progress", tuple[str, int], default=("", 0))
# The spot that it last left, if it did so in its latest turn of marching.
CAME_FROM = Mark("_came_from", Id, default="")
# Whether any of its troops spent some of the turn that was last resolved on the march.
MARCHED = Mark("_marched", bool, default=False)
# The spot that it entered in an enemy's face, and the one from which it did so.
ENTERED = Mark("_entered", tuple[str, str], default=("", ""))
# The battle that holds it.
ENGAGED = Mark("_battle", Id, default="")
# The stance in which it fights that battle, once an order has given it another for afterwards.
FIGHTS_IN = Mark("_fights_in", Id, default="")
# The turns in a row that it has gone hungry.
HUNGRY = Mark("_hungry", int, default=0)
# What it carries. A convoy has this too, with a place, a way and its progress.
SUPPLY = Mark("supply", int, default=0)

# On a depot
STOCK = Mark("stock", int, default=0)

# On a battle: its spot, or both ends of its link, and the units and leaders of its armies.
WHERE = Mark("_where", list[Id], default=[])
MET = Mark("_met", list[Id], default=[])
TO_SETTLE = Mark("_to_settle", bool, default=False)
# An umpire who also plays has chosen to open its game.
UMPIRED = Mark("_umpired", bool, default=False)


class Sighting(Struct, frozen=True, array_like=True):
    """It has no `turn` while the army is in sight. It is `lost` once that place is seen empty."""

    name: str
    side: str
    place: str
    strength: int
    turn: int | None = None
    lost: bool = False

    @property
    def is_a_convoy(self) -> bool:
        """An army always has somebody."""
        return not self.strength


class Held(Struct, frozen=True, array_like=True):
    """Who was seen to hold a place. It has no `turn` while the place is in sight."""

    owner: str
    turn: int | None = None


class Dispatch(Struct, frozen=True, omit_defaults=True):
    """A message, or what a seat saw in a turn. `due` has the turn in which each seat gets it."""

    sender: str
    turn: int
    due: dict[str, int]
    text: str = ""
    sightings: dict[str, Sighting] = {}
    owners: dict[str, Held] = {}


# On the game: what each seat knows of others' armies and of places, by their ids.
SIGHTINGS = Mark("_sightings.{}", dict[str, Sighting], default={})
OWNERS = Mark("_owners.{}", dict[str, Held], default={})
# What couriers are carrying.
POST = Mark("_post", list[Dispatch], default=[])
# An umpire who also plays has chosen to see everything.
LOOKING = Mark("_looking", bool, default=False, lasts="turn")
