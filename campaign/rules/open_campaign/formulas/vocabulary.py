"""What an open campaign's formulas may read, and what its effects may name."""

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from battles.effects import Price, SeenBy
from battles.engine import Malformed, Piece, card_kind
from campaign.kit import FATE, FIGURES
from campaign.kit.audiences import narrowest
from campaign.kit.effects.places import places_in
from campaign.kit.effects.vocabulary import Vocabulary
from campaign.kit.formulas.columns import RANK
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
)
from campaign.kit.formulas.language import Definition, Language
from campaign.kit.formulas.names import (
    ANYTHING,
    FLAG,
    NUMBER,
    TEXT,
    Field,
    Kind,
    ListOf,
    Scope,
    Stored,
    Type,
    item_of,
    name_of,
)
from campaign.kit.formulas.parsing import Formula
from campaign.kit.marks import TALLIES
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.file.entries import Pick
from campaign.rules.open_campaign.file.scenario import WINS, Action, OpenCampaign
from campaign.rules.open_campaign.marks import CARD, FACE
from campaign.rules.open_campaign.stages import stage_id
from campaign.rules.open_campaign.theatre.names import AN_ARMY, ARMY_VALUES, map_fields, map_names

# What has a field, by its `of`.
OWNERS: Mapping[str, Kind] = {
    **dict.fromkeys(("all", "units", "leaders"), PIECE),
    "seats": SEAT,
    **dict.fromkeys(("holdings", "places"), HELD),
    "armies": AN_ARMY,
    "battles": BATTLE,
    "things": THING,
    "campaign": CAMPAIGN,
}
_TYPES: Mapping[type, Type] = {bool: FLAG, int: NUMBER, str: TEXT, list: ListOf(TEXT)}
_AS_KNOWN = "as far as known"
_ON_ROSTERS = {
    SEAT: ("units", "leaders", "fit", "captives", FIGURES.name),
    BATTLE: ("fought", "casualties"),
}
# Each table's prices, and what `it` is in each.
PRICES: Mapping[str, Mapping[str, Kind | None]] = {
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
    if file.map:
        fields[AN_ARMY] = {**ARMY_VALUES}
    if file.map and file.map.supply:
        fields[AN_ARMY]["supply"] = fields[HELD]["stock"] = NUMBER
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
    for kind, fields in map_fields(file.map, file.options.rosters).items() if file.map else ():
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
    if not file.map:
        return Language(own, names, computed, [AN_ARMY])
    usual = _behind_the_fog(own, file.map.armies_seen_by)
    language = Language(own, map_names(file.map) | names, computed, [AN_ARMY])
    language.remember(_AS_KNOWN, lambda: usual)
    return language


def _behind_the_fog(own: dict[Kind, dict[str, Field]], level: SeenBy) -> dict[Field, SeenBy]:
    """Makes secrets of who holds what. Gives each such field with the secrecy that it had."""
    stored = (name for name, it in own[HELD].items() if isinstance(it, Stored))
    names = [(SEAT, "holdings"), (SEAT, "places"), *((HELD, it) for it in ("owner", *stored))]
    usual = {}
    for kind, name in names:
        was = own[kind].get(name) or kind.fields[name]
        own[kind][name] = _secret(was, narrowest([was.seen_by, level]))
        usual[own[kind][name]] = was.seen_by
    return usual


def as_far_as_known(language: Language) -> Mapping[Field, SeenBy]:
    """What fog hides, and the standings and endings may read: each seat is shown what it knows."""
    return language.remember(_AS_KNOWN, dict)


def _secret(field: Field, seen_by: SeenBy) -> Field:
    return dataclasses.replace(field, seen_by=seen_by)


def _secret_lists(file: OpenCampaign) -> dict[Kind, dict[str, Field]]:
    """A seat's hand, and whatever lists or counts its pieces."""

    def hand(world: Any, seat: str) -> list[str]:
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
    def read(world: Any, owner: str) -> Any:
        group = "thing" if kind is THING else None
        return world.stored(
            Piece(id=owner, name="", group=group) if group else world.piece(owner), id
        )

    return Field(type, read) if kind is THING else Stored(type, read, id)


def _status(id: str) -> Field:
    return Stored(FLAG, lambda w, piece: id in forces.statuses_of(w.board, w.piece(piece)), id)


def _tally(id: str) -> Field:
    def read(world: Any, seat: str) -> int:
        battle = world.in_hand("battle")
        return world.piece(battle)[TALLIES].get(seat, {}).get(id, 0) if battle else 0

    return Field(NUMBER, read, needs="battle")


def _marks_of_campaign(file: OpenCampaign) -> dict[str, Field]:
    """Each that an effect or the opening gives, of the type that it is last given."""
    effects = (effect for _, effect in places_in(file).every.values() if not effect.on)
    given = [(each.mark, each.value) for each in effects if each.mark and "." not in each.mark]
    given += file.opening.marks.items() if file.opening else ()

    def field(mark: str, sort: type) -> Field:
        def read(world: Any, _: str) -> Any:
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
    for table, names in PRICES.items():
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
