"""The values that an open campaign's formulas read on one board."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from battles.effects import Price
from battles.engine import BATTLE as BATTLE_GROUP
from battles.engine import GAME, Json, Piece, Table, listed
from battles.engine.log.screen import is_among
from battles.engine.schema.errors import FileFault
from battles.engine.schema.wording import some_of
from campaign.kit import members
from campaign.kit.club.marks import HOLDING
from campaign.kit.club.owning import new_holding
from campaign.kit.effects.discretion import consult_once
from campaign.kit.formulas.kinds import (
    PIECE,
    PRICE,
    SEAT,
    THING,
    seen_from,
)
from campaign.kit.formulas.names import (
    NUMBER,
    TEXT,
    Bound,
    Failure,
    Names,
    Scope,
    Type,
)
from campaign.kit.formulas.world import (
    SEAT_CARD,
    FailedWithin,
    World,
    as_stock,
    for_seat,
    problem_of,
)
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.file.scenario import CampaignBoard, Member, OpenCampaign
from campaign.rules.open_campaign.formulas import ranking
from campaign.rules.open_campaign.formulas.vocabulary import PRICES, priced, vocabulary_of
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.armies import Theatre
from campaign.rules.open_campaign.theatre.places import is_place, known_places

# No formula can write this name.
_CHANGING = "what a status changes"


def holding_of(file: OpenCampaign, id: str) -> Piece:
    """One of the file's, as it comes into play."""
    given = file.holdings[id]
    piece = new_holding(id, given.name, given.about, given.owner or "")
    return replace(piece, marks=piece.marks | forces.starts(file, HOLDING) | given.fields)


class CampaignWorld(World):
    board: CampaignBoard

    def __init__(self, board: CampaignBoard) -> None:
        super().__init__(board, BATTLES, vocabulary_of(board.scenario).language)
        self._supposed: dict[str, Piece] = {}

    def suppose(self, seat: str, kind: str) -> str:
        """The id of a piece as it would be hired, which only this world knows."""
        given, id = self.board.scenario.kinds[kind], f"+{kind}+{seat}"
        member = Member(id=id, name=given.name, kind=kind)
        group = "leader" if given.leader else "unit"
        self._supposed[id] = forces.new_piece(self.board, seat, member, group)
        return id

    def consulting(self) -> "CampaignWorld":
        """For effects, whose formulas may read any secret. One that does so stops a preview."""
        if isinstance(self.board, Table):
            self.on_secret = partial(consult_once, self.board)
        return self

    def sees(self, reader: str, piece: Piece, field: str) -> bool:
        return is_among(
            reader, self.board.scenario.secrecy_screen.of_mark(self.board.state, piece, field, None)
        )

    def spares(self) -> list[str]:
        state, holdings = self.board.state, self.board.scenario.holdings
        return [id for id, each in holdings.items() if each.spare and not state.has_had(id)]

    def piece(self, id: str) -> Piece:
        if id in self._supposed:
            return self._supposed[id]
        if (keys := self.board.scenario.map) and not self.board.find(id) and keys.ground.has(id):
            return self.places.get(id) or Piece(id=id, name=keys.ground.name(id), group="")
        is_spare = id in self.board.scenario.holdings and not self.board.state.has_had(id)
        return holding_of(self.board.scenario, id) if is_spare else super().piece(id)

    @cached_property
    def theatre(self) -> Theatre:
        return Theatre(self.board)

    @cached_property
    def places(self) -> dict[str, Piece]:
        return known_places(self.board)

    @cached_property
    def holdings(self) -> list[Piece]:
        """Every place of a map is among them, as the reader knows it."""
        others = (each for each in self.board.pieces(HOLDING) if not is_place(each))
        return [*others, *self.places.values()]

    def fit(self, seat: str) -> list[Piece]:
        return forces.fit(self.board, seat)

    def words(self, type: Type, value: Any) -> str:
        goods = self.board.scenario.goods
        if type is THING and value in goods:
            return goods[value].name
        if type is PRICE and value:
            parts = self._price_at(value.partition(" ")[0]) or ()
            return (
                listed([f"{self.part_of(value, id)} {goods[id].name}" for id in parts]) or "nothing"
            )
        return super().words(type, value)

    def card_name(self, id: str) -> str:
        decks = self.board.scenario.decks.values()
        return next((deck.cards[id].name for deck in decks if id in deck.cards), id)

    def rank(self, seat: str) -> int:
        """One who is not in the standings comes after all who are."""
        if self.is_ranking:
            raise Failure("reads a rank, which the standings cannot do")
        return self._ranks.get(seat, len(self._ranks) + 1)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return ranking.standings_in(CampaignWorld(self.board)).ranks(self.board)

    # Fields

    def stored(self, piece: Piece, id: str) -> Any:
        """A stored field. A number comes with its modifiers."""
        file = self.board.scenario
        if piece.group == "thing":
            own = file.goods[piece.id].fields if piece.id in file.goods else {}
            return own.get(id, file.fields[id].start)
        value = forces.stored(self.board, piece, id)
        if type(value) is not int:
            return value
        value += sum(piece.modifiers(id).values())
        # A status's own formula reads the number that it changes as it would be with no status.
        is_own = self.in_hand(_CHANGING) == (piece.id, id)
        return value if is_own else value + sum(self.by_statuses(piece, id).values())

    def by_statuses(self, piece: Piece, field: str) -> dict[str, int]:
        """What each of a piece's statuses adds to a number. Raises `Failure`."""

        def worked_out(id: str, text: str) -> int:
            names = for_seat(piece.side) | {"it": Bound(PIECE, piece.id)}
            key, formula = f"statuses.{id}.fields.{field}", self.formula(text, names, NUMBER)
            names[_CHANGING] = Bound(TEXT, (piece.id, field))
            return int(self.within(key, piece.id, lambda: self.evaluate(formula, names)))

        return {
            id: by if isinstance(by, int) else worked_out(id, by)
            for id, status in forces.statuses_of(self.board, piece).items()
            if (by := status.fields.get(field))
        }

    def shown_stored(self, piece: Piece, id: str) -> Any:
        """A stored field for a sheet, or else the reason why it is blank."""
        try:
            return self.stored(piece, id)
        except FailedWithin as failure:
            return failure

    def owner(self, piece: Piece) -> str:
        """A piece as a formula holds it. A sheet shows a battle as its first seat sees it."""
        seats = BATTLES.seats(self.board, piece) if piece.group == BATTLE_GROUP else ()
        return seen_from(seats[0], piece.id) if seats else piece.id

    def fields_of(self, piece: Piece, reader: str = "") -> Json:
        """All that a sheet shows of a piece's fields. One that fails, or is a secret, is blank."""
        found: Json = {}
        for id, column in self.board.scenario.shown_fields.items():
            if column.is_on(piece.group, piece.kind):
                is_seen = self.sees(reader or self.board.reader, piece, id)
                value = self._shown_field(piece, id) if is_seen else None
                found[id] = None if isinstance(value, FailedWithin) else value
        return found

    def _shown_field(self, piece: Piece, id: str) -> Any:
        is_computed = self.board.scenario.fields[id].formula
        return self.shown(id, self.owner(piece)) if is_computed else self.shown_stored(piece, id)

    def every_modified(self) -> Iterator[tuple[str, Piece]]:
        """Each number that a status changes, with each piece on which it does."""
        board = self.board
        for piece in members(board) if board.scenario.statuses else ():
            ids = {id for it in forces.statuses_of(board, piece).values() for id in it.fields}
            yield from ((id, piece) for id in forces.columns(board, piece) if id in ids)

    def every_computed(self) -> Iterator[tuple[str, Piece]]:
        """Each computed field, with each piece that has it."""
        board = self.board
        for id in self.language.computed:
            for group in board.scenario.fields[id].groups:
                if group == SEAT_CARD:
                    pieces = [forces.seat_card(board, seat) for seat in self.seats]
                elif group == "thing":
                    goods = board.scenario.goods.items()
                    pieces = [Piece(id=at, name=it.name, group=group) for at, it in goods]
                else:
                    pieces = [board.game] if group == GAME else board.pieces(group)
                    pieces = [p for p in pieces if board.scenario.fields[id].is_on(group, p.kind)]
                yield from ((id, piece) for piece in pieces if self.sees(board.reader, piece, id))

    # Prices

    def _price_at(self, key: str) -> Price | None:
        table, id, name = key.split(".")
        return getattr(getattr(self.board.scenario, table).get(id), name, None)

    def _names_of_price(self, key: str, seat: str | None, piece: str | None) -> Names:
        table, id, name = key.split(".")
        it = PRICES[table][name]
        names = {"it": Bound(it, id if it is THING else piece)} if it else {}
        return {"me": Bound(SEAT, seat), **names}

    def cost(
        self, key: str, seat: str, piece: str | None = None, *, only: str = ""
    ) -> dict[str, int]:
        """The price at a key such as `things.sword.cost`, for a seat. Raises `FileFault`."""
        price = self._price_at(key) or {}
        names = self._names_of_price(key, seat, piece)
        return self.price(key, {only: price[only]} if only else price, names)

    def shown_cost(self, key: str, seat: str, piece: str | None = None) -> dict[str, int] | None:
        """None if there is no such price, or if it fails."""
        price = self._price_at(key)
        if price is not None and not (self.is_spent and _has_formulas(price)):
            with suppress(FileFault):
                return self.cost(key, seat, piece)
        return None

    def part_of(self, price: str, id: str) -> int:
        """For a formula that reads a price."""
        key, _, seat = price.partition(" ")
        if isinstance(amount := (self._price_at(key) or {}).get(id, 0), int):
            return amount
        names = self._names_of_price(key, seat or None, None)
        return as_stock(
            self.within(
                f"{key}.{id}",
                seat,
                lambda: self.evaluate(self.formula(amount, names, NUMBER), names),
            )
        )

    def alerts(self) -> Iterator[str]:
        """One for each way in which a computed field or a price fails as it is shown."""
        blanks: dict[tuple[str, str], list[str]] = {}
        for id, piece in (*self.every_computed(), *self.every_modified()):
            if isinstance(value := self._shown_field(piece, id), FailedWithin):
                name = "the campaign" if piece.id == GAME else piece.name
                blanks.setdefault((value.key, value.problem), []).append(name)
        for (key, problem), names in blanks.items():
            whom = some_of(list(dict.fromkeys(names)))
            cure = "A house rule can change that formula."
            yield f"The sheets have a blank for {whom}, since {key} {problem}. {cure}"
        for key, price, scope in priced(self.board.scenario):
            if _has_formulas(price) and (failure := self._first_failure(key, scope)):
                yield failure

    def _first_failure(self, key: str, scope: Scope) -> str:
        for seat in self.seats:
            own = (p.id for p in self.members.get(seat, ()) if p.kind == key.split(".")[1])
            for piece in own if scope.get("it") is PIECE else [None]:
                try:
                    if not self.is_spent:
                        self.cost(key, seat, piece)
                except FileFault as fault:
                    problem = problem_of(fault)
                    whose = f"{self.board.name(seat)} is shown no such price"
                    return f"{problem} So {whose}. A house rule can change that formula."
        return ""


def _has_formulas(price: Price) -> bool:
    return any(isinstance(amount, str) for amount in price.values())
