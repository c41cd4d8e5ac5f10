"""What is kept about a game outside its log: its seed, its campaign, its links."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct


class Opened(Struct, frozen=True, tag="opened"):
    seed: str


class Joined(Struct, frozen=True, tag="joined"):
    """This game is a campaign's `number`th battle."""

    campaign: str
    number: int


class Issued(Struct, frozen=True, tag="issued"):
    """A token, by its hash. One that `replaces` ends the seat's earlier ones.

    With an empty hash it only ends them, which the first release reads rightly too.
    It is for whoever had that seat's id `at` a record, since going back can free an id.
    """

    seat: str
    hash: str
    replaces: bool = False
    at: int = 0


class Invited(Struct, frozen=True, tag="invited"):
    """A token for the club's invitation, by its hash, and the terms from now on.

    One that `replaces` ends the earlier ones. With an empty hash it only ends them.
    """

    hash: str
    approve: bool
    cap: int
    replaces: bool = False


class Enrolled(Struct, frozen=True, tag="enrolled"):
    """The invitation gave out a seat."""

    seat: str


class Archived(Struct, frozen=True, tag="archived"):
    archived: bool


class Imported(Struct, frozen=True, tag="imported"):
    """Some of its records came from a file, and so may be anything."""


MetadataEvent = Opened | Joined | Issued | Invited | Enrolled | Archived | Imported

# The first release would take these for damage, so a database that has one says that it is newer.
FORMATS: dict[type[MetadataEvent], int] = {Invited: 2, Enrolled: 2}


@dataclass
class Metadata:
    id: str
    length: int = 0
    seed: str = ""
    campaign: str | None = None
    number: int = 0
    archived: bool = False
    imported: bool = False
    seats_by_hash: dict[str, str] = field(default_factory=dict)
    issued_at: dict[str, int] = field(default_factory=dict)
    invited: Invited | None = None
    invitation_hashes: set[str] = field(default_factory=set)
    enrolled: set[str] = field(default_factory=set)

    def extend(self, events: Iterable[MetadataEvent]) -> "Metadata":
        for event in events:
            self.length += 1
            match event:
                case Opened():
                    self.seed = event.seed
                case Joined():
                    self.campaign, self.number = event.campaign, event.number
                case Archived():
                    self.archived = event.archived
                case Imported():
                    self.imported = True
                case Issued():
                    if event.replaces:
                        kept = self.seats_by_hash.items()
                        self.seats_by_hash = {h: s for h, s in kept if s != event.seat}
                    if event.hash:
                        self.seats_by_hash[event.hash] = event.seat
                        self.issued_at[event.hash] = event.at
                case Invited():
                    self.invited = event
                    if event.replaces:
                        self.invitation_hashes, self.enrolled = set(), set()
                    if event.hash:
                        self.invitation_hashes.add(event.hash)
                case Enrolled():
                    self.enrolled.add(event.seat)
        return self


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def battle_id(campaign: str, number: int) -> str:
    """Derived, since no record may hold an id."""
    return digest(f"{campaign} battle {number}")[:12]
