"""The rounds of the campaign, and the lanes in which warbands and battles go at their own pace."""

from battles.engine import (
    GAME,
    UMPIRE,
    Choice,
    Limit,
    Offer,
    Piece,
    among,
    awaited,
    menu,
    offer,
    rule,
)
from campaign.kit.club.arranging import check_sides, put_off
from campaign.kit.club.inputs import CloseRound
from campaign.kit.marks import FRIENDLY, POSTPONED, REPORTED
from campaign.kit.seats import playing, status_of
from campaign.rules.warband.aftermath import carry_out, things_due
from campaign.rules.warband.band import WarbandBoard, WarbandTable, open_sheets, privately
from campaign.rules.warband.battles import (
    BATTLES,
    is_choosing,
    must_not_be_held_up,
    take_the_field,
    to_be_fielded,
    why_held_up,
    yet_to_fight,
)
from campaign.rules.warband.camp import camp_menu
from campaign.rules.warband.club import CLUB, RULES
from campaign.rules.warband.inputs import EndRound, OpenBattle
from campaign.rules.warband.marks import BROKE_CAMP, PLAYED, SHEETS_OPEN
from campaign.rules.warband.recruiting import raise_warband
from campaign.rules.warband.results import result_menu
from campaign.rules.warband.scenario import Sheet
from campaign.rules.warband.standings import end_campaign


@rule("warband.rounds")
def set_up(t: WarbandTable) -> None:
    for warband in t.scenario.warbands[: t.scenario.options.players]:
        t.add_seat(warband.seat, warband.name)
    t.set(t.game, SHEETS_OPEN, t.scenario.options.open_sheets or None)
    for warband in t.scenario.warbands[: t.scenario.options.players]:
        sheet = t.scenario.private.get(warband.seat, Sheet())
        raise_warband(t, warband.seat, sheet)
        if sheet.gold is None and (warband.won or warband.drawn or warband.lost):
            with privately(t, warband.seat):
                t.note(
                    f"{warband.name} has fought, but its sheet has no gold, so it is raised anew"
                )
    t.begin("campaign", round=t.scenario.first_round)


def lanes(board: WarbandBoard) -> list[str]:
    """Only a warband or a battle with something to do has a lane, so most inputs need no step."""
    seats = [seat for seat in board.seats if status_of(board, seat) != "retired"]
    warbands = dict.fromkeys(due.seat for due in things_due(board, seats))
    return [*warbands, *(battle.id for battle in to_be_fielded(board))]


@rule("warband.rounds")
def advance(t: WarbandTable) -> None:
    if t.lane in t.seats and (due := next(things_due(t, [t.lane]), None)):
        carry_out(t, due)
    elif t.lane != GAME:
        take_the_field(t, t.piece(t.lane))
    elif t.scenario.options.open_sheets and not t.game[SHEETS_OPEN]:
        open_sheets(t)
    elif deserted := [b for b in awaited(t) if BATTLES.is_on_hold(t, b) and not b[POSTPONED]]:
        put_off(t, deserted[0])
    elif not RULES.step(t):
        _run_the_round(t)


def _battles_owed(board: WarbandBoard) -> list[Piece]:
    return [battle for battle in BATTLES.under_way(board) if not battle[FRIENDLY]]


def _dice_owed(board: WarbandBoard) -> list[str]:
    """The paused lanes that the round waits for."""
    awaited_lanes = {*playing(board), *(battle.id for battle in _battles_owed(board))}
    return [lane for lane in board.paused_lanes if lane in awaited_lanes]


def _is_last(board: WarbandBoard) -> bool:
    return board.round >= board.scenario.options.rounds


def _can_end_by_itself(board: WarbandBoard) -> bool:
    """Only the umpire ends a round in which nothing was settled, or a campaign with games left."""
    was_played = any(battle[REPORTED] for battle in BATTLES.counted(board))
    return was_played and not (_is_last(board) and awaited(board))


def _run_the_round(t: WarbandTable) -> None:
    """Every other lane is at rest by now, so one that still has work is waiting for dice."""
    can_pair, is_waiting = len(yet_to_fight(t)) > 1, bool(_battles_owed(t) or _dice_owed(t))
    if not (can_pair or is_waiting) and _can_end_by_itself(t):
        next_round(t)
        return
    out_of_camp = {*BATTLES.engaged(t), *t.game[BROKE_CAMP], *t.paused_lanes}
    for seat in playing(t):
        if seat not in out_of_camp:
            t.ask(seat, "Trade and recruit, then break camp.", camp_menu)
    if can_pair or not is_waiting:
        t.ask(UMPIRE, "Open a battle, or end the round.", pairing_menu)
    for battle in BATTLES.under_way(t):
        if battle.id not in t.paused_lanes:
            with t.citing("warband.report"):
                t.ask(UMPIRE, BATTLES.request(t, battle), result_menu, about=battle.id)


@menu(OpenBattle, EndRound)
def pairing_menu(board: WarbandBoard, seat: str) -> list[Offer]:
    engaged = BATTLES.engaged(board)
    seats = [seat for seat in yet_to_fight(board) if seat not in engaged]
    free = [Choice(seat, board.name(seat), _readiness(board, seat)) for seat in seats]
    how = {"engine": "Here, on the map", "table": "At a table"}
    pairing = offer(
        OpenBattle,
        barred="" if len(free) > 1 else "There are not two warbands free to fight.",
        sides=Limit(choices=free, least=2, most=max(2, min(CLUB.most_sides, len(free)))),
        played=among(how, default=board.scenario.options.battles),
    )
    barred = "A battle has no result yet." if _battles_owed(board) else ""
    return [pairing, offer(EndRound, barred=barred or why_held_up(board, _dice_owed(board)))]


@rule("warband.rounds")
def open_battle(t: WarbandTable, order: OpenBattle) -> None:
    for seat in order.sides:
        t.must_be_known("warband", seat, t.seats)
    check_sides(t, order.sides, CLUB)
    battle = BATTLES.open(t, BATTLES.new(t, order.sides, marks=PLAYED.of(order.played)))
    # Revision 1 rolled for old wounds within this input, so a stored game may bring it their dice.
    if t.run.answer or t.run.earlier:
        take_the_field(t, battle)


@menu(CloseRound)
def closing_menu(board: WarbandBoard, seat: str) -> list[Offer]:
    return [offer(CloseRound, "Move on without waiting")]


def _readiness(board: WarbandBoard, seat: str) -> str:
    if seat in board.paused_lanes:
        return "has a choice to make" if is_choosing(board, seat) else "has dice to roll"
    return "ready" if seat in board.game[BROKE_CAMP] else "still in camp"


@rule("warband.rounds")
def end_round(t: WarbandTable, order: EndRound) -> None:
    must_not_be_held_up(t, _dice_owed(t))
    t.require(not _battles_owed(t), "a battle has no result yet.")
    next_round(t)


@rule("warband.rounds")
def close_round(t: WarbandTable, order: CloseRound) -> None:
    if order.last or _is_last(t):
        # An aftermath changes a rating, which may settle who takes the campaign.
        why = why_held_up(t, (lane for lane in _dice_owed(t) if lane in t.seats))
        t.require(not why, why)
        end_campaign(t)
        return
    for battle in _battles_owed(t):
        put_off(t, battle)
    next_round(t)


def next_round(t: WarbandTable) -> None:
    if _is_last(t):
        end_campaign(t)
    else:
        t.set(t.game, BROKE_CAMP, None)
        t.begin("campaign", round=t.round + 1)
