"""All that a game is at one moment. Only the fold changes it."""

from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from battles.engine.log.marks import Lasts
from battles.engine.log.pieces import GAME, Piece
from battles.engine.log.prompts import Prompt
from battles.engine.log.records import Paused
from battles.engine.schema.errors import NotFound, suggestion
from battles.engine.schema.lengths import Unit
from battles.engine.schema.types import SPECTATOR, UMPIRE, Json
from battles.engine.schema.wording import spoken


class State(Struct, kw_only=True, dict=True):
    seq: int = -1
    scenario: Json = {}
    seats: dict[str, str] = {}
    round: int = 0
    # Every turn that has begun. A game may open in any turn, and an umpire may skip some.
    turns: list[int] = []
    phase: str = ""
    active: str = ""
    pieces: dict[str, Piece] = field(
        default_factory=lambda: {GAME: Piece(id=GAME, name="the game", group=GAME)}
    )
    removed: dict[str, Piece] = {}
    counts: dict[str, dict[str, int]] = {}
    scores: dict[str, int] = {}
    winners: list[str] | None = None
    ending: str = ""
    closed: bool = False
    prompts: list[Prompt] = []
    paused: Paused | None = None
    also_paused: list[Paused] = []
    # Who sees each secret `piece`, `piece.mark` or `holder.resource`.
    hidden: dict[str, list[str]] = {}
    lapsing: dict[str, Lasts] = {}
    rolls: dict[str, int] = {}
    # The records strictly between each pair are void.
    voids: list[tuple[int, int]] = []
    battles_opened: int = 0
    seed_shown: bool = False
    # The ids of things that an amendment has unmade.
    spent_ids: list[str] = []

    def copy(self) -> "State":
        """The fold replaces whatever is not copied here, and never changes it in place."""
        return replace(
            self,
            pieces=self.pieces.copy(),
            counts=self.counts.copy(),
            scores=self.scores.copy(),
            hidden=self.hidden.copy(),
            lapsing=self.lapsing.copy(),
            rolls=self.rolls.copy(),
        )

    @cached_property
    def worked_out(self) -> dict[tuple[object, str], list[Prompt]]:
        """Prompts in full, by ruleset and seat. They are no part of the state, nor of a copy."""
        return {}

    @property
    def pauses(self) -> list[Paused]:
        return [self.paused, *self.also_paused] if self.paused else []

    def wait(self, prompts: list[Prompt], pauses: list[Paused]) -> None:
        self.prompts = prompts
        self.paused, self.also_paused = next(iter(pauses), None), pauses[1:]

    @property
    def over(self) -> bool:
        return self.winners is not None

    @property
    def unit(self) -> Unit:
        return "in" if self.scenario.get("unit") == "in" else "cm"

    @property
    def round_name(self) -> str:
        """What people call it. Where nobody takes turns, it is a round."""
        options = self.scenario.get("options")
        return "round" if isinstance(options, dict) and options.get("pace") == "free" else "turn"

    @property
    def all_seats(self) -> list[str]:
        return [UMPIRE, *self.seats, SPECTATOR]

    def check_seat(self, seat: str) -> None:
        if seat not in self.all_seats:
            raise NotFound(f"This game has no seat {seat!r}.{suggestion(seat, self.all_seats)}")

    def has_had(self, id: str) -> bool:
        return id in self.pieces or id in self.removed

    def piece_ever(self, id: str) -> Piece | None:
        """In play or not."""
        return self.pieces.get(id) or self.removed.get(id)

    def name(self, id: str) -> str:
        """What people call a seat, a piece, or anything else that has an id."""
        if id in self.seats:
            return self.seats[id]
        if piece := self.piece_ever(id):
            return piece.name
        return "the umpire" if id == UMPIRE else spoken(id)

    def prompts_for(self, seat: str) -> list[Prompt]:
        return [prompt for prompt in self.prompts if prompt.seat == seat]

    def voided_by(self, seq: int) -> int | None:
        """The record that voided this one, if it no longer stands."""
        return next((by for after, by in self.voids if after < seq < by), None)

    def nth(self, round: int, rule: str, by: str) -> int:
        return self.rolls.get(roll_key(round, rule, by), 0)


def roll_key(round: int, rule: str, by: str) -> str:
    return f"{round} {rule} {by}"
