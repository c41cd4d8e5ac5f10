"""The campaign's sheets, and its warnings."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest

from battles.engine import UMPIRE, Json, Piece, capital, spoken
from battles.engine.log.screen import is_among
from battles.engine.story.values import Path
from battles.engine.story.workings import Working
from campaign.kit import FATE, battle_row, figures, piece_row
from campaign.kit.club.sheets import battle_columns
from campaign.kit.formulas.explaining import working_of_field
from campaign.kit.formulas.world import FailedWithin
from campaign.kit.seats import playing
from campaign.kit.sheets import by_seat
from campaign.rules.open_campaign import forces, stages
from campaign.rules.open_campaign.club import CLUB, RULES
from campaign.rules.open_campaign.effects import hands
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching import sheets as map_sheets
from campaign.rules.open_campaign.marching import supply
from campaign.rules.open_campaign.marks import SIZE
from campaign.rules.open_campaign.reading import failing
from campaign.rules.open_campaign.rounds import ending, standings, statuses, stores
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.marks import IN_ARMY, WHERE


def _row(world: CampaignWorld, piece: Piece, own: Json) -> Json:
    board = world.board
    fields = forces.shown_columns(board, piece)
    known = board.scenario.statuses
    marks = {mark: v for mark, v in forces.other_marks(board, piece).items() if mark not in known}
    notes = [
        f"{n:+} {fields[id].name} ({spoken(why)})"
        for id in fields
        for why, n in piece.modifiers(id).items()
    ]
    notes += [spoken(m) if v is True else f"{spoken(m)} {v}" for m, v in marks.items() if v]
    if piece.group == "unit" and forces.is_away(piece):
        notes.append("captured" if piece[FATE] == "captured" else "missing")
    return {
        **piece_row(piece, type=forces.kind_of(board, piece).name),
        **({"army": piece[IN_ARMY] or None} if board.scenario.map else {}),
        **own,
        **({"status": statuses.in_words(board, piece)} if known else {}),
        **world.fields_of(piece),
        "gear": forces.gear_of(board, piece),
        "notes": notes,
        "profile": forces.profile_of(board, piece),
    }


def roster(board: CampaignBoard) -> list[Json]:
    world = CampaignWorld(board)
    return [
        _row(world, unit, {"figures": figures(unit), "size": unit[SIZE]})
        for unit in by_seat(board, board.pieces("unit"))
    ]


def leaders(board: CampaignBoard) -> list[Json]:
    world = CampaignWorld(board)
    return [
        _row(world, each, {"fate": each[FATE]}) for each in by_seat(board, board.pieces("leader"))
    ]


def baggage(board: CampaignBoard) -> list[Json]:
    file, world = board.scenario, CampaignWorld(board)
    upkeep = {
        seat: stores.upkeep(board, seat) for seat in board.seats if stores.is_reckoned(board, seat)
    }
    first = {id: file.goods[id] for id in file.options.headline if id in file.goods}
    return [
        {
            "id": id,
            "name": thing.name,
            "side": seat,
            "count": held,
            "limit": thing.limit,
            "upkeep": upkeep.get(seat, {}).get(id) or None,
            "weight": thing.weight * held or None,
            **world.fields_of(Piece(id=id, name=thing.name, group="thing")),
        }
        for seat in board.seats
        for id, thing in (first | file.shown_goods).items()
        if (held := board.balance(seat, id)) or id in file.resources
        if is_among(board.reader, stores.seen_by(board, seat, id))
    ]


def battles(board: CampaignBoard) -> list[Json]:
    world = CampaignWorld(board)
    return [
        battle_row(b, sides=list(BATTLES.sides(board, b)))
        | (dict(zip_longest(("place", "other_end"), b[WHERE])) if board.scenario.map else {})
        | more
        | world.fields_of(b)
        for b, more in battle_columns(board, CLUB)
    ]


def seats(board: CampaignBoard) -> list[Json]:
    world, rows = CampaignWorld(board), RULES.sheets["seats"](board)
    return [row | world.fields_of(forces.seat_card(board, row["side"])) for row in rows]


def holdings(board: CampaignBoard) -> list[Json]:
    """A captive's fields are on his own roster."""
    world, rows = CampaignWorld(board), RULES.sheets["holdings"](board)
    fields = {each.id: world.fields_of(each) for each in world.holdings}
    return [row | fields.get(row["id"], {}) for row in rows]


def campaign(board: CampaignBoard) -> list[Json]:
    own = CampaignWorld(board).fields_of(board.game).items()
    return [{"id": id, "name": board.scenario.fields[id].name, "value": value} for id, value in own]


def shortages(board: CampaignBoard, seat: str) -> Iterator[str]:
    """What a seat will not be able to pay at the next upkeep."""
    if stages.is_last_turn(board):
        return
    who, upkeep = capital(board.name(seat)), stores.upkeep(board, seat)
    unseen = board.scenario.kept_from_players - board.balances(seat).keys()
    for id, resource in board.scenario.shown_resources.items():
        rolled = isinstance(resource.income, str)
        has = board.balance(seat, id) + (0 if rolled else int(resource.income))
        if (short := upkeep[id] - has) > 0 and id not in unseen:
            verb = "may" if rolled else "will"
            yield f"{who} {verb} be {short} short of {resource.name} next {board.state.round_name}."


def alerts(board: CampaignBoard, only: str | None = None) -> list[str]:
    found: list[str] = []
    is_last = ending.looks_like_the_last_turn(board)
    reckoned = (seat for seat in playing(board) if stores.is_reckoned(board, seat))
    for seat in (seat for seat in reckoned if only in (None, seat)):
        who = capital(board.name(seat))
        found += shortages(board, seat)
        found += supply.alerts(board, seat)
        if (room := stores.room(board, seat)) < 0:
            found.append(f"{who} is overloaded by {-room}.")
    leaders = board.pieces("leader", side=None if only == UMPIRE else only)
    lost = [each for each in leaders if each[FATE] == "unknown"]
    found += [f"{each.name} is missing, until the umpire decides their fate." for each in lost]
    return [*found, f"This is the last {board.state.round_name}."] if is_last else found


def umpires_alerts(board: CampaignBoard) -> list[str]:
    return [
        *standings.alerts(board),
        *CampaignWorld(board).alerts(),
        *ending.alerts(board),
        *failing.alerts(board),
    ]


def workings(board: CampaignBoard) -> dict[Path, Callable[[], Working]]:
    """A column of the standings wins over a seat's field of the same name, which it can read."""
    world = CampaignWorld(board)
    computed = {
        Path(piece.id, id): partial(working_of_field, world, id, world.owner(piece))
        for id, piece in world.every_computed()
        if piece.group != "thing"
    }
    modified = {
        Path(piece.id, id): partial(_with_statuses, world, piece, id)
        for id, piece in world.every_modified()
    }
    # A column that only repeats a field has no parts of its own to tell.
    columns = board.scenario.standings.columns if board.scenario.standings else {}
    repeated = {p: it for p, it in computed.items() if columns.get(p.name) == f"me.{p.name}"}
    return computed | modified | standings.workings(board) | repeated


def _with_statuses(world: CampaignWorld, piece: Piece, field: str) -> Working:
    if isinstance(value := world.shown_stored(piece, field), FailedWithin):
        return Working(None, f"since {value.key} {value.problem}")
    added, known = world.by_statuses(piece, field), world.board.scenario.statuses
    parts = "".join(f", {n:+} for {known[id].name}" for id, n in added.items())
    stored = [Path(piece.id, name) for name in (field, *added)]
    return Working(value, f"which is {value - sum(added.values())}{parts}", stored=stored)


SHEETS = {
    "roster": roster,
    "baggage": baggage,
    "leaders": leaders,
    "battles": battles,
    "standings": lambda board: standings.of(board).rows(board),
    "teams": lambda board: standings.of(board).team_rows(board),
    **RULES.sheets,
    "seats": seats,
    "holdings": holdings,
    "campaign": campaign,
    "awards": ending.awards,
    "hands": hands.rows,
    "armies": map_sheets.armies,
    "places": map_sheets.places,
}
