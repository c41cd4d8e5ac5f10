"""A campaign's battles in brief. Of one that was fought elsewhere, only its report is known."""

from battles.engine.kit.musters import BATTLE, PRESENT, REPORTED, game_number
from battles.engine.log.pieces import Piece
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.errors import NotFound, Refused, suggestion
from battles.engine.schema.types import SPECTATOR, Json
from battles.engine.schema.wording import capital
from battles.engine.story.ground import TROOPS
from battles.engine.story.results import RESULT, SUBMISSION
from campaign.access import seat_if_any
from campaign.battle_reports import record_of_report
from campaign.kit.battles import POINTS
from campaign.kit.marks import BYE, FORFEITED
from campaign.reading.forces import sides_by_battle
from campaign.reading.news_items import result_in_words, winners_of
from campaign.reading.recap.course import is_campaign
from campaign.reading.recap.strength import figures_of
from campaign.reading.recap.summary import Summary, battle_summary, bill_of, force_of, with_text
from campaign.reading.recap.tallies import SideTally, TroopTally
from campaign.reading.sight import Sight
from campaign.store.metadata import battle_id

_ONLY_REPORTED = (
    "This battle was only reported, so it has no story. "
    "Its figures are only those that the campaign has on its rosters."
)
_FATES = {"dead": "is dead", "captured": "is captured", "escaped": "escapes", "unknown": "falls"}


def summary(sight: Sight, battle: str | None = None) -> Summary:
    """Of a battle's own game, of one `battle` of a campaign, or else of all a campaign's."""
    if not is_campaign(sight):
        if battle is not None:
            raise Refused("This game is a battle itself, so it has no battles to choose from.")
        return battle_summary(sight)
    state = sight.state
    sides = sides_by_battle(sight)
    battles = {piece.id: piece for piece in state.pieces.values() if piece.group == BATTLE}
    if battle is None:
        return _of_all(sight, [(piece, sides.get(id, [])) for id, piece in battles.items()])
    if battle not in battles:
        raise NotFound(f"There is no battle {battle[:80]!r}.{suggestion(battle, battles)}")
    piece = battles[battle]
    if id := _game_of(sight, piece):
        game = sight.game.store.game(id)
        if (own := seat_if_any(game, sight.seat)) and (game.state().over or not piece[REPORTED]):
            return battle_summary(Sight(game, own))
    return _as_reported(sight, piece, sides.get(battle, []))


def _game_of(sight: Sight, battle: Piece) -> str | None:
    return battle_id(sight.game.id, n) if (n := game_number(battle)) else None


def _result(state: State, battle: Piece, sides: list[str]) -> str:
    if not battle[REPORTED]:
        return f"{capital(battle.name)} has no result yet."
    return f"{capital(result_in_words(state, battle, sides, SPECTATOR))}."


def _of_all(sight: Sight, battles: list[tuple[Piece, list[str]]]) -> Summary:
    lines = []
    for battle, sides in battles:
        how = " It was only reported." * _was_fought(battle)
        how = f" Its game is {game}." if (game := _game_of(sight, battle)) else how
        lines.append(f"{battle.id}: {_result(sight.state, battle, sides)}{how}")
    result = "Each of its battles has its own summary." if lines else "It has had no battle."
    summary = Summary(
        id=sight.game.id,
        name=str(sight.state.scenario.get("name", "")),
        seq=sight.state.seq,
        status="campaign",
        result=f"This is a campaign. {result}",
        why=lines,
    )
    return with_text(summary)


def _was_fought(battle: Piece) -> bool:
    return battle[REPORTED] and not (battle[BYE] or battle[FORFEITED])


def _as_reported(sight: Sight, battle: Piece, sides: list[str]) -> Summary:
    record = record_of_report(sight.standing, battle) if _was_fought(battle) else None
    tallies = []
    if record and record.seq:
        before = sight.game.state(record.seq - 1, sight.lens)
        report = _report_in(record, before, battle)
        tallies = [_tally(before, battle, side, report) for side in sides]
    summary = Summary(
        id=sight.game.id,
        name=battle.name,
        seq=sight.state.seq,
        status="reported" if battle[REPORTED] else "unfinished",
        result=_result(sight.state, battle, sides),
        why=[note] if (note := battle.text("note")) else [],
        notes=[_ONLY_REPORTED] * _was_fought(battle),
        forces=[force_of(tally) for tally in tallies if tally.started],
        bill=[bill_of(tally) for tally in tallies if tally.started],
        winners=winners_of(battle),
        sides=tallies,
    )
    return with_text(summary)


def _report_in(record: Record, before: State, battle: Piece) -> Json:
    """The losses and fates that were typed in, or sent in and then agreed."""
    sent = [
        p.marks for p in before.pieces.values() if (p.group, p.holder) == (SUBMISSION, battle.id)
    ]
    reports = [*(marks.get(RESULT) or {} for marks in sent), record.meant]
    return {
        key: {id: value for each in reports for id, value in (each.get(key) or {}).items()}
        for key in ("losses", "fates")
    }


def _tally(before: State, battle: Piece, side: str, report: Json) -> SideTally:
    troops = []
    for piece in before.pieces.values():
        was_there = piece.id in battle[PRESENT] if PRESENT in battle else not _is_out(piece)
        if piece.side == side and piece.group in TROOPS and was_there:
            fate, figures = report["fates"].get(piece.id, "survived"), figures_of(piece)
            is_lost = fate in ("dead", "captured", "unknown")
            troop = TroopTally(
                id=piece.id,
                name=piece.name,
                is_leader=piece.group == "leader",
                started=figures,
                lost=figures if is_lost else min(figures, report["losses"].get(piece.id, 0)),
                fate=_FATES.get(fate, ""),
            )
            troops.append(troop)
    return SideTally(
        side=side,
        name=before.name(side),
        started=sum(troop.started for troop in troops),
        lost=sum(troop.lost for troop in troops),
        score=battle[POINTS].get(side, 0),
        won=side in winners_of(battle),
        troops=troops,
    )


def _is_out(piece: Piece) -> bool:
    return piece.text("fate") in ("dead", "captured")
