"""What a formula may read in any campaign. A campaign adds its own through a `Language`.

While a formula is worked out, a thing is its id. A battle is its id and the seat that sees it.
"""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from battles.engine import GAME, Fate, Mark, Piece
from battles.engine.log.marks import TEAM
from battles.engine.story.values import POINTS
from campaign.kit.club.marks import CAPTOR, STAKE
from campaign.kit.forces import LEADER, figures
from campaign.kit.formulas.names import (
    FLAG,
    NOBODY,
    NUMBER,
    TEXT,
    Field,
    Kind,
    ListOf,
    Stored,
    Type,
)
from campaign.kit.marks import FATE, FIGURES, FORFEITED, FOUGHT, GEAR, HOLDS, LOST
from campaign.kit.seats import status_of, was_admitted
from campaign.kit.standings import Fought

SEAT = Kind("a seat", "seats", is_thing=True)
PIECE = Kind("a unit or a leader", "pieces", is_thing=True)
HELD = Kind("a holding", "holdings", is_thing=True)
BATTLE = Kind("a battle", "battles", is_thing=True)
THING = Kind("a thing", "things", is_thing=True)
PRICE = Kind("a price", "prices", is_thing=True)
CAMPAIGN = Kind("the campaign", "campaigns", is_thing=True)
KINDS = (NUMBER, FLAG, TEXT, NOBODY, SEAT, PIECE, HELD, BATTLE, THING, PRICE, CAMPAIGN)

# The names that every formula has.
EVERYWHERE = {
    "seats": Field(ListOf(SEAT), lambda world, _: world.seats),
    "holdings": Field(ListOf(HELD), lambda world, _: _ids(world.holdings)),
    "campaign": Field(CAMPAIGN, lambda *_: GAME),
    "round": Field(NUMBER, lambda world, _: world.board.round),
    "turn": Field(NUMBER, lambda world, _: world.board.round),
    "nobody": Field(NOBODY, lambda *_: None),
}
# The scopes of most formulas.
FOR_A_SEAT: dict[str, Type] = {"me": SEAT}
IN_A_BATTLE: dict[str, Type] = {"me": SEAT, "rival": SEAT, "battle": BATTLE}


def seen_from(seat: str, battle: str) -> str:
    """A battle as a formula holds it."""
    return f"{battle} {seat}"


def count(id: str) -> Stored:
    """How much of something the ledger says that a seat has."""
    return Stored(NUMBER, lambda world, seat: world.board.balance(seat, id), id)


def _ids(pieces: Iterable[Piece]) -> list[str]:
    return [piece.id for piece in pieces]


def _captor(piece: Piece) -> str | None:
    return piece[CAPTOR] or None if piece[FATE] == "captured" else None


def of_piece(type: Type, read: Callable[[Piece], object]) -> Field:
    return Field(type, lambda world, id: read(world.piece(id)))


def marked(type: Type, mark: Mark[Any]) -> Field:
    return of_piece(type, lambda piece: piece[mark])


def _of_battle(type: Type, read: Callable[[Fought], object]) -> Field:
    return Field(type, lambda world, battle: read(world.fought(battle)))


def _members(keep: Callable[[Piece], object]) -> Field:
    return Field(ListOf(PIECE), lambda w, seat: _ids(filter(keep, w.members.get(seat, ()))))


def _own_in(mark: Mark[Any]) -> Field:
    def read(world: Any, battle: str) -> list[str]:
        seat = battle.partition(" ")[2]
        return [id for id in world.piece(battle)[mark] if world.side_of(id) == seat]

    return Field(ListOf(PIECE), read)


def _lost(world: Any, id: str) -> int:
    battle = world.in_hand("battle")
    return int(world.piece(battle)[LOST].get(id, 0)) if battle else 0


def _captives(world: Any, seat: str) -> list[str]:
    return _ids(p for own in world.members.values() for p in own if _captor(p) == seat)


def _allies(world: Any, seat: str) -> list[str]:
    return [ally for ally in world.board.allies(seat) if was_admitted(world.board, ally)]


_ID = Field(TEXT, lambda _, id: id)
_NAME = of_piece(TEXT, lambda piece: piece.name)
_OWNER = Field(SEAT, lambda world, id: world.side_of(id))

SEAT.fields.update(
    id=_ID,
    name=Field(TEXT, lambda world, seat: world.board.name(seat)),
    units=_members(lambda piece: piece[FATE] != "dead"),
    leaders=_members(lambda piece: piece.group == LEADER and piece[FATE] != "dead"),
    fit=Field(ListOf(PIECE), lambda world, seat: _ids(world.fit(seat))),
    captives=Field(ListOf(PIECE), _captives),
    battles=Field(ListOf(BATTLE), lambda world, seat: list(world.records.get(seat, ()))),
    points=Stored(NUMBER, lambda world, seat: world.board.points(seat), POINTS),
    figures=count(FIGURES.name),
    holdings=Field(ListOf(HELD), lambda w, seat: [it.id for it in w.holdings if it.side == seat]),
    team=Field(TEXT, lambda world, seat: world.board.game[TEAM[seat]]),
    allies=Field(ListOf(SEAT), _allies),
    retired=Field(FLAG, lambda world, seat: status_of(world.board, seat) == "retired"),
)
PIECE.fields.update(
    id=_ID,
    name=_NAME,
    kind=of_piece(TEXT, lambda piece: piece.kind),
    owner=_OWNER,
    captor=of_piece(SEAT, _captor),
    figures=of_piece(NUMBER, figures),
    size=of_piece(NUMBER, lambda piece: piece.number("size", max(1, figures(piece)))),
    leader=of_piece(FLAG, lambda piece: piece.group == LEADER),
    fate=Field(
        TEXT,
        lambda world, id: world.piece(id)[FATE] if world.board.find(id) else "dead",
        among=get_args(Fate),
    ),
    gear=marked(ListOf(THING), GEAR),
    lost=Field(NUMBER, _lost, needs="battle"),
)
HELD.fields.update(id=_ID, name=_NAME, owner=_OWNER)
THING.fields.update(id=_ID, name=Field(TEXT, lambda world, id: world.words(THING, id)))
BATTLE.fields.update(
    name=_NAME,
    won=_of_battle(FLAG, lambda b: b.won),
    drawn=_of_battle(FLAG, lambda b: b.drawn),
    lost=_of_battle(FLAG, lambda b: b.lost),
    bye=_of_battle(FLAG, lambda b: b.bye),
    forfeited=of_piece(FLAG, lambda battle: bool(battle[FORFEITED])),
    scored=_of_battle(NUMBER, lambda b: b.scored),
    conceded=_of_battle(NUMBER, lambda b: b.conceded),
    rivals=_of_battle(ListOf(SEAT), lambda b: b.rivals),
    round=Field(NUMBER, lambda world, battle: world.battles.round(world.piece(battle))),
    kind=of_piece(TEXT, lambda battle: battle.kind),
    stake=of_piece(HELD, lambda battle: battle[STAKE] or None),
    held=Field(FLAG, lambda world, it: world.piece(it)[HOLDS] == it.partition(" ")[2]),
    fought=_own_in(FOUGHT),
    casualties=_own_in(LOST),
)
