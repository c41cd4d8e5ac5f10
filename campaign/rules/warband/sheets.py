"""The campaign's sheets and warnings. Each holds only what its reader's view does."""

from battles.engine import Json, Piece, awaited, capital, listed, spoken
from battles.engine.kit.musters import SUBMISSION
from battles.warriors import STAT_LINE
from campaign.kit import figures, piece_row
from campaign.kit.battles import is_played_here
from campaign.kit.club.sheets import battle_columns
from campaign.kit.marks import BYE, FORFEITED, HOLDS, NOTE, PLAYED_ON, WINNER
from campaign.kit.seats import playing
from campaign.rules.warband.advances import next_rung
from campaign.rules.warband.band import (
    WarbandBoard,
    is_hero,
    is_known,
    item_name,
    size,
    stash,
    warriors,
)
from campaign.rules.warband.battles import BATTLES
from campaign.rules.warband.club import CLUB
from campaign.rules.warband.marks import (
    CAPTURED,
    GEAR,
    LEADS,
    MISSES,
    OASIS,
    OWED,
    PROFILE,
    ROUND,
    SIDES,
    SKILLS,
    TRAITS,
    XP,
)
from campaign.rules.warband.prices import price

_WORDS = {
    XP.name: "XP",
    OWED.name: "advances to pick",
    MISSES.name: "battles to miss",
    HOLDS.name: "table held by",
    "turn": "round",
    "engine": "on hongo's table",
}


def _row(board: WarbandBoard, warrior: Piece) -> Json:
    return piece_row(
        warrior,
        kind=warrior.kind,
        figures=figures(warrior),
        **{mark.name: warrior[mark] for mark in (*PROFILE.values(), XP)},
        gear=[item_name(board, item) for item in warrior[GEAR]],
        traits=[spoken(trait) for trait in warrior[TRAITS]],
    )


def roster(board: WarbandBoard) -> list[Json]:
    return [_row(board, warrior) for seat in board.seats for warrior in warriors(board, seat)]


def leaders(board: WarbandBoard) -> list[Json]:
    return [
        {key: value for key, value in _row(board, hero).items() if key != "figures"}
        | {
            "leader": hero[LEADS],
            "skills": hero[SKILLS],
            "next_advance": next_rung(board, hero),
            "misses": hero[MISSES],
            "captured": hero[CAPTURED],
        }
        for seat in board.seats
        for hero in warriors(board, seat)
        if is_hero(hero)
    ]


def baggage(board: WarbandBoard) -> list[Json]:
    rows = []
    for seat in board.seats:
        held = [
            (item, warrior.name, figures(warrior) * warrior[GEAR].count(item))
            for warrior in warriors(board, seat)
            for item in dict.fromkeys(warrior[GEAR])
        ]
        held += [(item, "the stash", number) for item, number in stash(board, seat).items()]
        for item, holder, number in held:
            name, gold = capital(item_name(board, item)), price(board.scenario, item)
            rows.append(
                {"side": seat, "item": name, "holder": holder, "number": number, "price": gold}
            )
    return rows


def _how_played(board: WarbandBoard, battle: Piece) -> str:
    if battle[BYE] or battle[FORFEITED] or not board.find(battle.id):
        return ""
    return "engine" if is_played_here(battle) else "table"


def battles(board: WarbandBoard) -> list[Json]:
    return [
        {
            "id": battle.id,
            "name": battle.name,
            "round": battle[ROUND],
            "sides": battle[SIDES],
            "played": _how_played(board, battle),
            "played_on": battle[PLAYED_ON],
            "winner": battle[WINNER],
            "oasis": battle[OASIS],
            "holds": battle[HOLDS] or None,
            "note": battle[NOTE] or None,
            **more,
        }
        for battle, more in battle_columns(board, CLUB)
    ]


def labels(board: WarbandBoard) -> dict[str, str]:
    stores = {id: item_name(board, id) for id in ("gold", "shards", "water", *board.scenario.gear)}
    return stores | STAT_LINE | _WORDS


def alerts(board: WarbandBoard, only: str | None = None) -> list[str]:
    found = []
    for seat in (seat for seat in playing(board) if is_known(board, seat) and only in (None, seat)):
        name, water = capital(board.name(seat)), board.balance(seat, "water")
        if not size(board, seat):
            found.append(f"{name} has no warriors, and must muster.")
        elif water < size(board, seat):
            found.append(
                f"{name} has {water} water, and its next battle needs {size(board, seat)}."
            )
        for warrior in warriors(board, seat):
            if warrior[OWED]:
                found.append(
                    f"{warrior.name} has an advance to pick when {board.name(seat)} breaks camp."
                )
            if warrior[CAPTURED]:
                found.append(f"{warrior.name}, of {board.name(seat)}, is a captive.")
    for battle in awaited(board):
        heard = [sent.side for sent in board.pieces(SUBMISSION, holder=battle.id)]
        silent = [board.name(seat) for seat in BATTLES.seats(board, battle) if seat not in heard]
        if heard and silent and only in (None, *BATTLES.seats(board, battle)):
            found.append(f"No result of {battle.name} has come in from {listed(silent)}.")
    return found
