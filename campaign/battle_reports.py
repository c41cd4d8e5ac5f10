"""What a closed battle tells its campaign: its report, and any mending of that report."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import fields, replace

from battles.engine.kit.musters import REPORTED, reported_in
from battles.engine.log.events import Mustered
from battles.engine.log.history import Log
from battles.engine.log.inputs import Faces, type_of
from battles.engine.log.pieces import Piece
from battles.engine.log.records import Record, Source
from battles.engine.log.state import State
from battles.engine.schema.decoding import write
from battles.engine.schema.errors import HongoError
from battles.engine.schema.types import UMPIRE, Json, Name
from battles.engine.umpire.accepting import accept, installed
from battles.engine.umpire.inputs import Amend, Close, Overrule, Settlement
from battles.engine.umpire.lineage import as_first_sent, game_behind
from battles.engine.umpire.powers import SET_GAME
from campaign import registry
from campaign.battle_games import campaign_of, piece_for, write_with_battles
from campaign.store.batch import Batch
from campaign.store.games import Game


class Mending(Struct, frozen=True):
    """How to settle the campaign's amendment, when a change to a closed battle brings one."""

    settle: list[Settlement] = []
    dice: list[Faces | Name] = []


class Due(NamedTuple):
    """An input that a battle owes its campaign."""

    campaign: Game
    input: Json | Overrule | Amend
    source: Source


def due_again(game: Game, cause: Json, mending: Mending | None) -> Due | None:
    """A campaign that was rewound may wait again for a battle, which is then closed again."""
    return report_due(game, game.state(), cause, mending) if _closes(cause) else None


def report_due(
    battle: Game, after: State, cause: Json | None = None, mending: Mending | None = None
) -> Due | None:
    """What a battle must tell its campaign, now that the input `cause` has brought it to `after`.

    An umpire who overrules the closing of a battle overrules the campaign's objection to it.
    """
    campaign = campaign_of(battle) if after.closed else None
    if campaign is None or (piece := piece_for(campaign, battle)) is None:
        return None
    # An input to a closed battle is news only if it closes it again, or changes its report. A
    # campaign that has gone back, and has no report to change, hears only of the closing.
    stays_closed = cause and not _closes(cause) and battle.state().closed
    if stays_closed and (not piece[REPORTED] or told_by(battle.state()) == told_by(after)):
        return None
    source, cause = Source(battle.metadata.number, after.seq), cause or {}
    reason, overruled = cause.get("reason", ""), cause.get("type") == type_of(Overrule)
    if not piece[REPORTED]:
        if campaign.state().over:
            return None
        report = _reporter(campaign, piece, source.game)(after)
        return Due(campaign, Overrule(report, reason) if overruled else report, source)
    if (mended := _mended_report(campaign, piece, battle, after)) is None:
        return None
    entered, report = mended
    reason = f"{piece.name} was mended. {reason}".strip()[:1000]
    amend = Amend(entered.seq, reason, report, overrule=overruled or entered.type == "overrule")
    return Due(campaign, _settled(amend, mending or Mending()), source)


def _mended_report(
    campaign: Game, piece: Piece, battle: Game, after: State
) -> tuple[Record, Json] | None:
    """The record that holds a battle's report, and what it should now say, if that is new."""
    standing, game = campaign.standing(), battle.metadata.number
    entered = record_of_report(standing, piece)
    # A fork's first record, or a correction, is no report to amend.
    if entered is None or entered.meant["type"] != "report":
        return None
    report_of = _reporter(campaign, piece, game, entered.seq - 1)
    if game_behind(campaign, entered) not in (None, game) and was_set_by_hand(standing, piece):
        return entered, report_of(after)
    # A result that the umpire typed in while the battle was still open stands.
    if (before := _as_reported(campaign, entered, battle)) is None:
        return None
    report = _with_changes(entered.meant, report_of(before), report_of(after))
    return None if report == entered.meant else (entered, report)


def _closes(input: Json) -> bool:
    inner = input["input"] if input["type"] == type_of(Overrule) else input
    return bool(inner.get("type") == type_of(Close))


def record_of_report(standing: list[Record], battle: Piece) -> Record | None:
    reports = (record for record in reversed(standing) if battle.id in reported_in(record))
    return next(reports, None) if battle[REPORTED] else None


def was_set_by_hand(standing: list[Record], battle: Piece) -> bool:
    """Whether the umpire has said which game is a battle's."""
    set_by_hand = (r for r in standing if any(event.rule == SET_GAME for event in r.events))
    return any(record.meant["battle"] == battle.id for record in set_by_hand)


def _as_reported(campaign: Game, entered: Record, battle: Game) -> State | None:
    """The battle as its campaign last heard of it. A rewind may have undone a later hearing."""
    source = as_first_sent(campaign, entered).source
    if source and source.game == battle.metadata.number and source.seq <= battle.seq:
        return battle.state(source.seq)
    return as_last_closed(battle)


def as_last_closed(battle: Log) -> State | None:
    if (now := battle.state()).closed or not now.seed_shown:
        return now if now.closed else None
    before_voids = (battle.state(r.seq - 1) for r in reversed(battle.records()) if r.void)
    return next((state for state in before_voids if state.closed), None)


def told_by(battle: State) -> Json:
    """A battle's report in its own ruleset's words."""
    ruleset = installed(registry.ruleset_of(battle), battle)
    return write(ruleset.report(ruleset.board(battle)), battle.unit) if ruleset.report else {}


def _reporter(
    campaign: Game, piece: Piece, game: int, at: int | None = None
) -> Callable[[State], Json]:
    """Makes a battle's state into the report that its campaign would take after record `at`.

    Men may have left the campaign, or been amended out of it, while they were on the table.
    """
    state = campaign.state(at)
    wanted = installed(registry.ruleset_of(state), state).input_types["report"]
    known = {field.encode_name for field in fields(wanted)}
    sent = campaign.state(openings(campaign)[game][0].seq).pieces
    gone = {*sent, *state.removed} - {*state.pieces, *state.seats}

    def report(battle: State) -> Json:
        told = {key: _without(gone, it) for key, it in told_by(battle).items() if key in known}
        for id in told.get("losses", {}).keys() & state.pieces.keys():
            lost = told["losses"][id]
            told["losses"][id] = min(lost, state.pieces[id].number("figures", lost))
        return {**told, "type": "report", "battle": piece.id}

    return report


def openings(campaign: Log) -> dict[int, tuple[Record, Mustered]]:
    """What opened each of a campaign's games, by its number. It may since have been voided."""
    found: dict[int, tuple[Record, Mustered]] = {}
    for record in campaign.to_fold(-1, campaign.seq):
        for event in record.events:
            if isinstance(event, Mustered):
                found.setdefault(event.number, (record, event))
    return found


def _without(gone: set[str], value: Any) -> Any:
    def names_one(item: Any) -> bool:
        return str(item.get("piece") if isinstance(item, dict) else item) in gone

    if isinstance(value, dict):
        return {id: each for id, each in value.items() if not (id in gone or names_one(each))}
    return [item for item in value if not names_one(item)] if isinstance(value, list) else value


def _with_changes(entered: Json, old: Json, new: Json) -> Json:
    """Only what the mending changed, so that what the umpire amended in the campaign stands."""
    result = dict(entered)
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
        if isinstance(new.get(key, old.get(key)), dict):
            result[key] = _with_changes(*(each.get(key, {}) for each in (entered, old, new)))
        elif key in new:
            result[key] = new[key]
        else:
            result.pop(key, None)
    return result


def _settled(amend: Amend, mending: Mending) -> Amend:
    """The mended report may itself be a misfit, and is then settled as any other is."""
    own = next((each for each in mending.settle if each.seq == amend.seq), Settlement(amend.seq))
    return replace(
        amend,
        input=None if own.drop else own.input or amend.input,
        drop=own.drop,
        overrule=not own.drop and (own.overrule or amend.overrule),
        before=own.before,
        settle=[each for each in mending.settle if each is not own],
        dice=mending.dice,
    )


def write_report(batch: Batch, due: Due) -> None:
    campaign = due.campaign
    try:
        accepted = accept(registry.ruleset_of(campaign.state()), campaign, UMPIRE, due.input)
    except HongoError as error:
        error.message = f"The campaign cannot take this battle's report. {error.message}"
        raise
    mended = due.input.seq if isinstance(due.input, Amend) else None
    records = [
        replace(record, source=due.source)
        if record.redoes == mended and reported_in(record)
        else record
        for record in accepted.records
    ]
    write_with_battles(batch, campaign, accepted._replace(records=records))
