"""What a ruleset gives the engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal

from battles.engine.log.events import AnyEvent
from battles.engine.log.inputs import Input, type_of
from battles.engine.log.marks import Mark
from battles.engine.log.pieces import GAME, Piece
from battles.engine.log.prompts import Offer, Prompt
from battles.engine.log.state import State
from battles.engine.play.board import Board, S
from battles.engine.play.extras import Extras
from battles.engine.play.keys import KeyNote
from battles.engine.play.looks import COMMON_LOOKS, LOOKS, Look
from battles.engine.play.menus import Menu
from battles.engine.play.reports import BattleReport
from battles.engine.play.rosters import Enlisted, Roster
from battles.engine.play.settable import Corrections
from battles.engine.play.table import Table
from battles.engine.play.whim import Whim
from battles.engine.schema.decoding import read
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.story.labels import Labels
from battles.engine.story.tidings import Tiding

_SCENARIOS_KEPT = 64


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Generic[S]):
    """A game's rules. Its `package` holds `rules.toml`, `common.toml` and `scenarios/*.toml`."""

    name: str
    package: str
    # What its scenarios' ids start with, if that is not its name.
    shelf: str = ""
    kind: Literal["battle", "campaign"]
    # Raise it with any change that could give other facts for the same inputs.
    revision: int
    scenario: type[S]
    # Seats the players and lays out the pieces. It may not roll: that is for the first steps.
    set_up: Callable[[Table[S]], None]
    # Takes one short step, or asks for what is needed. It runs until it asks or the game ends.
    advance: Callable[[Table[S]], None]
    inputs: Mapping[type[Input], Callable[[Table[S], Any], None]]
    # Answers a prompt from its seat's view. For a plain choice, None picks at random.
    bot: Callable[[Board[S], Prompt, Whim], Input | None]
    # What the bot in one seat sends though nobody waits for it, from that seat's view. It can read
    # the type of each input that the seat has sent since the phase began.
    unasked: Callable[[Board[S], str, Callable[[], list[str]], Whim], Input | None] | None = None
    # What a deadline sends for an absent player, from that seat's view, or None to send nothing.
    # By default it is what the bot would send. Dice and plain choices do not come here.
    default_order: Callable[[Board[S], Prompt, Whim], Input | None] | None = None
    # False if a battle's players say who won. The bot then plays it for no campaign.
    decides: bool = True
    # Where bots have every seat, as in a simulation: what one sends though nobody waits for it,
    # and for which seat. It is asked first, with the whole board, and a way to read the seat and
    # the type of each input since the phase began.
    volunteer: (
        Callable[[Board[S], Callable[[], list[tuple[str, str]]], Whim], tuple[str, Input] | None]
        | None
    ) = None
    # Every menu that `advance` or `may` asks with.
    menus: Sequence[Menu[S]] = ()
    # What a seat may do though nobody waits for it, from its view. Each is a `Menu.prompt`.
    may: Callable[[Board[S], str], Iterable[Prompt]] | None = None
    # The same for the umpire, once the game is over and until it is closed.
    may_afterwards: Callable[[Board[S], str], Iterable[Prompt]] | None = None
    # What the umpire may send at any time. Their forms go beside those of the umpire's powers.
    powers: Sequence[Menu[S]] = ()
    # The seats and battles that go at their own pace. `advance` runs for each, and then for the
    # whole game. It may do nothing in a lane, so long as some lane asks somebody.
    lanes: Callable[[Board[S]], Iterable[str]] | None = None
    # The lane in which a seat's input runs. None means its own if it has one, or else the game's.
    lane_of: Callable[[Board[S], str, Input], str | None] = lambda board, seat, input: None
    # What a battle that is over, by its rules or by the umpire, tells its campaign.
    report: Callable[[Board[S]], BattleReport] | None = None
    # A campaign's form for each result that it awaits, for players to send one in.
    results: Callable[[Board[S]], list[Offer]] = lambda board: []
    # The same for one seat, where each tells only its own side of its own battles.
    own_results: Callable[[Board[S], str], list[Offer] | None] = lambda board, seat: None
    # Fills in what an input leaves to the rules, so that the log keeps it through any amendment.
    spell_out: Callable[[Board[S], Input], Input] = lambda board, input: input
    # A campaign's battles as it would send them now, by key, for `hongo check` to lay out.
    rehearsals: Callable[[Board[S]], Iterable[tuple[str, Json]]] = lambda board: ()
    sheets: Mapping[str, Callable[[Board[S]], list[Json]]] = field(default_factory=dict)
    # The resources that a campaign's page puts first, and charts. By default, the busiest.
    headline: Callable[[Board[S]], Sequence[str]] = lambda board: ()
    # What people call its resources, marks and sheets' columns, by id, where the id will not do.
    # Each is as in the middle of a sentence, and they are shown in this order. A game that has
    # rounds says {"turn": "round"}.
    labels: Callable[[Board[S]], Labels] = lambda board: {}
    # What an event means to a campaign's news. The board is as it stood just before the event, but
    # has any piece that it places. The kit's results, fates, losses and holdings need no telling.
    news: Callable[[Board[S], AnyEvent], Tiding | None] = lambda board, event: None
    # Warnings for the players, such as a store that is about to run out.
    alerts: Callable[[Board[S]], list[str]] = lambda board: []
    # Those of them that concern one seat, where rivals have their own. None means all of them.
    own_alerts: Callable[[Board[S], str], list[str] | None] = lambda board, seat: None
    # What an input that the rules allow would lose or leave owing. Its preview warns of each.
    cautions: Callable[[Board[S], str, Input], Iterable[str]] = lambda board, seat, input: ()
    # One piece of each kind that the umpire may add. Its id is the stem of the new piece's.
    spares: Callable[[Board[S]], list[Piece]] = lambda board: []
    # The marks that its rules keep. `marks` and `badges` take in their types and badges.
    declared: Sequence[Mark[Any]] = ()
    # The types of marks by name, so that a correction cannot put nonsense in one.
    marks: Mapping[str, Any] = field(default_factory=dict)
    # Marks that a map shows beside a piece, each as a letter or two: {"pins": "P"}.
    badges: Mapping[str, str] = field(default_factory=dict)
    # How a map draws its kinds of piece: {"bog": "marsh"}. It takes in the common kinds too.
    looks: Mapping[str, Look] = field(default_factory=dict)
    # The piece that takes the umpire's changes to another, as a hidden piece's secret double does.
    stand_in: Callable[[Board[S], Piece], Piece] = lambda board, piece: piece
    # What the umpire may set, and on what. Without it, any mark of the right type is taken.
    corrections: Corrections[S] | None = None
    # Books the umpire's correction of a holder's resource, where other counts depend on it.
    recount: Callable[[Table[S], str, str, int, str], None] = Table.count
    # Takes a roster for a seat of the game as set up. By default, units are matched to `spares`.
    enlist: Callable[[Board[S], str, Roster], Enlisted] | None = None
    # The scenario's keys on which a house rule would not simply take effect, as the game stands.
    keys: Callable[[Board[S]], Iterable[KeyNote]] = lambda board: ()
    # This is for hongo's own campaigns, and is not public.
    extras: Extras[S] = field(default_factory=Extras)

    _decoded: dict[int, tuple[Json, S]] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        if len({menu.owed for menu in self.menus}) < len(self.menus):
            raise ValueError(f"Two menus of the {self.name} rules wait for the same types.")
        single = [mark for mark in self.declared if "{}" not in mark.name]
        object.__setattr__(self, "marks", {m.name: m.kind for m in single} | dict(self.marks))
        badges = {mark.name: mark.badge for mark in single if mark.badge}
        object.__setattr__(self, "badges", badges | dict(self.badges))
        for kind, look in self.looks.items():
            if look not in LOOKS:
                raise ValueError(
                    f"The {self.name} rules would draw {kind!r} as {look!r}, "
                    f"but a map can draw only these: {', '.join(LOOKS)}."
                )
        object.__setattr__(self, "looks", {**COMMON_LOOKS, **self.looks})

    @cached_property
    def input_types(self) -> dict[str, type[Input]]:
        return {type_of(kind): kind for kind in self.inputs}

    def scenario_of(self, state: State) -> S:
        """A state's scenario, typed. States share the plain one until a house rule changes it."""
        plain = state.scenario
        if (known := self._decoded.get(id(plain))) is None:
            if len(self._decoded) >= _SCENARIOS_KEPT:
                self._decoded.clear()
            known = plain, read(self.scenario, plain, state.unit, stored=True)
            self._decoded[id(plain)] = known
        return known[1]

    def board(self, state: State, reader: str = UMPIRE) -> Board[S]:
        return Board(self.scenario_of(state), state, reader)


AnyRuleset = Ruleset[Any]


def lane_for(ruleset: AnyRuleset, board: Board[Any], seat: str, input: Input) -> str:
    """The lane in which a seat's input runs."""
    if named := ruleset.lane_of(board, seat, input):
        return named
    return seat if ruleset.lanes and seat in ruleset.lanes(board) else GAME


def labels_of(ruleset: AnyRuleset | None, state: State) -> Labels:
    return ruleset.labels(ruleset.board(state)) if ruleset else {}
