"""The campaign's sheets, and its warnings."""

from collections.abc import Iterator

from battles.engine import BATTLE, UMPIRE, Json, Piece, capital, spoken
from campaign.kit import FATE, battle_row, figures, piece_row
from campaign.kit.club.sheets import battle_columns
from campaign.kit.seats import playing
from campaign.kit.sheets import by_seat
from campaign.rules.open_campaign import forces, standings, stores
from campaign.rules.open_campaign.club import CLUB, RULES
from campaign.rules.open_campaign.fielding import BATTLES
from campaign.rules.open_campaign.marks import SIZE
from campaign.rules.open_campaign.scenario import CampaignBoard


def _row(board: CampaignBoard, piece: Piece, own: Json) -> Json:
    fields = forces.shown_columns(board, piece)
    marks = forces.other_marks(board, piece)
    notes = [
        f"{n:+} {fields[id].name} ({spoken(why)})"
        for id in fields
        for why, n in piece.modifiers(id).items()
    ]
    notes += [spoken(m) if v is True else f"{spoken(m)} {v}" for m, v in marks.items() if v]
    return {
        **piece_row(piece, type=forces.kind_of(board, piece).name),
        **own,
        **{id: forces.value_of(piece, id) for id in fields},
        "gear": forces.gear_of(board, piece),
        "notes": notes,
        "profile": forces.profile_of(piece),
    }


def roster(board: CampaignBoard) -> list[Json]:
    return [
        _row(board, unit, {"figures": figures(unit), "size": unit[SIZE]})
        for unit in by_seat(board, board.pieces("unit"))
    ]


def leaders(board: CampaignBoard) -> list[Json]:
    return [
        _row(board, each, {"fate": each[FATE]}) for each in by_seat(board, board.pieces("leader"))
    ]


def baggage(board: CampaignBoard) -> list[Json]:
    file = board.scenario
    upkeep = {seat: stores.upkeep(board, seat) for seat in board.seats}
    first = {id: file.goods[id] for id in file.options.headline if id in file.goods}
    return [
        {
            "id": id,
            "name": thing.name,
            "side": seat,
            "count": held,
            "limit": thing.limit,
            "upkeep": upkeep[seat].get(id) or None,
            "weight": thing.weight * held or None,
        }
        for seat in board.seats
        for id, thing in (first | file.shown_goods).items()
        if (held := board.balance(seat, id)) or id in file.resources
    ]


def battles(board: CampaignBoard) -> list[Json]:
    more = battle_columns(board, CLUB)
    ever = sorted(board.ever(BATTLE), key=lambda battle: (len(battle.id), battle.id))
    return [battle_row(b, sides=list(BATTLES.sides(board, b))) | more[b.id] for b in ever]


def shortages(board: CampaignBoard, seat: str) -> Iterator[str]:
    """What a seat will not be able to pay at the next upkeep."""
    if board.round >= board.scenario.options.turns:
        return
    who, upkeep = capital(board.name(seat)), stores.upkeep(board, seat)
    for id, resource in board.scenario.shown_resources.items():
        rolled = isinstance(resource.income, str)
        has = board.balance(seat, id) + (0 if rolled else int(resource.income))
        if (short := upkeep[id] - has) > 0:
            verb = "may" if rolled else "will"
            yield f"{who} {verb} be {short} short of {resource.name} next {board.state.round_name}."


def alerts(board: CampaignBoard, only: str | None = None) -> list[str]:
    found: list[str] = []
    is_last = board.round >= board.scenario.options.turns
    for seat in (seat for seat in playing(board) if only in (None, seat)):
        who = capital(board.name(seat))
        found += shortages(board, seat)
        if (room := stores.room(board, seat)) < 0:
            found.append(f"{who} is overloaded by {-room}.")
    leaders = board.pieces("leader", side=None if only == UMPIRE else only)
    lost = [each for each in leaders if each[FATE] == "unknown"]
    found += [f"{each.name} is missing, until the umpire decides their fate." for each in lost]
    return [*found, f"This is the last {board.state.round_name}."] if is_last else found


SHEETS = {
    "roster": roster,
    "baggage": baggage,
    "leaders": leaders,
    "battles": battles,
    "standings": lambda board: standings.of(board).rows(board),
    "teams": lambda board: standings.of(board).team_rows(board),
    **RULES.sheets,
}
