"""One seat's sight of one game at one moment. Views, stories and sheets all start here."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from battles.engine.log.events import Began
from battles.engine.log.fold import fold
from battles.engine.log.inputs import RollForMe, type_of
from battles.engine.log.prompts import Prompt
from battles.engine.log.records import Record
from battles.engine.log.secrecy import seen
from battles.engine.log.state import State
from battles.engine.play.catalogue import deeds_of
from battles.engine.play.ruleset import labels_of
from battles.engine.schema.errors import Malformed, NotFound, NotYours
from battles.engine.schema.types import SPECTATOR, UMPIRE
from battles.engine.story.headings import Deeds
from battles.engine.story.labels import Labels
from battles.engine.umpire.offers import own_prompts, prompts_for
from campaign import registry
from campaign.disclosure import is_foreseeable, is_public
from campaign.store.games import Game

T = TypeVar("T")


class Sight:
    """`at` is what stood at a record, and `turn` the start of a turn in the amended history.

    Once a game is public every seat sees all of it, or asks what one `side` saw. An umpire who also
    plays sees what a spectator does, unless the `whole` is needed for some other purpose.
    """

    def __init__(
        self,
        game: Game,
        seat: str,
        *,
        at: int | None = None,
        turn: int | None = None,
        side: str | None = None,
        whole: bool = False,
    ) -> None:
        now = game.state()
        now.check_seat(seat)
        if at is not None and turn is not None:
            raise Malformed("Ask for a record or for a turn, not both.")
        self.public = is_public(game)
        own = seat if whole else registry.lens_of(now, seat)
        if side is not None:
            now.check_seat(side)
            if not (self.public or own == UMPIRE or side in (seat, SPECTATOR)):
                raise NotYours("Another side's view opens when the game is closed.")
        self.game = game
        self.seat = seat
        # Whose news comes first, even once everybody sees everything.
        self.side = side or seat
        self.lens = side or (UMPIRE if self.public else seat)
        self.is_blindfolded = own != seat and self.lens == UMPIRE
        if self.is_blindfolded:
            self.lens = own
        self.ruleset = registry.ruleset_of(now)
        self._at = at
        self._turn = turn

    def records(self, after: int = -1, upto: int | None = None) -> list[Record]:
        return [seen(record, self.lens) for record in self.game.records(after, upto)]

    @cached_property
    def standing(self) -> list[Record]:
        """The records that led to this moment. A turn may start part-way through the last."""
        records = [seen(record, self.lens) for record in self.game.standing(self._at)]
        if self._turn is None:
            return records
        for i, record in enumerate(records):
            for j, event in enumerate(record.events):
                if isinstance(event, Began) and event.round == self._turn:
                    cut = replace(record, events=record.events[: j + 1], prompts=[], paused=None)
                    return [*records[:i], cut]
        raise NotFound(f"This game has had no turn {self._turn}.")

    def standing_from(self, seq: int) -> list[Record]:
        """The end of `standing`. For the present moment, no earlier record is read."""
        if self._at is not None or self._turn is not None:
            return [record for record in self.standing if record.seq >= seq]
        return [each for each in self.records(seq - 1) if self.state.voided_by(each.seq) is None]

    @cached_property
    def labels(self) -> Labels:
        return labels_of(self.ruleset, self.state)

    @property
    def deeds(self) -> Deeds:
        return deeds_of(self.ruleset)

    @property
    def turns(self) -> list[int]:
        """Each turn whose start can be asked for."""
        return (self.state if self._turn is None else self.game.state(None, self.lens)).turns

    def gathered(self, pick: Callable[[Record], Iterable[T]]) -> list[tuple[int, T]]:
        """What `pick` finds in the standing records, with their numbers. The store remembers it
        for the present moment, by the function, which must rest on the record alone."""
        if self._at is not None or self._turn is not None:
            return [(record.seq, each) for record in self.standing for each in pick(record)]
        found, voided_by = self.game.store.gather(self.game, self.lens, pick), self.state.voided_by
        return [each for each in found if voided_by(each[0]) is None]

    def turns_begun(self) -> list[tuple[int, int]]:
        """A record's number and the turn, for each start of a turn or of a phase."""
        return self.gathered(_turns_begun)

    def prompts(self) -> list[Prompt]:
        """What seats owe and what this one may do, with the offers that it may see in full."""
        state = self.state
        found = prompts_for(self.ruleset, state, self.lens, lambda: self.game.state(state.seq))
        if self.is_blindfolded:
            own = own_prompts(self.ruleset, state, UMPIRE, lambda: self.game.state(state.seq))
            found = [*(prompt for prompt in found if prompt.seat != UMPIRE), *own]
        if any(p.offer(RollForMe) for p in found) and is_foreseeable(self.game):
            seeded = type_of(RollForMe)
            return [replace(p, offers=[o for o in p.offers if o.type != seeded]) for p in found]
        return found

    @cached_property
    def state(self) -> State:
        if self._turn is None:
            return self.game.state(self._at, self.lens)
        last = self.standing[-1]
        state = self.game.state(last.seq - 1, self.lens).copy() if last.seq else State()
        fold(state, last)
        return state


def _turns_begun(record: Record) -> list[int]:
    return [event.round for event in record.events if isinstance(event, Began)]
