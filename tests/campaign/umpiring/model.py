"""The test's own account of a campaign: which thing is which, and how each battle went.

It reads only the log, and knows nothing of how the engine hands out ids and games.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.json import encode

from battles.engine.kit.musters import reported_in
from battles.engine.log.events import Drew, Marked, Mustered, Placed
from battles.engine.log.pieces import Piece
from campaign.store.metadata import battle_id
from tests.campaign.umpiring.promises import Promise

DICE = ("roll", "card", "roll-for-me")
# In a club these settle a battle with no report from the umpire or from a game.
AMONG_PLAYERS = ("submit", "confirm", "played", "forfeit")


def is_described(piece):
    """These have no name of their own, but a description that follows the facts."""
    is_named_for_a_place = "_where" in piece.marks or "garrison" in piece.marks
    return is_named_for_a_place or piece.group in ("submission", "task", "convoy")


@dataclass(eq=False)
class Thing:
    """A piece as it was first made. `makers` are the inputs that it belongs to.

    One that the rules brought by themselves belongs also to the `cards` that were drawn for it,
    since another input may now be the one that sets the rules going.
    """

    piece: Piece
    makers: frozenset
    input: dict
    cards: set

    def __str__(self):
        return f"{self.piece.id} ({self.piece.name}, of record {min(self.makers)})"


class Table(NamedTuple):
    """A game, the battle and the inputs that it belongs to, and the record that opened it."""

    battle: Thing
    makers: frozenset
    layout: tuple
    seq: int


@dataclass
class Result:
    """A report. `game` is the number of the game that sent it, unless somebody typed it."""

    winner: str | None
    game: int | None
    battle: Thing | None = None


@dataclass
class Told:
    """What the model makes of one record.

    An input is known by its `origin`, the record that first held it. A record's `makers` are its
    own origin, and those of the inputs whose paused procedures it carries on. `spoken_for` has the
    things that amendments have voided. A rewind frees their ids, as it frees all that follow it.
    """

    origin: int
    makers: frozenset = frozenset()
    pauses: dict = field(default_factory=dict)
    spoken_for: frozenset = frozenset()
    made: list = field(default_factory=list)
    result: Result | None = None
    counted: list = field(default_factory=list)


def sort_of(piece):
    return piece.group, piece.kind, piece.side


def layout_of(scenario):
    return scenario["extends"], sorted(force["seat"] for force in scenario["muster"]["forces"])


class Model:
    def __init__(self, game, reached):
        self.reached = reached
        self.records, self.told = [], []
        self.things = defaultdict(list)
        self.tables = {}
        # The games whose opening a rewind has undone. A battle that opens again gets a new one.
        self.rewound = set()
        self.now = {}
        # For each amendment: whether it dropped its input, and the steps that it put before it.
        self.amendments = {}
        # The battles that get another's result, as the last preview said.
        self.given = set()
        self.named_by_the_scenario = encode(game.state().scenario).decode()
        self.follow(game)

    def follow(self, game, sender=None):
        """Take in one commit. `sender` is the number of the battle's game that caused it."""
        new = game.records(len(self.records) - 1)
        if not new:
            return
        before, heirs = dict(self.now), {}
        if new[0].void:
            self.now = self._things_at(game.state(new[0].void.after))
        if new[0].type == "rewind":
            voided = {n: game.state().voided_by(table.seq) for n, table in self.tables.items()}
            self.rewound = {
                n for n, by in voided.items() if by and game.record(by).type == "rewind"
            }
        if new[0].type == "amend":
            heirs = self._heirs(new[0], new[1:])
        for record in new:
            self._take(record, heirs.get(record.seq), sender)
            if record.type == "amend":
                self.told[-1].spoken_for = self.told[-2].spoken_for.union(before.values())
        if new[0].type == "amend":
            self._check_nothing_was_renumbered(new, before)

    def _things_at(self, state):
        standing = (
            t for seq, t in enumerate(self.told[: state.seq + 1]) if not state.voided_by(seq)
        )
        return {thing.piece.id: thing for told in standing for thing in told.made}

    def _heirs(self, amendment, written):
        """The old record that each new one stands for. A step that is put in stands for none."""
        order, heirs = amendment.input, {}
        earlier = self.amendments.get(order["seq"])
        target = earlier["target"] if earlier else order["seq"]
        dropped, steps = order.get("drop", False), []
        if earlier and dropped:
            dropped = False
        elif earlier:
            dropped = earlier["dropped"] and not (order.get("input") or order.get("overrule"))
            steps = earlier["steps"]
        drops = {each["seq"] for each in order.get("settle", ()) if each.get("drop")}
        drops |= {target} if dropped else set()
        redone = defaultdict(list)
        for record in written:
            if _gives_dice(record) == _gives_dice(self.records[record.redoes]):
                redone[record.redoes].append(record.seq)
        for old, seqs in redone.items():
            if old not in drops:
                heirs[seqs.pop(0 if _gives_dice(self.records[old]) else -1)] = old
        heirs |= dict(zip(redone[target], steps, strict=False))
        entry = {"target": target, "dropped": dropped, "steps": redone[target]}
        self.amendments[amendment.seq] = entry
        return heirs

    def _take(self, record, old, sender):
        told = Told(record.seq if old is None else self.told[old].origin)
        previous = record.void.after if record.void else record.seq - 1
        waited = self.told[previous].pauses if record.seq else {}
        waits = [(paused.lane, paused.question.key) for paused in record.pauses]
        carried_on = [makers for pause, makers in waited.items() if pause not in waits]
        told.makers = frozenset({told.origin}.union(*carried_on))
        told.pauses = {pause: waited.get(pause, told.makers) for pause in waits}
        told.spoken_for = self.told[previous].spoken_for if record.seq else frozenset()
        self.records.append(record)
        self.told.append(told)
        if record.meant["type"] == "report":
            told.result = self._result(record, old, sender)
        for event in record.events:
            if isinstance(event, Placed) and event.piece.id not in self.now:
                thing = self._identify(event.piece, record, told)
                self.now[event.piece.id] = thing
                told.made.append(thing)
            elif isinstance(event, Mustered):
                self._muster(event, record, told)
            elif isinstance(event, Marked) and event.mark == "_reported" and record.seq:
                self._count(self.now[event.piece], record, told)

    def _identify(self, piece, record, told):
        holders = self.things[piece.id]
        drawn = (event for event in record.events if isinstance(event, Drew))
        cards = {(each.round, each.by, each.name, sort_of(piece)) for each in drawn}
        # So does a battle that a seat's action brings, if it is the same action in the same turn.
        if piece.group == "battle" and piece.side:
            cards.add((piece.marks.get("turn"), piece.side, piece.kind, sort_of(piece)))
        # And a task, if it is left for the same seat in the same turn, and in the same words.
        if piece.group == "task":
            cards.add((piece.marks.get("_left_in"), piece.side, piece.name, sort_of(piece)))
        own = [thing for thing in holders if thing.makers & told.makers]
        if not own and record.redoes is not None:
            own = [thing for thing in holders if thing.cards & cards]
        if others := [thing for thing in holders if thing in told.spoken_for and not own]:
            # Whoever brings on a leader that the scenario names, he is the same man.
            is_named = f'"{piece.id}"' in self.named_by_the_scenario
            Promise.IDENTITY.needs(
                is_named, f"{piece.name} of record {record.seq} takes the id of {others[-1]}."
            )
            own = others
        if own:
            thing = own[-1]
            if (thing.input, sort_of(thing.piece)) == (record.meant, sort_of(piece)):
                renamed = piece.name != thing.piece.name and not is_described(piece)
                Promise.IDENTITY.needs(not renamed, f"{thing} is now called {piece.name}.")
            thing.makers |= told.makers
            # An amendment may have moved it to another turn.
            thing.cards |= cards
            self.reached["a thing is made again"] += 1
            return thing
        stem, _, number = piece.id.rpartition("-")
        if number.isdecimal() and int(number) > 1 and f"{stem}-{int(number) - 1}" not in self.now:
            self.reached["a new thing skips an id"] += 1
        holders.append(Thing(piece, told.makers, record.meant, cards))
        return holders[-1]

    def _check_nothing_was_renumbered(self, written, before):
        """An input may not make a thing under a new id, while one of its own has gone."""
        made = [thing for record in written for thing in self.told[record.seq].made]
        for new in (thing for thing in made if before.get(thing.piece.id) is not thing):
            for old in (thing for id, thing in before.items() if self.now.get(id) is not thing):
                same = old.makers & new.makers and sort_of(old.piece) == sort_of(new.piece)
                Promise.IDENTITY.needs(
                    not (same and old.input == new.input), f"{old} has become {new.piece.id}."
                )

    def _muster(self, event, record, told):
        ours = Table(self.now[event.piece], told.makers, layout_of(event.scenario), record.seq)
        if (table := self.tables.get(event.number)) is None:
            for number, old in self.tables.items() if record.redoes is not None else ():
                same = (old.battle, old.layout) == (ours.battle, ours.layout)
                Promise.BATTLES.needs(
                    not (same and old.makers & ours.makers) or number in self.rewound,
                    f"{ours.battle} has left game {number} for the empty game {event.number}.",
                )
            self.tables[event.number] = ours
            return
        Promise.BATTLES.needs(
            table.battle is ours.battle,
            f"{ours.battle} takes game {event.number}, which is that of {table.battle}.",
        )
        Promise.BATTLES.needs(
            table.layout == ours.layout,
            f"{ours.battle} is now {ours.layout}, and its game is {table.layout}.",
        )
        self.reached["a battle keeps its game"] += 1

    def _result(self, record, old, sender):
        earlier = self.told[old].result if old is not None else None
        if earlier and record.type == "overrule" and self.given & {*reported_in(record)}:
            return Result(earlier.winner, None)
        if earlier and self.records[old].meant == record.meant:
            return earlier
        if earlier and sender:
            return Result(record.meant.get("winner"), earlier.game, earlier.battle)
        return Result(record.meant.get("winner"), sender if old is None else None)

    def _winner_in(self, record, battle):
        marks = (e for e in record.events if isinstance(e, Marked) and e.piece == battle.piece.id)
        return next(event.value for event in marks if event.mark == "winner")

    def _count(self, battle, record, told):
        """A report that waited for dice is counted by the record that gave the last of them."""
        latest = {each.origin: each for each in self.told if each.origin in told.makers}
        results = [each.result for each in latest.values() if each.result]
        # One of these may also set off the rest of another battle's aftermath.
        is_unreported = all(each.battle not in (None, battle) for each in results)
        is_settled = any(event.rule == "map.settling" for event in record.events)
        if is_unreported and (is_settled or record.meant["type"] in AMONG_PLAYERS):
            results = [Result(self._winner_in(record, battle), None)]
        Promise.BATTLES.needs(results, f"record {record.seq} counts {battle} with no report.")
        result = next((each for each in results if each.battle is battle), results[-1])
        owner = self.tables[result.game].battle if result.game else result.battle or battle
        Promise.BATTLES.needs(
            owner is battle, f"record {record.seq} gives {battle} the result of {owner}."
        )
        result.battle = battle
        told.counted.append(result)

    def results(self, state):
        """The reports that stand."""
        standing = (told for seq, told in enumerate(self.told) if not state.voided_by(seq))
        return [result for told in standing for result in told.counted]

    def check_battles(self, game):
        state = game.state()
        results = self.results(state)
        for battle, times in Counter(result.battle for result in results).items():
            Promise.BATTLES.needs(times == 1, f"{battle} is counted {times} times.")
        for result in results:
            check_winner(state, result.battle, result.winner, "its report")
        for piece in state.pieces.values():
            if number := piece.marks.get("_number"):
                table, battle = self.tables[number], self.now[piece.id]
                Promise.BATTLES.needs(table.battle is battle, f"{battle} has game {number}.")
                found = game.store.find(battle_id(game.id, number))
                Promise.BATTLES.needs(found, f"game {number}, of {battle}, does not exist.")

    def check_report(self, state, number, winner, *, was_awaited):
        """A game has been closed with a winner, or has had its winner changed since."""
        battle = self.tables[number].battle
        results = [result for result in self.results(state) if result.game == number]
        if was_awaited and not state.pauses:
            Promise.BATTLES.needs(results, f"game {number} is closed, and {battle} has no result.")
        # A battle that has given its game up keeps the result as it was.
        piece = state.pieces.get(battle.piece.id)
        if results and piece and piece.marks.get("_number") == number:
            check_winner(state, battle, winner, f"game {number}")


def check_winner(state, battle, winner, source):
    def side(name):
        # A table has its own names for the enemies that no player commands.
        is_player = name in state.seats and name != "slavers"
        return name if is_player else "nobody" if name in (None, "nobody") else "the enemy"

    id = battle.piece.id
    booked = (state.pieces.get(id) or state.removed[id]).marks.get("winner")
    Promise.BATTLES.needs(
        side(booked) == side(winner), f"{battle} is won by {booked}, and {source} says {winner}."
    )


def _gives_dice(record):
    return record.meant["type"] in DICE
