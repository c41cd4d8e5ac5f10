"""Checking a log: its hash chain, its dice, and its replay from the seed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from battles.engine.log.dice import faces_of
from battles.engine.log.events import Drew, Rolled, Voided
from battles.engine.log.fold import apply, fold
from battles.engine.log.history import MemoryLog
from battles.engine.log.inputs import ANSWERS
from battles.engine.log.pieces import GAME
from battles.engine.log.prompts import Offer
from battles.engine.log.records import FORMAT, Entry, Record
from battles.engine.log.seeds import chain, pick
from battles.engine.log.state import State
from battles.engine.play.catalogue import validated
from battles.engine.play.chance import Seeded
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.errors import HongoError
from battles.engine.umpire.accepting import accept
from battles.engine.umpire.facts import difference
from battles.engine.umpire.offers import may_send
from battles.engine.umpire.parsing import common_inputs
from battles.engine.umpire.referee import start

REFUSED = "the rules refuse its input"
Result = Literal["ok", "failed", "skipped"]


class Broken(Exception):
    """A check failed at a record."""

    def __init__(self, seq: int, why: str) -> None:
        self.seq = seq
        self.why = why


def check_chain(seed: str, entries: Sequence[Entry], head: str) -> None:
    previous = ""
    for seq, entry in enumerate(entries):
        previous = chain(seed, previous, bytes(entry.record))
        if previous != entry.hash:
            why = "it does not match its hash: it was changed, or one is missing"
            if not bytes(entry.record).isascii():
                why += ". Saving a file in another encoding can change its accented letters"
            raise Broken(seq, why)
    if previous != head or not entries:
        raise Broken(len(entries), "it is missing: the log stops short of its head")


def read_records(entries: Sequence[Entry], start: int = 0) -> list[Record]:
    """Decode records from `start` on, and hold them to what the fold relies on."""
    records: list[Record] = []
    offers: dict[tuple[str, str], Offer] = {}
    for seq, entry in enumerate(entries[start:], start):
        try:
            record = msgspec.json.decode(entry.record, type=Record)
        except msgspec.MsgspecError as error:
            raise Broken(seq, f"it cannot be read: {error}") from None
        if record.seq != seq:
            raise Broken(seq, f"record {record.seq} stands in its place")
        if seq == 0 and not isinstance(record.input.get("scenario"), dict):
            raise Broken(seq, "it holds no scenario")
        voids = [event for event in record.events if isinstance(event, Voided)]
        if voids and (voids != [record.void] or not 0 <= voids[0].after < seq):
            raise Broken(seq, "it voids what it cannot")
        if record.redoes is not None and not 0 < record.redoes < seq:
            raise Broken(seq, "it redoes what it cannot")
        if not 1 <= record.format <= FORMAT:
            raise Broken(seq, f"it has format {record.format}, and this hongo reads 1 to {FORMAT}")
        if not _asks_once_for_each_pause(record):
            raise Broken(seq, "its pauses are not those that its prompts ask about")
        _share_offers(record, offers)
        records.append(record)
    return records


def _asks_once_for_each_pause(record: Record) -> bool:
    paused = [each.lane for each in record.pauses]
    if asked := [prompt.lane for prompt in record.prompts if prompt.lane]:
        return record.format > 1 and asked == list(dict.fromkeys(paused)) == paused
    # Format 1 named no lane, and a record that goes back to one of those copies its prompts.
    return paused in ([], [GAME])


def _share_offers(record: Record, last: dict[tuple[str, str], Offer]) -> None:
    """Stored whole, most are the same as the time before, and kept apart they would fill memory."""
    for prompt in record.prompts:
        for i, offer in enumerate(prompt.offers):
            if last.get(key := (prompt.seat, offer.type)) != offer:
                last[key] = offer
            prompt.offers[i] = last[key]


class Checked:
    """How far one log's checks have got. Given more of the same log, they go on from there."""

    def __init__(self, seed: str) -> None:
        self.dice, self.replayed = MemoryLog(seed), MemoryLog(seed)
        # The records that each die or card came in.
        self.results: dict[tuple[object, ...], list[int]] = {}
        self.older: list[Differs] = []


def check_dice(checked: Checked, records: Sequence[Record]) -> None:
    log, seed, earlier = checked.dice, checked.dice.seed, checked.results
    for record in records[log.seq + 1 :]:
        state = log.state().copy() if record.seq else State()
        for event in record.events if not record.void else ():
            if isinstance(event, Rolled | Drew):
                alike = [earlier.setdefault(result, []) for result in _results(event)]
                was_seen = any(state.voided_by(seq) is not None for seqs in alike for seq in seqs)
                if why := _wrong_with(event, seed, state, was_seen=was_seen):
                    raise Broken(record.seq, f"{event.by}'s {event.rule} {why}")
                for seqs in alike:
                    seqs.append(record.seq)
            apply(state, event)
        log.append(record)


def _results(event: Rolled | Drew) -> list[tuple[object, ...]]:
    """A card is the same by its name, and a piece that was drawn by its id, whatever its name."""
    if isinstance(event, Rolled):
        return [(event.rule, event.by, *event.faces)]
    return [(event.rule, event.by, "name", event.name), (event.rule, event.by, "id", event.card)]


def _wrong_with(event: Rolled | Drew, seed: str, state: State, *, was_seen: bool) -> str:
    die, faces = (
        (event.die, event.faces) if isinstance(event, Rolled) else (event.left, [event.face])
    )
    real = faces_of(die)
    if not faces or any(face not in real for face in faces):
        return f"shows {faces}, which its die cannot"
    if event.nth != (nth := state.nth(event.round, event.rule, event.by)):
        return f"is numbered {event.nth} in its turn, and should be {nth}"
    if event.source == "kept" and not was_seen:
        return "is marked as kept, but no voided record has it"
    if event.source != "seed":
        return ""
    if state.seed_shown:
        return "came from the seed after the seed was made public"
    key = (seed, event.round, event.rule, event.by, event.nth)
    due = [real[pick(*key, i, len(real))] for i in range(len(faces))]
    return "" if due == faces else f"shows {faces}, and the seed gives {due}"


class Differs(NamedTuple):
    """A record that was played under other rules than today's, and that today's do not give."""

    seq: int
    revision: int
    why: str


def check_replay(checked: Checked, records: Sequence[Record], ruleset: AnyRuleset) -> list[Differs]:
    """Send each input again, and compare the facts. Gives the older records that now differ.

    Those are taken as they were stored, and replay goes on. Any other that differs is Broken.
    """
    log, older = checked.replayed, checked.older
    while (seq := log.seq + 1) < len(records):
        # An amendment's records are written together.
        later = (records[n] for n in range(seq + 1, len(records)))
        stored = [records[seq], *takewhile(lambda record: record.redoes is not None, later)]
        with _excusing(stored[0], ruleset, older):
            stored = _replayed(ruleset, log, stored, records)
        for record in stored:
            log.append(record)
    # The next record will have other prompts, so what is found in these is not kept.
    asking, older = records[-1], list(older)
    while asking.void:
        asking = records[asking.void.after]
    with _excusing(asking, ruleset, older):
        _check_open_prompts(ruleset, log.state(), asking)
    return older


@contextmanager
def _excusing(record: Record, ruleset: AnyRuleset, older: list[Differs]) -> Iterator[None]:
    try:
        yield
    except Broken as broken:
        if not _is_older(record, ruleset):
            raise
        older.append(Differs(broken.seq, record.revision, broken.why))


def _check_open_prompts(ruleset: AnyRuleset, state: State, asking: Record) -> None:
    """Forms are not facts, but those that are still open decide what the game takes next."""
    for prompt in asking.prompts:
        for kind in prompt.types:
            if not may_send(ruleset, state, prompt.seat, kind):
                raise Broken(
                    asking.seq, f"it lets {prompt.seat} send {kind!r}, and the rules do not"
                )


def _is_older(record: Record, ruleset: AnyRuleset) -> bool:
    """The umpire's powers are the engine's own rules, so for those the format is the revision."""
    is_power = common_inputs(ruleset).get(record.meant["type"]) not in (None, *ANSWERS)
    return record.revision != ruleset.revision or (record.format < FORMAT and is_power)


def _replayed(
    ruleset: AnyRuleset, log: MemoryLog, stored: list[Record], records: Sequence[Record]
) -> list[Record]:
    """The stored records, with today's prompts, so that no stored offer lets an input in."""
    first, before = stored[0], log.state() if log.seq >= 0 else State()
    try:
        if first.seq:
            again = accept(ruleset, log, first.seat, first.input).records
        else:
            fork = first.input.get("position"), first.input.get("parent")
            scenario = validated(ruleset, first.input["scenario"], stored=True, under_way=any(fork))
            again = [start(ruleset, scenario, Seeded(log.seed), *fork).record]
    except HongoError as error:
        raise Broken(first.seq, f"{REFUSED}: {error.message}") from None
    for old, new in zip(stored, again, strict=False):
        # Going back runs no rules: it copies what the earlier record stored, in whatever format.
        due = _waiting_as(records[new.void.after], new) if new.void else new
        if part := difference(ruleset, before, old, due):
            raise Broken(old.seq, f"the rules give another record for its input, in its {part}")
        if old is not stored[-1]:
            before = (log.state(old.void.after) if old.void else before).copy()
            fold(before, old)
    if len(stored) != len(again):
        seq = first.seq + min(len(stored), len(again))
        raise Broken(seq, "the rules give another record for its input, or none")
    return [_waiting_as(new, old) for old, new in zip(stored, again, strict=True)]


def _waiting_as(other: Record, record: Record) -> Record:
    return replace(
        record, prompts=other.prompts, paused=other.paused, also_paused=other.also_paused
    )
