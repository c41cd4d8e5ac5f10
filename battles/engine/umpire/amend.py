"""Amending: void from an old input, then send it anew and every later one again."""

from itertools import takewhile

from msgspec import convert
from msgspec.structs import replace

from battles.engine.log.history import Log
from battles.engine.log.records import Record
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.scenario import declared_screen
from battles.engine.schema.errors import Malformed, Refused
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.schema.wording import listed
from battles.engine.umpire.amendment import RULE, Amendment
from battles.engine.umpire.identity import Former
from battles.engine.umpire.inputs import Amend, Settlement
from battles.engine.umpire.kept import Kept
from battles.engine.umpire.lineage import descends, lineage
from battles.engine.umpire.redo import Parts, Redo, gives_dice
from battles.engine.umpire.voiding import void_after


def work_out(ruleset: AnyRuleset, log: Log, order: Amend, plain: Json) -> Amendment:
    """All that an amendment would write. It rolls nothing, so it serves as its own preview."""
    target = _target(log, order.seq)
    first = Settlement(order.seq, order.drop, order.input, order.overrule, order.before)
    if first == Settlement(order.seq):
        raise Malformed("Say what to do with the record: give its `input`, or `drop` it.")
    after, queue = target.seq - 1, []
    now = log.state()
    later = log.records(after)
    standing = [r for r in later if now.voided_by(r.seq) is None and not r.void]
    if target.type == "amend":
        after, original = target.seq, _original(log, target)
        queue = [original]
        first = replace(_over_earlier(log, order), seq=original.seq)
        superseded = list(takewhile(lambda r: descends(log, r, original.seq), standing))
        as_it_was = _over_earlier(log, convert(target.input, Amend))
        if not order.drop:
            _refuse_if_overtaken(log, target, original, len(as_it_was.before), superseded)
        parts = _parts(superseded, as_it_was)
    else:
        superseded, parts = [], [[]]
    queue += standing[len(superseded) :]
    earlier = log.records(after=min(after, *(r.seq for r in lineage(log, queue[0]))) - 1)
    kept = Kept(standing, [r for r in earlier if now.voided_by(r.seq) is not None], now)
    if target.type == "amend" and gives_dice(queue[0]):
        kept.restore(queue[0], superseded)
    step = void_after(log, after, UMPIRE, plain, RULE, ruleset.revision, keep_ids=True)
    former = Former(log, standing, step.state)
    redo = Redo(ruleset, log, order, kept, former, Amendment([step.record], step.state))
    redo.run(queue, _settlements(first, order.settle, queue), parts)
    records = redo.amendment.records
    is_screened = declared_screen(ruleset.scenario_of(now))
    if is_screened or any(record.seen_by is not None for record in (*records, *queue)):
        records[0] = replace(records[0], seen_by=[])
    return redo.amendment


def _target(log: Log, seq: int) -> Record:
    record, state = log.record(seq), log.state()
    if seq == 0:
        raise Refused("The start cannot be amended. Correct it, or make a house rule.", rule=RULE)
    if (by := state.voided_by(seq)) is not None:
        heirs = (r for r in log.records(seq) if state.voided_by(r.seq) is None)
        heir = next((r for r in heirs if descends(log, r, seq)), None)
        hint = f" It now stands as record {heir.seq}." if heir else ""
        raise Refused(f"Record {seq} was voided by record {by}.{hint}", rule=RULE)
    if record.void and record.type != "amend":
        raise Refused(f"To undo record {seq}, rewind to record {seq - 1}.", rule=RULE)
    return record


def _over_earlier(log: Log, order: Amend) -> Settlement:
    """An amendment's own changes, with what it leaves unsaid taken from the one that it amends."""
    own = Settlement(order.seq, order.drop, order.input, order.overrule, order.before)
    if (target := log.record(order.seq)).type != "amend":
        return own
    if order.drop:
        # To drop an amendment is to have the input as it first was.
        return replace(own, drop=False)
    earlier = _over_earlier(log, convert(target.input, Amend))
    own = replace(own, before=[*earlier.before, *own.before])
    if own.input:
        return own
    overrule = own.overrule or earlier.overrule
    return replace(own, drop=earlier.drop and not overrule, input=earlier.input, overrule=overrule)


def _original(log: Log, record: Record) -> Record:
    while record.type == "amend":
        record = log.record(record.input["seq"])
    return record


def _refuse_if_overtaken(
    log: Log, target: Record, original: Record, steps: int, superseded: list[Record]
) -> None:
    """An amendment's steps are sent again as it had them, which would undo later changes."""
    for later in (record for record in log.records(target.seq) if record.type == "amend"):
        order = convert(later.input, Amend)
        for change in (Settlement(order.seq, before=order.before), *order.settle):
            changed = log.record(change.seq)
            is_about_it = changed.seq >= target.seq and (
                descends(log, changed, original.seq) or _original(log, changed) == original
            )
            if is_about_it and (change.before or (steps and changed.type != "amend")):
                now = listed([str(record.seq) for record in superseded]) or "none"
                problem = f"Record {later.seq} has since changed the steps that this put in."
                raise Refused(f"{problem} Amend the records that now stand: {now}.", rule=RULE)


def _parts(superseded: list[Record], earlier: Settlement) -> Parts:
    """What an earlier amendment wrote for each step that it put in, and last for its own input."""
    parts: Parts = []
    for record in superseded:
        if not (parts and gives_dice(record)):
            parts.append([])
        parts[-1].append(record.seq)
    has_own = parts and (not earlier.drop or len(parts) > len(earlier.before))
    return parts if has_own else [*parts, []]


def _settlements(
    first: Settlement, rest: list[Settlement], queue: list[Record]
) -> dict[int, Settlement]:
    settled: dict[int, Settlement] = {}
    seqs = {record.seq for record in queue}
    for each in (first, *rest):
        if each.seq not in seqs:
            raise Malformed(f"Record {each.seq} is not among those that this amendment redoes.")
        if each.seq in settled:
            raise Malformed(f"Record {each.seq} is settled twice.")
        if each.drop and (each.input or each.overrule):
            raise Malformed(f"Record {each.seq} cannot be both dropped and kept.")
        settled[each.seq] = each
    return settled
