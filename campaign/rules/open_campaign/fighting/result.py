"""A battle's result: the form for it, and all that follows from it without a die."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import json
from msgspec.structs import asdict, replace

from battles.engine import (
    BATTLE,
    UMPIRE,
    Choice,
    Limit,
    Offer,
    Piece,
    among,
    awaited,
    between,
    capital,
    menu,
    offer,
    plural,
    rows,
    rule,
    suggestion,
)
from battles.engine.kit.claims import Topic, owner_of
from battles.engine.kit.musters import battle_of
from battles.engine.log.screen import is_among
from battles.engine.play.agenda import in_lane
from battles.engine.play.chance import Trial
from battles.engine.schema.wording import mid_sentence
from campaign.kit import figures
from campaign.kit.battles import is_played_here, must_count, require_present
from campaign.kit.club.marks import BOOKED, UNTOLD
from campaign.kit.club.offers import only, own_side
from campaign.kit.doubts import require_afresh
from campaign.kit.effects.places import is_plain, places_in
from campaign.kit.forces import own_member, up_to_all
from campaign.kit.formulas.names import name_of
from campaign.kit.marks import FOUGHT, FRIENDLY, LOST, REPORTED, SEATS, TALLIES
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.fighting import aftermath, fates, fielding, games
from campaign.rules.open_campaign.file.scenario import (
    ENEMY,
    WINS,
    CampaignBoard,
    CampaignTable,
    Tally,
)
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.inputs import MySide, Play, Report
from campaign.rules.open_campaign.marks import AGENDA, CountTally, Suffer
from campaign.rules.open_campaign.rounds import statuses, stores
from campaign.rules.open_campaign.rounds.stores import STORES
from campaign.rules.open_campaign.sides import BATTLES


def _earnable(board: CampaignBoard) -> dict[str, str]:
    return {
        id: column.name for id, column in board.scenario.shown_fields.items() if column.aftermath
    }


def result_offers(board: CampaignBoard) -> list[Offer]:
    return [_result_offer(board, battle) for battle in fielding.fightable(board)]


def own_result_offers(board: CampaignBoard, seat: str) -> list[Offer] | None:
    if board.scenario.options.results == "umpire":
        return None
    own = (battle for battle in awaited(board) if seat in BATTLES.seats(board, battle))
    fought = (b for b in own if fielding.can_be_fought(board, b) and not is_played_here(b))
    return [own_side(board, seat, _result_offer(board, battle)) for battle in fought]


def _result_offer(board: CampaignBoard, battle: Piece) -> Offer:
    counts = not battle[FRIENDLY]
    seats = BATTLES.seats(board, battle) if counts else []
    there = fielding.present(board, battle) if counts else []
    fields = side_fields(board, seats, there, fielding.tallies_at(board, battle))
    return BATTLES.form(board, battle, Report, without=among(there), **fields)


def side_fields(
    board: CampaignBoard,
    seats: Sequence[str],
    there: Sequence[Piece],
    asked: Mapping[str, Tally] | None = None,
) -> dict[str, Limit]:
    """The parts of a result's form that tell what became of some seats' forces."""
    counted = (p for p in there if p.group == "unit" or fates.are_noted(board))
    units = [up_to_all(p, plural(figures(p), "figure")) for p in counted]
    names = {seat: capital(board.name(seat)) for seat in seats}
    tallies = [
        Choice(f"{seat}-{id}", f"{each.name}: {name}", "", {"value": between(0, each.limit)})
        for seat, name in names.items()
        for id, each in (asked or {}).items()
    ]
    loot = {
        key: f"{board.scenario.resources[id].name}: {names[seat]}"
        for key, (seat, id) in _loot(board, seats).items()
    }
    fields = _earnable(board) if there else {}
    return {
        "losses": among(units),
        "fates": fates.form(board, there),
        "tallies": among(tallies),
        "earned": rows(piece=among(there), field=among(fields)) if fields else among(()),
        "loot": among(loot),
    }


def _loot(board: CampaignBoard, seats: Sequence[str]) -> dict[str, tuple[str, str]]:
    """Where players keep their own books, a result may give any of a side's resources."""
    file = board.scenario
    seen = [id for id in file.shown_resources if id in file.players_goods]
    resources = () if file.options.books == "closed" else seen
    return {f"{seat}-{id}": (seat, id) for seat in seats for id in resources}


def untold(board: CampaignBoard, seat: str) -> list[Piece]:
    """The battles whose results were taken on a rival's word, without this seat's side."""
    return [battle for battle in board.pieces(BATTLE) if seat in battle[UNTOLD]]


def unbooked(board: CampaignBoard, seat: str) -> list[Piece]:
    """A seat's latest battle, if a table reported it and the seat has yet to add what it earned."""
    if board.scenario.options.books == "closed":
        return []
    fought = [b for b in board.pieces(BATTLE) if b[REPORTED] and seat in b[SEATS]]
    return [
        battle
        for battle in fought[-1:]
        if is_played_here(battle) and not battle[FRIENDLY] and seat not in battle[BOOKED]
        if _loot(board, [seat]) or (_earnable(board) and board.scenario.options.books == "open")
    ]


@menu(MySide)
def own_side_offers(board: CampaignBoard, seat: str, about: str) -> Iterator[Offer]:
    battle = board.piece(about)
    there = [piece for piece in fielding.present(board, battle) if piece.side == seat]
    fields = side_fields(board, [seat], there, fielding.tallies_at(board, battle))
    if seat not in battle[UNTOLD]:
        fields |= dict.fromkeys(("losses", "fates", "tallies"), among(()))
        if board.scenario.options.books != "open":
            fields["earned"] = side_fields(board, [seat], [])["earned"]
    yield offer(MySide, "Add your side", barred="", battle=only(battle), **fields)


@menu(Play)
def table_offers(board: CampaignBoard, seat: str, about: str) -> Iterator[Offer]:
    battle = board.piece(about)
    there = [piece for piece in fielding.present(board, battle) if board.sees(seat, piece.id)]
    elsewhere = {"scenario": games.scenario_form(), "kinds": among(there)}
    if battle.kind:
        elsewhere = dict.fromkeys(("scenario", "kinds"), among(()))
    yield offer(
        Play,
        "Play it here",
        barred=fielding.why_not_played_here(board, battle, asker=seat),
        battle=only(battle),
        without=among(piece for piece in there if seat in (UMPIRE, piece.side)),
        **elsewhere,
    )


@menu(Report)
def battle_offers(board: CampaignBoard, seat: str, about: str) -> Iterator[Offer]:
    battle = board.piece(about)
    yield _result_offer(board, battle)
    if not is_played_here(battle):
        yield from table_offers(board, seat, about)


@rule("campaign.battles")
def ask_for_result(t: CampaignTable, battle: Piece) -> None:
    t.ask(UMPIRE, BATTLES.request(t, battle), battle_offers, about=battle.id)


@rule("campaign.result")
def enter_result(t: CampaignTable, report: Report) -> None:
    is_ready = fielding.can_be_fought(t, battle_of(t, report))
    battle, report = BATTLES.take(t, report)
    problem = f"{battle.name} waits for an earlier battle's result, or for dice that are owed."
    t.require(is_ready, problem, "campaign.battles")
    if is_played_here(battle):
        report = _what_was_asked(t, battle, report)
    absent = fielding.left_behind(t, battle, report.without)
    there = [piece for piece in fielding.present(t, battle) if piece not in absent]
    report, suffered = fates.apart(t, report)
    battle = _record_outcome(t, battle, report)
    if battle[FRIENDLY]:
        t.note("It was a friendly, so nothing is lost or gained.")
    else:
        counted = _take_sides(t, battle, there, report)
        statuses.count_off_a_battle(t, BATTLES.seats(t, battle), there)
        _suffer(t, battle, there, suffered)
        aftermath.plan(t, battle, [piece.id for piece in there], report, counted)


@rule("campaign.result")
def enter_own_side(t: CampaignTable, order: MySide) -> Piece:
    waiting = [*unbooked(t, t.seat), *untold(t, t.seat)]
    if not (found := [battle for battle in waiting if order.battle in (None, battle.id)]):
        t.refuse(f"no result is waiting for the side of {t.name(t.seat)}.")
    battle, report = found[-1], Report(**asdict(order))
    for id in (*report.losses, *report.fates, *(each.piece for each in report.earned)):
        own_member(t, id)
    for key in (*report.tallies, *report.loot):
        if owner_of(t, Topic("", (key,))) != t.seat:
            t.refuse(f"{key!r} is not your own. Yours start with {t.seat}-.")
    there = [piece for piece in fielding.present(t, battle) if piece.side == t.seat]
    if t.seat not in battle[UNTOLD]:
        _add_to_a_tables_result(t, battle, there, report)
        return battle
    t.set(battle, UNTOLD, [seat for seat in battle[UNTOLD] if seat != t.seat] or None)
    report, suffered = fates.apart(t, report)
    counted = _take_sides(t, battle, there, report)
    _suffer(t, battle, there, suffered)
    # Noted losses mean nothing without the effects that read them, so those have waited.
    spoils = [t.seat] if fates.are_noted(t) else []
    aftermath.plan(t, battle, [piece.id for piece in there], report, counted, spoils=spoils)
    return battle


def _add_to_a_tables_result(
    t: CampaignTable, battle: Piece, there: list[Piece], report: Report
) -> None:
    if report.losses or report.fates or report.tallies:
        name = mid_sentence(battle.name)
        t.refuse(f"the table has told the rest of {name}. Add only earnings and loot.")
    if report.earned and t.scenario.options.books != "open":
        t.refuse("the umpire approves the books, so send earnings as a change to a warrior.")
    t.set(battle, BOOKED, [*battle[BOOKED], t.seat])
    _take_earnings(t, battle, there, report)
    _take_loot(t, battle, report)


def _suffer(t: CampaignTable, battle: Piece, there: list[Piece], given: Mapping[str, str]) -> None:
    """A status's length may be rolled for, so each is a step."""
    for id, status in given.items():
        # A unit that the same result has wiped out is past caring.
        if t.find(id) or id not in [piece.id for piece in there]:
            piece = _who_fought(t, battle, there, id)
            in_lane(AGENDA, piece.side).add(t, t.game, Suffer(id, status, battle.name))


def _take_sides(
    t: CampaignTable, battle: Piece, there: list[Piece], report: Report
) -> list[CountTally]:
    counted = _tallies(t, battle, report)
    for id, lost in report.losses.items():
        unit = _who_fought(t, battle, there, id)
        if unit.group == "leader" and not fates.are_noted(t):
            t.refuse(f"{unit.name} is a leader, so give a fate, as in fates={id}:dead.")
        FORCES.require_can_lose(t, unit, lost)
    if _keeps_what_is_told(t):
        _keep_what_was_told(t, battle, there, report, counted)
    _take_earnings(t, battle, there, report)
    for id, lost in report.losses.items():
        fates.take_losses(t, t.piece(id), lost, battle)
    for id, fate in report.fates.items():
        leader = _who_fought(t, battle, there, t.piece(id, "leader").id)
        fates.take_fate(t, leader, fate, battle)
    _take_loot(t, battle, report)
    return counted


def _take_loot(t: CampaignTable, battle: Piece, report: Report) -> None:
    known = _loot(t, BATTLES.seats(t, battle))
    for key, n in report.loot.items():
        t.must_be_known("loot", key, known)
        # A refusal would tell a player how much his rival has.
        sender = t.run.chance.sender if isinstance(t.run.chance, Trial) else UMPIRE
        if is_among(sender, stores.seen_by(t, *known[key])):
            STORES.must_hold(t, *known[key], -n)
        STORES.book(t, *known[key], n, battle.name)


def _keeps_what_is_told(board: CampaignBoard) -> bool:
    """Only if a formula might read it, so that any other file's games keep the same facts."""
    file = board.scenario
    if file.statuses or not all(is_plain(effect) for _, effect in places_in(file).every.values()):
        return True
    names = "|".join(("fought", "casualties", "lost", *map(name_of, file.aftermath)))
    return bool(re.search(rf"[\w\])]\.({names})\b", json.encode(file).decode()))


def _keep_what_was_told(
    t: CampaignTable, battle: Piece, there: list[Piece], report: Report, counted: list[CountTally]
) -> None:
    """Formulas read these. A seat that adds its own side later adds to them."""
    battle = t.now(battle)
    fallen = {id: 1 for id, fate in report.fates.items() if fate not in ("survived", "escaped")}
    lost = {id: n for id, n in report.losses.items() if n} | fallen
    tallies = dict(battle[TALLIES])
    for each in counted:
        tallies[each.seat] = {**tallies.get(each.seat, {}), each.tally: each.number}
    fought = dict.fromkeys([*battle[FOUGHT], *(piece.id for piece in there)])
    t.set(battle, FOUGHT, list(fought) or None)
    t.set(battle, LOST, battle[LOST] | lost or None)
    t.set(battle, TALLIES, tallies or None)


def _what_was_asked(t: CampaignTable, battle: Piece, report: Report) -> Report:
    """A table tells all that its own rules know. The campaign takes what it asked for."""
    seats, there = BATTLES.seats(t, battle), {p.id: p for p in fielding.present(t, battle)}
    for id in (*report.losses, *report.fates):
        if id not in there and not id.startswith(f"{ENEMY}-"):
            t.note(f"The result tells of {t.name(id)}, who is not on the roster for this battle.")
    tallies = {}
    for id, tally in fielding.tallies_at(t, battle).items():
        for seat in seats:
            # A game that counts for nobody in particular counts for whoever brought the battle.
            shared = report.tallies.get(id, 0) if seat == (battle.side or seats[0]) else 0
            counted = report.tallies.get(f"{seat}-{id}", shared)
            tallies[f"{seat}-{id}"] = min(counted, tally.limit)
            if counted > tally.limit:
                t.note(f"{tally.name} is {tally.limit} at most, and the table's {counted} is cut.")
    return replace(
        report,
        losses={
            id: min(lost, figures(there[id])) for id, lost in report.losses.items() if id in there
        },
        fates={id: fate for id, fate in report.fates.items() if id in there},
        tallies=tallies,
        earned=[
            each
            for each in report.earned
            if each.piece in there and each.field in _earnable(t)
            if each.field in forces.columns(t, there[each.piece])
        ],
    )


def _record_outcome(t: CampaignTable, battle: Piece, report: Report) -> Piece:
    battle = BATTLES.record(t, battle, report)
    count_wins(t, battle)
    for side, points in report.points.items():
        if points and side in t.seats and not battle[FRIENDLY]:
            t.score(side, points, battle.name)
    return battle


def count_wins(t: CampaignTable, battle: Piece) -> None:
    for winner in () if battle[FRIENDLY] else BATTLES.winners(t, battle):
        if winner in t.state.seats:
            t.count(winner, WINS, 1, battle.name)


def _who_fought(t: CampaignTable, battle: Piece, there: list[Piece], id: str) -> Piece:
    if (piece := t.piece(id)).group not in ("unit", "leader"):
        t.refuse(f"{piece.name} is neither a unit nor a leader.")
    if piece.id not in [each.id for each in there] and (why := forces.why_sitting_out(t, piece)):
        t.require(False, f"{piece.name} was not at {mid_sentence(battle.name)}. {why}")
    else:
        require_present(t, battle, piece, there)
    return piece


@rule("campaign.aftermath")
def _tallies(t: CampaignTable, battle: Piece, report: Report) -> list[CountTally]:
    """A seat that fought alone need not be named."""
    seats, asked = BATTLES.seats(t, battle), fielding.tallies_at(t, battle)
    known = {f"{seat}-{id}": (seat, id) for seat in seats for id in asked}
    known |= {id: (seats[0], id) for id in asked if len(seats) == 1}
    must_count(t, battle, report, known)
    counted: dict[tuple[str, str], int] = {}
    for name, n in report.tallies.items():
        tally = asked[known[name][1]]
        t.require(n <= tally.limit, f"{tally.name} is {tally.limit} at most, not {n}.")
        require_afresh(t, counted.get(known[name], n) == n, f"{tally.name} is given twice.")
        counted[known[name]] = n
    return [CountTally(seat, id, n) for (seat, id), n in counted.items() if n]


@rule("campaign.fields")
def _take_earnings(t: CampaignTable, battle: Piece, there: list[Piece], report: Report) -> None:
    for earned in report.earned:
        piece = _who_fought(t, battle, there, earned.piece)
        fields = [id for id in _earnable(t) if id in forces.columns(t, piece)]
        if earned.field not in fields:
            hint = suggestion(earned.field, fields)
            t.refuse(f"{piece.name} cannot earn {earned.field!r} in a battle.{hint}")
        forces.add_to_field(t, piece, earned.field, earned.amount, battle.name)
