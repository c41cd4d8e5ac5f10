"""A battle's result: the form, and taking it in."""

from collections.abc import Container
from typing import Any, get_args

from msgspec.structs import replace

from battles.engine import (
    Choice,
    Fate,
    Limit,
    Offer,
    Piece,
    among,
    awaited,
    between,
    menu,
    rule,
    suggestion,
)
from battles.engine.kit.musters import SUBMISSION, battle_of
from battles.engine.schema.decoding import read
from battles.engine.schema.types import NOBODY
from battles.engine.story.results import RESULT
from campaign.kit import figures
from campaign.kit.battles import is_played_here, must_be_sides
from campaign.kit.club.offers import own_side
from campaign.kit.doubts import require_afresh
from campaign.kit.marks import FRIENDLY
from campaign.rules.warband.aftermath import STEPS
from campaign.rules.warband.band import (
    FORCES,
    LEDGER,
    WarbandBoard,
    WarbandTable,
    has_trait,
    is_hero,
    is_known,
    learns,
    privately,
    warriors,
)
from campaign.rules.warband.battles import BATTLES, fielded, must_not_be_held_up
from campaign.rules.warband.injuries import suffer
from campaign.rules.warband.inputs import Report
from campaign.rules.warband.marks import FALLEN, LEADS, OASIS, SHOWING, TO_DO, Showing
from campaign.rules.warband.tables import Outcome
from campaign.rules.warband.water import room

_MOST_MIRAGES = 12
_FATES = {
    "dead": Outcome(upto=1, name="dead", fate="dead"),
    "captured": Outcome(upto=1, name="captured", fate="captured"),
}


def _went(board: WarbandBoard, battle: Piece) -> list[Piece]:
    went = {seat: fielded(board, battle, seat) for seat in BATTLES.seats(board, battle)}
    return [w for seat, ids in went.items() for w in warriors(board, seat) if w.id in ids]


def result_offers(board: WarbandBoard) -> list[Offer]:
    """A player's form lists only the warriors that his view holds, which are his own."""
    return [
        report_offer(board, battle)
        for battle in awaited(board)
        if not (is_played_here(battle) or battle.id in board.paused_lanes)
        and any(is_known(board, seat) for seat in BATTLES.seats(board, battle))
    ]


def own_result_offers(board: WarbandBoard, seat: str) -> list[Offer] | None:
    if board.scenario.options.results == "umpire":
        return None
    return [
        own_side(board, seat, report_offer(board, battle))
        for battle in awaited(board)
        if seat in BATTLES.seats(board, battle)
        and not (is_played_here(battle) or battle.id in board.paused_lanes)
    ]


@menu(Report)
def result_menu(board: WarbandBoard, seat: str, about: str) -> list[Offer]:
    return [report_offer(board, board.piece(about))]


def report_offer(board: WarbandBoard, battle: Piece) -> Offer:
    seats = {seat: board.name(seat) for seat in BATTLES.seats(board, battle)}
    went, earners = ([], {}) if battle[FRIENDLY] else (_went(board, battle), seats)
    lines = [
        Choice(w.id, w.name, board.name(w.side), {"value": between(0, figures(w))}) for w in went
    ]
    heroes = [Choice(w.id, w.name, board.name(w.side)) for w in went if is_hero(w)]
    learners = [Choice(w.id, w.name, board.name(w.side)) for w in went if learns(w)]
    fates = among({fate: fate for fate in get_args(Fate)} | {"unknown": "roll for it"})
    water = [
        Choice(seat, name, fields={"value": between(0, room(board, seat))})
        for seat, name in earners.items()
        if is_known(board, seat)
    ]
    return BATTLES.form(
        board,
        battle,
        Report,
        played_on=Limit(),
        winner=among(seats),
        winners=among({}),
        holds=among({}),
        points=among({}),
        tallies=among({}),
        losses=among(lines, value=between(0, max(map(figures, went), default=0))),
        fates=among(heroes, value=fates),
        kills=among(heroes, value=between(0, sum(map(figures, went)))),
        mirages=among(learners, value=between(0, _MOST_MIRAGES)),
        valuables=among(earners, value=between(0, _MOST_MIRAGES)),
        water=among(water, value=between(0, max((room(board, s) for s in seats), default=0))),
        oasis=Limit(default=False),
        note=Limit(),
    )


@rule("warband.report")
def enter_result(t: WarbandTable, report: Report) -> None:
    battle = battle_of(t, report)
    seats = BATTLES.seats(t, battle)
    must_not_be_held_up(t, [battle.id, *seats])
    winner = None if report.winner == NOBODY else report.winner
    must_be_sides(t, BATTLES, battle, (winner, report.holds, *report.valuables, *report.water))
    if report.winners:
        t.refuse("a battle in this campaign has one winner at most.")
    if any(report.points.values()) or any(report.tallies.values()):
        t.refuse("this campaign counts no points or tallies. Give the winner and the valuables.")
    if battle[FRIENDLY]:
        _enter_friendly(t, battle, report)
        return
    for sent in () if is_played_here(battle) else t.pieces(SUBMISSION, holder=battle.id):
        report = _with_own_part(t, battle, report, sent)
    _check_warriors(t, battle, report)
    if not is_played_here(battle):
        _check_counts(t, battle, report)
    battle, report = BATTLES.take(t, report)
    BATTLES.record(t, battle, replace(report, points={}), OASIS.of(report.oasis))
    for seat in seats:
        with privately(t, seat):
            _take_in(t, battle, seat, report)
    t.set(battle, TO_DO, [step(seat) for step in STEPS for seat in seats])


def _enter_friendly(t: WarbandTable, battle: Piece, report: Report) -> None:
    """A battle that the engine played reports its casualties all the same, and they are let go."""
    if not is_played_here(battle) and (_named(report) or report.valuables or report.water):
        t.refuse(f"{battle.name} is a friendly, with no losses or gains. Give only the winner.")
    battle, report = BATTLES.take(t, report)
    BATTLES.record(t, battle, replace(report, points={}))


def _with_own_part(t: WarbandTable, battle: Piece, report: Report, sent: Piece) -> Report:
    """Nobody can name another's warriors, so a side that a result leaves out speaks for itself."""
    seat, theirs = sent.side, read(Report, sent.marks[RESULT], t.scenario.unit, stored=True)
    own = fielded(t, battle, seat)
    if seat not in BATTLES.seats(t, battle) or any(id in own for id in _named(report)):
        return report

    def part(field: str, keys: Container[str]) -> dict[str, Any]:
        given = {key: value for key, value in getattr(theirs, field).items() if key in keys}
        return {**given, **getattr(report, field)}

    merged = replace(
        report,
        **{field: part(field, own) for field in ("losses", "fates", "kills", "mirages")},
        **{field: part(field, [seat]) for field in ("valuables", "water")},
    )
    if merged != report:
        with privately(t, seat):
            t.note(f"The part of {t.name(seat)} is taken from the result that it sent in")
    return merged


def _named(report: Report) -> list[str]:
    return list({**report.losses, **report.fates, **report.kills, **report.mirages})


def _check_warriors(t: WarbandTable, battle: Piece, report: Report) -> None:
    """Nothing here refuses outright, as a player who sends a result in would learn from it."""
    went = {warrior.id: warrior for warrior in _went(t, battle)}
    listed = [id for seat in BATTLES.seats(t, battle) for id in fielded(t, battle, seat)]
    for id in _named(report):
        if id not in listed:
            t.require(False, f"{id!r} did not go to {battle.name}.{suggestion(id, went)}")
        if warrior := went.get(id):
            FORCES.require_can_lose(t, warrior, report.losses.get(id, 0))
            deeds = report.kills.get(id) or id in report.fates
            why = f"{warrior.name} is not a hero, and so has no kills or fate."
            t.require(is_hero(warrior) or not deeds, why, "sandstorm.experience")
            why = f"{warrior.name} earns no experience, and so cannot test a mirage."
            require_afresh(
                t, learns(warrior) or not report.mirages.get(id), why, "sandstorm.mirage"
            )


def _check_counts(t: WarbandTable, battle: Piece, report: Report) -> None:
    """A typed result is held to what its form allows."""
    went = _went(t, battle)
    for seat in BATTLES.seats(t, battle):
        kills = sum(report.kills.get(w.id, 0) for w in went if w.side == seat)
        foes = sum(figures(w) for w in went if w.side != seat)
        problem = f"{t.name(seat)} has {kills} kills, which is more than it had enemies."
        require_afresh(t, kills <= foes, problem, "sandstorm.experience")
    for what, counts in (("mirages", report.mirages), ("valuables", report.valuables)):
        for id, n in counts.items():
            problem = f"{t.name(id)} can have {_MOST_MIRAGES} {what} at most, not {n}."
            require_afresh(t, n <= _MOST_MIRAGES, problem)


def _take_in(t: WarbandTable, battle: Piece, seat: str, report: Report) -> None:
    """Book what needs no dice, and write down what the later steps will need."""
    with t.citing("sandstorm.valuable"):
        LEDGER.book(t, seat, "shards", report.valuables.get(seat, 0), "valuables carried off")
    with t.citing("sandstorm.oasis"):
        drawn, most = report.water.get(seat, 0), room(t, seat)
        if drawn > most:
            t.note(f"{t.name(seat)} can carry only {most} of the {drawn} water that it drew")
        LEDGER.book(t, seat, "water", min(drawn, most), "drawn at the oasis")
    named = [*fielded(t, battle, seat), *_named(report)]
    deeds, explorers, thirst = {}, 0, 0
    for warrior in (w for w in warriors(t, seat) if w.id in named):
        id, hero = warrior.id, is_hero(warrior)
        fate = report.fates.get(id, "unknown") if hero else "unknown"
        fallen = 1 if fate in _FATES else min(report.losses.get(id, 0), figures(warrior))
        if fate in _FATES:
            suffer(t, warrior, _FATES[fate])
        elif fallen and fate == "unknown":
            t.set(warrior, FALLEN, fallen)
        led = seat == report.winner and warrior[LEADS]
        kills, mirages = report.kills.get(id, 0), report.mirages.get(id, 0)
        deeds[id] = (int(led), kills, mirages) if hero else (0, 0, min(1, mirages))
        explorers += hero and not fallen
        thirst += figures(warrior) * (2 if has_trait(warrior, "large") else 1) + fallen
    t.set(battle, SHOWING[seat], Showing(deeds, explorers, thirst))
