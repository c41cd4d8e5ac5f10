"""Results that need no umpire: the first word, or the word of every side."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from battles.engine import UMPIRE, Board, Input, Json, Piece, Table, capital, listed, rule
from battles.engine.kit.claims import Claims, Topic, claims_of, owner_of, with_claim
from battles.engine.kit.musters import SUBMISSION, WITH_RIVALS, battle_of
from battles.engine.play.chance import Preview, Trial
from battles.engine.play.procedure import Pause, Run
from battles.engine.play.scenario import declared_screen
from battles.engine.schema.decoding import read, write
from battles.engine.schema.errors import Refused
from battles.engine.schema.types import NOBODY
from battles.engine.schema.wording import mid_sentence
from battles.engine.story.results import RESULT
from battles.engine.umpire.submissions import submit
from campaign.kit.battles import ClubReport, is_played_here, named_winners
from campaign.kit.club import arranging, barring, owning
from campaign.kit.club import inputs as i
from campaign.kit.club.base import AnyClub
from campaign.kit.club.marks import OBJECTION, OUTCOME, UNSOUND, UNTOLD

# These are everybody's business. The rest of a result is some seat's own side.
OUTCOME_FIELDS = ("winner", "winners", "holds", "points")
# Two players need not agree on these, and the first to give one is believed.
_REMARKS = (Topic("note"), Topic("played_on"))


def sent_in(board: Board[Any]) -> dict[str, list[Piece]]:
    """The results that are waiting, by battle."""
    found = defaultdict(list)
    for submission in board.pieces(SUBMISSION):
        found[submission.holder].append(submission)
    return found


def to_confirm(board: Board[Any], seat: str, club: AnyClub) -> Iterator[tuple[Piece, Piece]]:
    """Each battle in which a seat's word is awaited, and the result that it is to confirm."""
    for id, sent in sent_in(board).items():
        battle = board.find(id)
        is_awaited = battle and seat in _yet_to_speak(board, battle, sent, club)
        if battle and is_awaited and sent[0][WITH_RIVALS]:
            yield battle, sent[0]


def _yet_to_speak(
    board: Board[Any], battle: Piece, sent: Sequence[Piece], club: AnyClub
) -> list[str]:
    spoken = [each.side for each in sent]
    return [seat for seat in club.battles.seats(board, battle) if seat not in spoken]


def said_of(board: Board[Any], result: Json, seat: str) -> Claims:
    """What a result says of one seat's own side."""
    return {
        topic: claim
        for topic, claim in claims_of(result).items()
        if topic.field not in OUTCOME_FIELDS and owner_of(board, topic) == seat
    }


@rule("club.results")
def weigh_results(t: Table[Any], club: AnyClub) -> bool:
    """Take one step with the results that were sent in. False if there is none to take."""
    trusted = club.options(t).results
    for id, sent in sent_in(t).items():
        battle, before = t.state.pieces.get(id), len(t.run.events)
        if battle is None:
            continue
        seats = club.battles.seats(t, battle)
        theirs = [each for each in sent if each.side in seats]
        for each in sent:
            if _is_replaced(each[UNSOUND], sent):
                # One of them has been replaced since, perhaps by one that is sound.
                t.set(each, UNSOUND, None)
                t.set(each, OBJECTION, None)
                return True
        objected = any(each[OBJECTION] for each in sent)
        is_open = trusted != "umpire" and not (objected or is_played_here(battle))
        result = _joined(t, battle, theirs, club) if is_open and theirs else None
        silent = _yet_to_speak(t, battle, theirs, club)
        # Nobody's losses or loot are taken on a rival's word alone.
        is_enough = trusted == "first" and not any(said_of(t, result or {}, s) for s in silent)
        if result and (is_enough or not silent) and club.can_enter(t, battle):
            _take(t, battle, result, silent, theirs, club)
            return True
        for each in sent:
            _file(t, each, silent, with_rivals=bool(result) and each in theirs, club=club)
        if len(t.run.events) > before:
            return True
    return False


def _is_replaced(ids: Sequence[str], sent: Sequence[Piece]) -> bool:
    """Whether every side has still spoken, though one of those results has gone."""
    return len(sent) > len(ids) and not {*ids} <= {each.id for each in sent}


def _file(
    t: Table[Any], sent: Piece, silent: list[str], *, with_rivals: bool, club: AnyClub
) -> None:
    if with_rivals and not sent[WITH_RIVALS]:
        outcome = {
            key: value for key, value in _read(t, sent, club).items() if key in OUTCOME_FIELDS
        }
        t.set(sent, OUTCOME, outcome)
        whom = listed([t.name(seat) for seat in silent]) or "dice that are owed"
        t.set(sent, WITH_RIVALS, True, f"waits for {whom}")
    elif sent[WITH_RIVALS] and not with_rivals:
        t.set(sent, WITH_RIVALS, None, "goes to the umpire")


def _read(board: Board[Any], sent: Piece, club: AnyClub) -> Json:
    """With its winners spelt out, so that two ways of saying the same do not disagree."""
    report = read(club.report, sent.marks[RESULT], board.scenario.unit, stored=True)
    winners = sorted(named_winners(board, club.battles, board.piece(sent.holder), report))
    report = replace(report, winner=winners[0] if winners else NOBODY, winners=winners[1:])
    return write(report, board.scenario.unit)


def _joined(board: Board[Any], battle: Piece, sent: list[Piece], club: AnyClub) -> Json | None:
    words = {each.side: _read(board, each, club) for each in sent}
    return agreed(
        board, battle.id, words, is_secret=declared_screen(board.scenario).hides(club.report)
    )


def agreed(
    board: Board[Any], battle: str, words: Mapping[str, Json], *, is_secret: bool
) -> Json | None:
    """One result from every side's, or None if they disagree. Each must name its winner."""
    result: Json = {"type": "report", "battle": battle}
    said: Claims = {}
    for side, own in words.items():
        for topic, claim in ({Topic("winners"): own.get("winners")} | claims_of(own)).items():
            # Nobody has seen what a secret result says of another's side, so that is not agreed.
            is_anothers = topic.field not in OUTCOME_FIELDS and owner_of(board, topic) != side
            if is_secret and topic.ids and is_anothers:
                continue
            if topic not in said and topic in claims_of(own):
                result = with_claim(result, topic, own)
            if said.setdefault(topic, claim) != claim and topic not in _REMARKS:
                return None
    return result


def _take(
    t: Table[Any], battle: Piece, result: Json, silent: list[str], sent: list[Piece], club: AnyClub
) -> None:
    """A step may not refuse, so a result that breaks a rule is left to the umpire."""
    report = read(club.report, result, t.scenario.unit, stored=True)
    if declared_screen(t.scenario).hides(club.report):
        # Or else a preview would tell one side whether a guess about the other's force holds.
        t.consult_secret()
    try:
        if why := club.why_for_the_umpire(t, report):
            t.refuse(why)
        _try_out(t, battle, report, club, Preview())
    except Refused as refusal:
        with club.privately(t):
            t.set(sent[-1], OBJECTION, refusal.message, f"cannot be taken. {refusal.message}")
        t.set(sent[-1], UNSOUND, [each.id for each in sent[:-1]] or None)
        return
    _enter(t, battle, report, club)
    t.set(t.now(battle), UNTOLD, silent or None)


def _try_out(
    t: Table[Any], battle: Piece, report: ClubReport, club: AnyClub, chance: Preview
) -> None:
    """What a player sends in may break a rule and still be what happened. Only nonsense fails."""
    run = Run(t.state.copy(), chance, overruled=isinstance(chance, Trial))
    with suppress(Pause):
        _enter(Table(t.scenario, run), battle, report, club)


def _enter(t: Table[Any], battle: Piece, report: ClubReport, club: AnyClub) -> None:
    for submission in t.pieces(SUBMISSION, holder=battle.id):
        t.remove(submission)
    take_result(t, report, club)


def take_result(t: Table[Any], report: ClubReport, club: AnyClub) -> None:
    """Every result comes through here, whoever gave it."""
    battle = battle_of(t, report)
    club.enter(t, report)
    arranging.put_away_papers(t, battle)
    owning.settle_stakes(t, t.now(battle), club)
    owning.take_captives(t, t.now(battle), report.fates, club)


def _awaiting(t: Table[Any], id: str | None, club: AnyClub) -> tuple[Piece, Piece]:
    found = {battle.id: (battle, sent) for battle, sent in to_confirm(t, t.seat, club)}
    if id is None and len(found) == 1:
        return next(iter(found.values()))
    if (battle := arranging.named_battle(t, id, club)).id not in found:
        t.refuse(f"no result of {mid_sentence(battle.name)} waits for {t.name(t.seat)}.")
    return found[battle.id]


@rule("club.results")
def confirm(t: Table[Any], order: i.Confirm, club: AnyClub) -> None:
    battle, sent = _awaiting(t, order.battle, club)
    send_in(t, club.report(battle=battle.id), sent[OUTCOME])


@rule("club.results")
def dispute(t: Table[Any], order: i.Dispute, club: AnyClub) -> None:
    _, sent = _awaiting(t, order.battle, club)
    objection = f'{capital(t.name(t.seat))} says "{order.reason}"'
    t.set(sent, OBJECTION, objection, f"is disputed by {t.name(t.seat)}: {order.reason}")


def send_in(t: Table[Any], report: ClubReport, more: Json | None = None) -> None:
    submit(t, report, write(report, t.scenario.unit) | (more or {}))


@rule("club.results")
def played(
    t: Table[Any],
    sides: list[str],
    kind: str | None,
    report: Any,
    club: AnyClub,
    order: Input | None = None,
) -> None:
    """A battle and its result at once. If those sides have one that is unplayed, it is that one.

    Otherwise the campaign may object to a player's `order`.
    """
    if t.seat != UMPIRE:
        t.require(club.options(t).challenges, "the umpire arranges this campaign's battles.")
        sides = sides if t.seat in sides else [t.seat, *sides]
    if len(sides) < 2:
        t.refuse("name both sides. A round with no opponent is a bye.")
    own = arranging.own_battles(t, sides[0], club)
    alike = (b for b in own if {*club.battles.seats(t, b)} == {*sides} and kind in (None, b.kind))
    if (battle := next((b for b in alike if not is_played_here(b)), None)) is None:
        if order and t.seat != UMPIRE:
            barring.require_allowed(t, order, club)
        battle = arranging.open_on_terms(t, sides, i.Terms(kind=kind), club)
    winners = named_winners(t, club.battles, battle, report, by_points=True)
    winner, *others = winners or [NOBODY]
    report = replace(report, battle=battle.id, winner=winner, winners=others)
    if t.seat == UMPIRE:
        take_result(t, report, club)
    else:
        _try_out(t, battle, report, club, Trial(t.seat))
        send_in(t, report)
