"""The club's sheets, and its columns in the sheet of battles."""

from collections.abc import Iterator
from typing import Any

from battles.engine import BATTLE, Board, Json, Piece, capital
from battles.engine.kit.musters import WITH_RIVALS
from battles.engine.log.marks import TEAM
from campaign.kit.club import owning
from campaign.kit.club.base import AnyClub
from campaign.kit.club.confirming import sent_in
from campaign.kit.club.marks import ABOUT, CAPTOR, DAY, HOLDING, PROPOSAL, STAKE, TERMS
from campaign.kit.club.proposals import yet_to_answer
from campaign.kit.marks import BYE, FORFEITED, FRIENDLY, POSTPONED, REPORTED
from campaign.kit.seats import status_of


def seats(board: Board[Any]) -> list[Json]:
    return [
        {
            "side": seat,
            "name": capital(board.name(seat)),
            "team": board.game[TEAM[seat]] or None,
            "status": status_of(board, seat),
        }
        for seat in board.seats
    ]


def holdings(board: Board[Any]) -> list[Json]:
    """A captive is listed too, under his captor."""
    held = [(each, each.side, each[ABOUT]) for each in board.pieces(HOLDING)]
    captives = owning.captives_of(board)
    held += [(each, each[CAPTOR], f"A captive from {board.name(each.side)}") for each in captives]
    staked = {battle[STAKE]: battle.name for battle in board.pieces(BATTLE) if not battle[REPORTED]}
    return [
        {
            "id": piece.id,
            "name": piece.name,
            "side": owner or None,
            "at_stake_in": staked.get(piece.id),
            "about": about or None,
        }
        for piece, owner, about in held
    ]


def proposals(board: Board[Any]) -> list[Json]:
    return [
        {
            "id": each.id,
            "type": each.kind,
            "side": each.side,
            "waits_for": yet_to_answer(each),
            "terms": each[TERMS],
        }
        for each in board.pieces(PROPOSAL)
    ]


def battle_columns(board: Board[Any], club: AnyClub) -> Iterator[tuple[Piece, Json]]:
    """Each battle with its columns, oldest first. One that was called off is among them."""
    sent = sent_in(board)
    for battle in sorted(board.ever(BATTLE), key=lambda each: (len(each.id), each.id)):
        columns: Json = {
            "status": _status(board, battle, sent.get(battle.id, [])),
            "winners": club.battles.winners(board, battle),
            "day": battle[DAY] or None,
            "stake": board.name(battle[STAKE]) or None,
            "friendly": battle[FRIENDLY] or None,
        }
        yield battle, columns


def _status(board: Board[Any], battle: Piece, sent: list[Piece]) -> str:
    statuses = {
        "called off": not board.find(battle.id),
        "bye": battle[BYE],
        "forfeited": battle[FORFEITED],
        "played": battle[REPORTED],
        "with the umpire": any(not each[WITH_RIVALS] for each in sent),
        "to be confirmed": sent,
        "postponed": battle[POSTPONED],
    }
    return next((status for status, holds in statuses.items() if holds), "to be played")
