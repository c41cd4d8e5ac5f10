"""The plain rules that say which events are news to a seat, and in what words.

They know the kit's groups and marks. A ruleset's `news` says what its own mean.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from battles.engine.kit.musters import BATTLE, SUBMISSION
from battles.engine.log import events as e
from battles.engine.log.fold import apply
from battles.engine.log.pieces import GAME, Piece
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import listed
from battles.engine.story.headings import heading
from battles.engine.story.labels import called
from battles.engine.story.narrator import sentence
from battles.engine.umpire import botting
from campaign.kit import tasks
from campaign.kit.club.marks import ASKED, CAPTOR, HOLDING, OBJECTION, PROPOSAL, TERMS
from campaign.kit.forces import LEADER, UNIT
from campaign.kit.marks import BYE, FATE, FIGURES, POSTPONED, REPORTED
from campaign.reading.forces import sides_by_battle
from campaign.reading.news_items import (
    Item,
    Kind,
    battle_reported,
    in_battle,
    is_eventful,
    item,
    outcome_for,
    result_in_words,
    tiding_of,
)
from campaign.reading.sight import Sight

_KIND_OF_FATE: Mapping[str, Kind] = {"dead": "death", "captured": "capture", "unknown": "wound"}


class Reporter:
    """It folds records into `state`, and keeps only the latest word on each subject."""

    def __init__(self, sight: Sight, state: State) -> None:
        self.sight, self.seat, self.state = sight, sight.seat, state
        self._sides = sides_by_battle(sight)
        self._found: dict[object, Item] = {}
        self._record: Record | None = None
        self._event = 0
        # What each piece's latest die came to, in this record.
        self._outcomes: dict[str, str] = {}
        self._is_eventful = False

    def items(self) -> list[Item]:
        return list(self._found.values())

    def compare(self, before: State) -> None:
        """Tell the weightiest of what has come about between an earlier state and this one."""
        state, is_new_here = self.state, self.seat not in before.all_seats
        for piece in (*state.pieces.values(), *state.removed.values()):
            was, is_gone = before.pieces.get(piece.id), piece.id in state.removed
            if piece.group == BATTLE and piece[REPORTED] and not (was and was[REPORTED]):
                if not is_new_here or self._is_in(piece):
                    self._result(piece)
            elif piece.group == HOLDING:
                self._holding(piece, was.side if was else "")
            elif self._is_own_warrior(piece) and piece.id not in before.removed:
                if is_gone and was:
                    self._tell("death", f"{piece.name} is no longer on your roster", piece, FATE)
                elif (kind := _KIND_OF_FATE.get(fate := piece[FATE])) and not (
                    was and was[FATE] == fate
                ):
                    self._tell(
                        kind, f"{piece.name} is {fate.replace('unknown', 'missing')}", piece, FATE
                    )
        if state.round > before.round:
            self._round(self.sight.state.round)
        if state.over and not before.over:
            self._ending()

    def read(self, record: Record, *, is_news: bool) -> None:
        self._record, self._outcomes = record, {}
        self._is_eventful = any(map(is_eventful, record.events))
        reported = []
        if is_news and record.sent_by == "deadline" and record.seat == self.seat:
            self._tell("notice", heading(record, self.state, self.sight.deeds), GAME, record.seq)
        elif is_news and self._is_a_handover(record):
            on = record.meant.get("on", True)
            text = "The bot now plays your seat" if on else "The bot no longer plays your seat"
            self._tell("notice", text, GAME, "bot")
        for self._event, event in enumerate(record.events):
            if isinstance(event, e.Placed | e.Ended):
                apply(self.state, event)
            if is_news:
                self._read_event(event, record)
            if not isinstance(event, e.Placed | e.Ended):
                apply(self.state, event)
            if is_news and (id := battle_reported(event)):
                reported.append(id)
        # A battle is marked as reported before it is given its winner.
        for battle in filter(None, map(self.state.pieces.get, reported)):
            self._result(battle)

    def _read_event(self, event: e.AnyEvent, record: Record) -> None:
        # Nobody needs to be told what they chose to do, unless dice or a battle came into it.
        is_own_doing = record.seat == self.seat and not (self._is_eventful or record.sent_by)
        if isinstance(event, e.Marked) and event.value is None:
            # What was news, such as an advance to pick, has been dealt with.
            self._found.pop((event.piece, event.mark), None)
        match event:
            case e.Began() if event.round != self.state.round:
                self._round(event.round)
            case e.Ended():
                self._ending()
            case e.Seated() if event.seat in self.state.seats:
                # It has only been renamed.
                pass
            case e.Seated() if event.seat == self.seat:
                self._found.clear()
            case e.Seated():
                self._tell("newcomer", f"{event.name} has joined", event.seat)
            case e.Rolled():
                self._outcomes[event.by] = event.outcome
            case e.Removed() if is_own_doing:
                self._found.pop((event.piece, TERMS), None)
            case _ if not (is_own_doing or self._is_joining(record)):
                self._befell(event, record)

    def _befell(self, event: e.AnyEvent, record: Record) -> None:
        match event:
            case e.Ruled() if event.key != ["real_dice"]:
                self._tell("correction", self._said(event), GAME, tuple(event.key))
            case e.Noted() if event.rule == "umpire.note":
                self._tell("notice", f"The umpire says: {event.text}", GAME)
            case e.Noted() | e.Marked() | e.Removed() if self._is_a_report(event):
                self._tell("report", self._said(event), GAME)
            case e.Drew() if event.by == self.seat != record.seat:
                self._tell("other", self._said(event), event.by)
            case e.Counted() if event.holder == self.seat and event.change:
                self._counted(event)
            case e.Placed():
                self._about(event.piece, event)
            case e.Marked() | e.Removed() if piece := self.state.pieces.get(event.piece):
                self._about(piece, event)

    def _about(self, piece: Piece, event: e.Placed | e.Marked | e.Removed) -> None:
        mark = event.mark if isinstance(event, e.Marked) else ""
        value = event.value if isinstance(event, e.Marked) else None
        is_new, is_own = isinstance(event, e.Placed), piece.side == self.seat
        if self._is_own_warrior(piece):
            self._warrior(piece, event)
        elif mark == CAPTOR.name and value == self.seat:
            self._tell("capture", f"You hold {piece.name} captive", piece, CAPTOR)
        elif piece.group == HOLDING and is_new:
            self._holding(piece, "")
        elif piece.group == HOLDING and mark == "side":
            self._holding(replace(piece, side=value or ""), piece.side)
        elif piece.group == PROPOSAL and is_new and self.seat in piece[ASKED]:
            self._tell("challenge", piece[TERMS], piece, TERMS, piece.side)
        elif piece.group == PROPOSAL and isinstance(event, e.Removed):
            self._found.pop((piece.id, TERMS), None)
            if is_own:
                self._tell("challenge", f"Your {_what(piece)} {event.text}", piece)
        elif piece.group == SUBMISSION and is_own:
            if mark == OBJECTION.name or (
                event.rule.startswith("umpire.") and not (mark or is_new)
            ):
                self._tell("battle", self._said(event), piece.holder, SUBMISSION)
        elif piece.group == tasks.TASK and self.seat in (piece.side, piece[tasks.LEFT_TO]):
            if not mark:
                how = "" if is_new else f" It {event.text}"
                self._tell("task", piece[tasks.TEXT] + how, piece[tasks.SUBJECT] or piece, piece.id)
        elif piece.group == BATTLE and self._is_in(piece) and mark in ("", POSTPONED.name):
            rivals = listed([self.state.name(side) for side in self._rivals(piece)])
            where = in_battle(self.state, piece, self._sides[piece.id])
            fixture = f"You are to fight {rivals}{where}" if rivals and is_new else ""
            self._tell("battle", fixture or self._said(event), piece, REPORTED)

    def _warrior(self, piece: Piece, event: e.Placed | e.Marked | e.Removed) -> None:
        text = self._said(event)
        mark = event.mark if isinstance(event, e.Marked) else ""
        value = event.value if isinstance(event, e.Marked) else None
        tiding = tiding_of(self.sight, self.state, event)
        kind = tiding.kind if tiding else None
        if self._is_correction(event):
            self._tell("correction", text, piece, mark or FATE)
        elif isinstance(event, e.Removed):
            self._tell("death" if self._is_eventful else "other", text, piece, FATE)
        elif mark == FATE.name:
            self._tell(_KIND_OF_FATE.get(value or "", "wound"), text, piece, FATE)
        elif mark == CAPTOR.name or kind == "capture":
            self._tell("capture", text, piece, FATE)
        elif mark == FIGURES.name and (value or 0) < piece[FIGURES]:
            # The news that it has left the roster replaces that of its last figure.
            self._tell("wound", text, piece, None if value else FATE)
        elif kind == "advance":
            self._tell("advance", text, piece, mark)
        elif kind == "wound":
            self._tell("wound", _with_its_cause(piece, text, self._outcomes.get(piece.id)), piece)
        else:
            self._tell("other", text, piece, mark)

    def _counted(self, event: e.Counted) -> None:
        goods = f"{abs(event.change)} {called(self.sight.labels, event.resource)}"
        if self._is_correction(event):
            did = "gave you" if event.change > 0 else "took away"
            self._tell("correction", f"The umpire {did} {goods}", self.seat)
        elif event.rule in ("club.trades", "club.stakes") or self._is_loot(event):
            how = "got" if event.change > 0 else "parted with"
            self._tell("gift", f"You {how} {goods} ({event.why})", self.seat)

    def _is_loot(self, event: e.Counted) -> bool:
        """A result also counts wins and figures, which other items tell of."""
        resources = self.sight.state.scenario.get("resources", ())
        return event.rule == "campaign.result" and event.resource in resources

    def _result(self, battle: Piece) -> None:
        """It replaces the news that the battle was to be fought."""
        sides, is_own = self._sides.get(battle.id, []), self._is_in(battle)
        self._found.pop((battle.id, SUBMISSION), None)
        if is_own or not battle[BYE]:
            text = result_in_words(self.state, battle, sides, self.seat)
            self._tell("result" if is_own else "club-result", text, battle, REPORTED, *sides)
        if is_own and not battle[BYE]:
            key = battle.id, REPORTED
            self._found[key] = replace(self._found[key], outcome=outcome_for(battle, self.seat))

    def _holding(self, holding: Piece, was: str) -> None:
        if holding.side == self.seat != was:
            taken = f", which was held by {self.state.name(was)}" if was else ""
            self._tell("holding", f"You now hold {holding.name}{taken}", holding, HOLDING)
        elif was == self.seat != holding.side:
            to = f" to {self.state.name(holding.side)}" if holding.side else ""
            self._tell("holding", f"You lost {holding.name}{to}", holding, HOLDING)

    def _round(self, round: int) -> None:
        word = called(self.sight.labels, "turn")
        self._tell("round", f"{word} {round} has begun", GAME, "round")

    def _ending(self) -> None:
        winners = [
            "you" if s == self.seat else self.state.name(s) for s in self.state.winners or ()
        ]
        won = f"Victory goes to {listed(winners)}" if winners else "Nobody wins"
        self._tell("ending", f"The campaign is over. {won}", GAME, "ending")

    def _tell(
        self, kind: Kind, text: str, thing: Piece | str, subject: object = None, *others: str
    ) -> None:
        """An item replaces any earlier one with the same `thing` and `subject`."""
        if not text:
            return
        id, record = thing if isinstance(thing, str) else thing.id, self._record
        reason = record.meant.get("reason", "") if record and kind == "correction" else ""
        things = [each for each in (id, *others) if each != GAME]
        new = item(kind, text, things, record.seq if record else None, reason=str(reason))
        key = id, subject or (new.seq, self._event)
        self._found[key] = replace(new, turn=self.state.round if record else None)

    def _said(self, event: e.AnyEvent) -> str:
        return sentence(event, self.state, self.sight.labels)

    def _is_correction(self, event: e.Event) -> bool:
        """The umpire's own powers, and the umpire's hand in a seat's books."""
        record = self._record
        is_umpires = record is not None and record.actor == UMPIRE and "reason" in record.meant
        return event.rule.startswith("umpire.") or (is_umpires and "books" in event.rule)

    def _is_a_report(self, event: e.Noted | e.Marked | e.Removed) -> bool:
        is_a_player = self.seat in self.state.seats
        tiding = tiding_of(self.sight, self.state, event) if event.text and is_a_player else None
        return tiding is not None and tiding.kind == "report"

    def _is_a_handover(self, record: Record) -> bool:
        """This seat went to the bot or came back, and not by its player's own hand."""
        is_own_doing = record.actor == self.seat and not record.sent_by
        is_to_the_bot = any(event.rule == botting.RULE for event in record.events)
        return is_to_the_bot and record.meant.get("seat") == self.seat and not is_own_doing

    def _is_joining(self, record: Record) -> bool:
        """A newcomer's opening position is no news."""
        return record.meant.get("type") == "add-seat"

    def _is_own_warrior(self, piece: Piece) -> bool:
        return piece.side == self.seat and piece.group in (UNIT, LEADER)

    def _is_in(self, battle: Piece) -> bool:
        return self.seat in self._sides.get(battle.id, ())

    def _rivals(self, battle: Piece) -> list[str]:
        return [side for side in self._sides.get(battle.id, ()) if side != self.seat]


def _with_its_cause(warrior: Piece, text: str, outcome: str | None) -> str:
    if outcome and text:
        return f"{text.removesuffix('.')} ({outcome})"
    return f"{warrior.name} is injured: {outcome}" if outcome else text


def _what(proposal: Piece) -> str:
    return proposal.id.rpartition("-")[0]
