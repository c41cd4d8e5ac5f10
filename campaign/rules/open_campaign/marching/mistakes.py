"""The mistakes in a map's keys and in its armies, each named by its key."""

from collections.abc import Iterator, Sequence

from battles.engine import Malformed, if_unknown, mistake, suggestion
from battles.engine.kit.validation import if_taken
from campaign.kit.maps import ground_mistakes
from campaign.rules.open_campaign.file.map_keys import Army, MapKeys
from campaign.rules.open_campaign.file.scenario import OpenCampaign, Position, Seat

Mistakes = Iterator[Malformed]

# The map's marks and its sheets' columns, which no field of the same pieces may be called.
_TAKEN = {
    **dict.fromkeys(("holdings", "places"), ("terrain", "worth", "income", "seen", "age")),
    "battles": ("other_end",),
    "armies": ("status", "strength", "to", "turns", "units", "battle", "seen", "age"),
}
_MARKS = ("army", "place", "stance", "garrison")
_SUPPLY_WORDS = ("supply", "stock", "depot", "carries", "eats", "hungry")


def armies_in(file: OpenCampaign) -> Iterator[tuple[str, Army]]:
    for key, position in file.positions():
        yield from ((f"{key}.armies[{n}]", army) for n, army in enumerate(position.armies))


def lasting_mistakes(file: OpenCampaign) -> Mistakes:
    if not (keys := file.map):
        for id in (id for id, it in file.fields.items() if it.of in ("armies", "places")):
            yield mistake(f"fields.{id}.of", "there is no [map]")
        yield from (mistake(key, "there is no [map]") for key, _ in armies_in(file))
        return
    yield from ground_mistakes(keys.ground)
    yield from _stances(keys)
    yield from _supply(file, keys)
    for id, column in file.fields.items():
        if id in (*_MARKS, *_TAKEN.get(column.of, ())):
            yield mistake(f"fields.{id}", f"{id!r} means something on a map. Choose another id")
    yield from if_taken(((f"statuses.{id}", id) for id in file.statuses), _MARKS)
    battles = {"map": keys.battle} | {
        f"map.terrain.{id}": t.battle for id, t in keys.terrain.items()
    }
    for id, place in keys.places.items():
        battles[key := f"map.places.{id}"] = place.battle
        for coin in place.income:
            yield from if_unknown(f"{key}.income.{coin}", "resource or thing", coin, file.goods)
    for key, kind in battles.items():
        yield from if_unknown(f"{key}.battle", "battle", kind, file.battles) if kind else ()
    yield from _armies(keys, "newcomer", file.newcomer)


def _stances(keys: MapKeys) -> Mistakes:
    stances = keys.all_stances
    yield from if_unknown("map.stance", "stance", keys.usual_stance, stances)
    if not any(stance.moves for stance in stances.values()):
        yield mistake("map.stances", "none of them moves, so no army could march")
    for id, stance in stances.items():
        for other, own in stance.meets.items():
            yield from if_unknown(
                key := f"map.stances.{id}.meets.{other}", "stance", other, stances
            )
            theirs = stances[other].meets.get(id, own) if other in stances else own
            if own != theirs and id < other:
                problem = f"this is {own!r}, but map.stances.{other}.meets.{id} is {theirs!r}"
                yield mistake(key, f"{problem}. Give only one of them")


def _supply(file: OpenCampaign, keys: MapKeys) -> Mistakes:
    for id, place in keys.places.items():
        if place.makes and place.stock is None:
            yield mistake(f"map.places.{id}.makes", "only a depot makes supply. Give it a `stock`")
    if not (supply := keys.supply):
        given = [f"map.places.{id}.stock" for id, it in keys.places.items() if it.stock is not None]
        given += [f"{key}.supply" for key, army in armies_in(file) if army.supply is not None]
        yield from (mistake(key, "there is no [map.supply]") for key in given)
        return
    if supply.convoys and len(keys.depots) < 2:
        yield mistake("map.supply.convoys", "they need two depots. Give some places a `stock`")
    for table in ("fields", "statuses", "resources", "things"):
        for id in (id for id in getattr(file, table) if id in _SUPPLY_WORDS):
            yield mistake(f"{table}.{id}", f"{id!r} is a word of [map.supply]. Choose another id")


def opening_mistakes(file: OpenCampaign) -> Mistakes:
    if not (keys := file.map):
        return
    seats = [seat.id for seat in file.seats]
    for id, place in keys.places.items():
        if place.owner:
            yield from if_unknown(f"map.places.{id}.owner", "seat", place.owner, seats)
    for n, seat in enumerate(file.seats):
        yield from _armies(keys, f"seats[{n}]", seat)


def ids_mistakes(file: OpenCampaign, ids: Sequence[tuple[str, str]]) -> Mistakes:
    """Each id comes after its key. A cell's would be taken for the cell."""
    for key, id in ids:
        if file.map and id not in file.map.places and file.map.ground.has(id):
            yield mistake(key, f"{id!r} is a cell of the grid. Choose another id")


def _armies(keys: MapKeys, whose: str, position: Seat | Position) -> Mistakes:
    members = (*position.units, *position.leaders)
    own, ground = [member.id for member in members if member.id], keys.ground
    listed = {id for army in position.armies for id in army.units or ()}
    has_spare = any(member.id not in listed for member in members)
    seen, names = set[str](), set[str]()
    for n, army in enumerate(position.armies):
        key = f"{whose}.armies[{n}]"
        if (spot := ground.id_of(army.place)) is None:
            hint = suggestion(army.place, keys.places)
            yield mistake(f"{key}.place", f"there is no place {army.place!r}.{hint}")
        elif not ground.can_stand(spot):
            yield mistake(f"{key}.place", f"no army can stand at {ground.name(spot)}")
        if army.stance:
            yield from if_unknown(f"{key}.stance", "stance", army.stance, keys.all_stances)
        if army.id and whose == "newcomer":
            yield mistake(f"{key}.id", f"every newcomer gets {army.name}, so it can have no id")
        if army.name.casefold() in names:
            yield mistake(f"{key}.name", f"this seat has an army called {army.name} already")
        names.add(army.name.casefold())
        if not (has_spare if army.units is None else army.units):
            yield mistake(f"{key}.units", "it would have nobody. List its units by their ids")
        has_spare = has_spare and army.units is not None
        for i, id in enumerate(army.units or ()):
            yield from if_unknown(f"{key}.units[{i}]", "unit or leader of this seat", id, own)
            if id in seen:
                yield mistake(f"{key}.units[{i}]", f"{id!r} is in an army already")
            seen.add(id)
