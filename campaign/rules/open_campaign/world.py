"""What an open campaign's formulas read, and what its effects may name."""

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from battles.effects import Price, SeenBy
from battles.engine import BATTLE as BATTLE_GROUP
from battles.engine import GAME, Json, Malformed, Piece, Table, card_kind, listed
from battles.engine.log.screen import is_among
from battles.engine.schema.errors import FileFault
from campaign.kit import FATE, FIGURES, members
from campaign.kit.audiences import narrowest
from campaign.kit.club.marks import HOLDING
from campaign.kit.club.owning import new_holding
from campaign.kit.effects.discretion import consult_once
from campaign.kit.effects.places import places_in
from campaign.kit.effects.vocabulary import Vocabulary
from campaign.kit.formulas.columns import RANK
from campaign.kit.formulas.figures import some_of
from campaign.kit.formulas.kinds import (
    BATTLE,
    CAMPAIGN,
    FOR_A_SEAT,
    HELD,
    PIECE,
    PRICE,
    SEAT,
    THING,
    count,
    seen_from,
)
from campaign.kit.formulas.language import Definition, Language
from campaign.kit.formulas.names import (
    ANYTHING,
    FLAG,
    NUMBER,
    TEXT,
    Bound,
    Failure,
    Field,
    Kind,
    ListOf,
    Names,
    Scope,
    Stored,
    Type,
    item_of,
    name_of,
)
from campaign.kit.formulas.parsing import Formula
from campaign.kit.formulas.world import (
    SEAT_CARD,
    FailedWithin,
    World,
    as_stock,
    for_seat,
    problem_of,
)
from campaign.kit.marks import TALLIES
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.entries import Pick
from campaign.rules.open_campaign.marks import CARD, FACE
from campaign.rules.open_campaign.scenario import WINS, Action, CampaignBoard, Member, OpenCampaign
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.stages import stage_id

# What has a field, by its `of`.
OWNERS: Mapping[str, Kind] = {
    **dict.fromkeys(("all", "units", "leaders"), PIECE),
    "seats": SEAT,
    "holdings": HELD,
    "battles": BATTLE,
    "things": THING,
    "campaign": CAMPAIGN,
}
# No formula can write this name.
_CHANGING = "what a status changes"
_TYPES: Mapping[type, Type] = {bool: FLAG, int: NUMBER, str: TEXT, list: ListOf(TEXT)}
_ON_ROSTERS = {
    SEAT: ("units", "leaders", "fit", "captives", FIGURES.name),
    BATTLE: ("fought", "casualties"),
}
# Each table's prices, and what `it` is in each.
_PRICES: Mapping[str, Mapping[str, Kind | None]] = {
    "resources": {"cost": THING, "sells": THING},
    "things": {"cost": THING, "sells": THING},
    "kinds": {"cost": None, "replace": PIECE, "upkeep": PIECE},
    "actions": {"cost": None},
}


def vocabulary_of(file: OpenCampaign) -> Vocabulary:
    """It is kept with the scenario, as a cached property would be."""
    if "vocabulary" not in vars(file):
        vars(file)["vocabulary"] = _vocabulary(file)
    found: Vocabulary = vars(file)["vocabulary"]
    return found


def _vocabulary(file: OpenCampaign) -> Vocabulary:
    built_in = {FIGURES.name: NUMBER, "name": TEXT, "kind": TEXT, FATE.name: TEXT, "captor": SEAT}
    fields: dict[Kind, dict[str, Type]] = {PIECE: {**built_in}, HELD: {"name": TEXT}}
    for id, column in file.fields.items():
        if not column.formula and column.of != "things":
            fields.setdefault(OWNERS[column.of], {})[id] = _TYPES[type(column.start)]
    fields[PIECE] |= dict.fromkeys(file.statuses, FLAG)
    return Vocabulary(
        resources=file.goods,
        targets=[*forces.GROUPS, *file.kinds],
        tables=file.tables,
        decks={
            id: {f"decks.{id}.cards.{kind}": card for kind, card in deck.cards.items()}
            for id, deck in file.decks.items()
        },
        battles=file.battles,
        fields=fields,
        gear=file.things,
        kinds=file.kinds,
        statuses=file.statuses,
        language=_language(file),
        has_secrets=True,
    )


def _language(file: OpenCampaign) -> Language:
    """What comes later wins, so the file's own names come last."""
    own: dict[Kind, dict[str, Field]] = {
        SEAT: {name_of(id): _tally(id) for id in file.aftermath if name_of(id) not in SEAT.fields},
        PIECE: {
            "cost": Field(
                PRICE, lambda w, id: f"kinds.{w.piece(id).kind}.cost {w.side_of(id) or ''}"
            ),
            "kind": Field(TEXT, PIECE.fields["kind"].read, among=[*file.kinds, "unit", "leader"]),
        },
        THING: {name: _price_of_thing(name) for name in ("cost", "sells")},
        PRICE: {name_of(id): _part_of_price(id) for id in file.goods},
        CAMPAIGN: _marks_of_campaign(file),
    }
    for kind, fields in _secret_lists(file).items():
        own[kind] = fields | own.get(kind, {})
    own[SEAT] = {"rank": RANK} | own[SEAT] | {WINS: count(WINS)}
    own[SEAT] |= {name_of(id): _secret(count(id), it.seen_by) for id, it in file.goods.items()}
    own[PIECE] |= {name_of(id): _status(id) for id in file.statuses}
    computed = {}
    for id, column in file.fields.items():
        kind = OWNERS[column.of]
        if column.formula:
            computed[id] = Definition(kind, column.formula, column.seen_by)
        else:
            field = _stored(id, kind, _TYPES[type(column.start)])
            own.setdefault(kind, {})[name_of(id)] = _secret(field, column.seen_by)
    names = {
        "stage": Field(TEXT, lambda w, _: stage_id(w.board), among=[it.id for it in file.stages]),
        "spares": Field(ListOf(HELD), lambda world, _: world.spares()),
        "things": Field(ListOf(THING), lambda world, _: list(world.board.scenario.things)),
    }
    return Language(own, names, computed)


def _secret(field: Field, seen_by: SeenBy) -> Field:
    return dataclasses.replace(field, seen_by=seen_by)


def _secret_lists(file: OpenCampaign) -> dict[Kind, dict[str, Field]]:
    """A seat's hand, and whatever lists or counts its pieces."""

    def hand(world: CampaignWorld, seat: str) -> list[str]:
        return [card_kind(card[FACE]) for card in world.board.pieces(CARD, side=seat)]

    found = {
        kind: {name: _secret(kind.fields[name], file.options.rosters) for name in names}
        for kind, names in _ON_ROSTERS.items()
    }
    kept = {effect.draw for _, effect in places_in(file).every.values() if effect.keep}
    hands = narrowest(deck.seen_by for id, deck in file.decks.items() if id in kept)
    found[SEAT]["hand"] = Field(ListOf(TEXT), hand, seen_by=hands)
    return found


def _stored(id: str, kind: Kind, type: Type) -> Field:
    def read(world: CampaignWorld, owner: str) -> Any:
        group = "thing" if kind is THING else None
        return world.stored(
            Piece(id=owner, name="", group=group) if group else world.piece(owner), id
        )

    return Field(type, read) if kind is THING else Stored(type, read, id)


def _status(id: str) -> Field:
    return Stored(FLAG, lambda w, piece: id in forces.statuses_of(w.board, w.piece(piece)), id)


def _tally(id: str) -> Field:
    def read(world: CampaignWorld, seat: str) -> int:
        battle = world.in_hand("battle")
        return world.piece(battle)[TALLIES].get(seat, {}).get(id, 0) if battle else 0

    return Field(NUMBER, read, needs="battle")


def _marks_of_campaign(file: OpenCampaign) -> dict[str, Field]:
    """Each that an effect or the opening gives, of the type that it is last given."""
    effects = (effect for _, effect in places_in(file).every.values() if not effect.on)
    given = [(each.mark, each.value) for each in effects if each.mark and "." not in each.mark]
    given += file.opening.marks.items() if file.opening else ()

    def field(mark: str, sort: type) -> Field:
        def read(world: CampaignWorld, _: str) -> Any:
            value = world.board.game.marks.get(mark)
            return value if type(value) is sort else sort()

        return Stored(_TYPES[sort], read, mark)

    # `false` clears a mark of any type.
    in_order = sorted(given, key=lambda each: each[1] is not False)
    return {name_of(mark): field(mark, type(value)) for mark, value in in_order}


def _price_of_thing(name: str) -> Field:
    """While a formula is worked out, a price is its key and the seat that would pay it."""
    return Field(
        PRICE, lambda w, id: f"{w.board.scenario.key_of(id)}.{name} {w.in_hand('me') or ''}"
    )


def _part_of_price(id: str) -> Field:
    return Field(NUMBER, lambda world, price: world.part_of(price, id))


def kind_picked(language: Language, pick: Pick, scope: Scope) -> Kind:
    """Raises `Malformed`."""
    if pick.from_:
        return item_of(language.formula(pick.from_, scope, ANYTHING).type)
    return TEXT if pick.options else NUMBER


def priced(file: OpenCampaign) -> Iterator[tuple[str, Price, Scope]]:
    """Every price that needs no picks, with its key and the names that its formulas have."""
    for table, names in _PRICES.items():
        for id, entry in getattr(file, table).items():
            for name, it in names.items():
                if (price := getattr(entry, name)) and not getattr(entry, "pick", None):
                    yield f"{table}.{id}.{name}", price, FOR_A_SEAT | ({"it": it} if it else {})


def lists_picked_from(language: Language, action: Action) -> Iterator[tuple[str, Formula]]:
    """Each pick that is from a list, with its formula. It stops at one that has a mistake."""
    scope = dict(FOR_A_SEAT)
    with suppress(Malformed):
        for name, pick in action.picks.items():
            if pick.from_:
                yield name, language.formula(pick.from_, scope, ANYTHING)
            scope[name] = kind_picked(language, pick, scope)


def holding_of(file: OpenCampaign, id: str) -> Piece:
    """One of the file's, as it comes into play."""
    given = file.holdings[id]
    piece = new_holding(id, given.name, given.about, given.owner or "")
    return replace(piece, marks=piece.marks | forces.starts(file, HOLDING) | given.fields)


class CampaignWorld(World):
    board: CampaignBoard
    is_ranking = False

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
        is_spare = id in self.board.scenario.holdings and not self.board.state.has_had(id)
        return holding_of(self.board.scenario, id) if is_spare else super().piece(id)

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
        # The standings are worked out in a world of their own.
        from campaign.rules.open_campaign import standings

        return standings.of(self.board).ranks(self.board)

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
            if piece.group in column.groups:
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
                yield from ((id, piece) for piece in pieces if self.sees(board.reader, piece, id))

    # Prices

    def _price_at(self, key: str) -> Price | None:
        table, id, name = key.split(".")
        return getattr(getattr(self.board.scenario, table).get(id), name, None)

    def _names_of_price(self, key: str, seat: str | None, piece: str | None) -> Names:
        table, id, name = key.split(".")
        it = _PRICES[table][name]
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
            whom = some_of(list(dict.fromkeys(names)), "of them")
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
