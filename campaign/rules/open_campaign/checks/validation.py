"""The mistakes in a campaign's file that its types cannot catch, each named by its key."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import get_args

from battles.effects import Effect
from battles.effects.tables import dice_mistakes
from battles.engine import Fate, Json, Limit, Malformed, if_unknown, listed, mistake
from battles.engine.kit.validation import if_taken
from battles.engine.schema.decoding import raise_first
from battles.engine.story.values import POINTS
from campaign.kit import FIGURES
from campaign.kit.formulas.columns import standings_mistakes, with_columns_shown
from campaign.kit.formulas.kinds import FOR_A_SEAT
from campaign.kit.seats import RESERVED_IDS
from campaign.rules.open_campaign.checks.entry_mistakes import checked, entry_mistakes
from campaign.rules.open_campaign.checks.idle import idle_effects
from campaign.rules.open_campaign.checks.secret_checks import secret_mistakes
from campaign.rules.open_campaign.file.amounts import NO_LAST_TURN
from campaign.rules.open_campaign.file.map_keys import ARMY, PLACE, PLACES
from campaign.rules.open_campaign.file.scenario import (
    ENEMY,
    WINS,
    Member,
    OpenCampaign,
    Shown,
)
from campaign.rules.open_campaign.forces import GROUPS, OWN_MARKS
from campaign.rules.open_campaign.formulas.vocabulary import priced, vocabulary_of
from campaign.rules.open_campaign.marching import mistakes as map_mistakes
from campaign.rules.open_campaign.opening import NOT_MARKS, opening_form, opening_slips
from campaign.rules.open_campaign.screen import FileScreen

Mistakes = Iterator[Malformed]

_SORTS = {bool: "true or false", int: "a whole number", str: "text", list: "a list of texts"}
# The sheets of these have such columns already, or their pieces have such marks.
_OWN_COLUMNS = {
    "seats": ("team", "status", POINTS, WINS),
    **dict.fromkeys(("holdings", "places"), ("about", "at_stake_in")),
    "battles": (
        *("turn", "played_on", "played", "winner", "winners", "holds", "note", POINTS, "sides"),
        *("status", "day", "stake", "friendly", "briefing", "reported", "present"),
    ),
    "things": ("count", "limit", "upkeep", "weight"),
    "campaign": NOT_MARKS,
}
# Where a target can never mean anybody. A table or a card might be reached from anywhere.
_PEACE = ("each_turn", "resources.", "actions.")
_NO_SUBJECT = {"fought": _PEACE, "leader": (*_PEACE, "aftermath.", "after.", "battles.")}


class ValidatedCampaign(OpenCampaign, frozen=True, kw_only=True):
    """The file as the engine reads it. The rules need only its data, which is `OpenCampaign`."""

    @cached_property
    def secrecy_screen(self) -> FileScreen:
        return FileScreen(self)

    def mistakes(self) -> Mistakes:
        yield from self._lasting_mistakes()
        yield from self.opening_mistakes()

    def check(self) -> None:
        raise_first(self._lasting_mistakes())

    def _lasting_mistakes(self) -> Mistakes:
        for check in (_ids, _options, _goods, _prices, _fields, _kinds, _battles, _effects):
            yield from check(self)
        yield from map_mistakes.lasting_mistakes(self)
        yield from entry_mistakes(self)
        yield from secret_mistakes(self)
        if self.standings:
            yield from standings_mistakes(self.standings, vocabulary_of(self).language)

    @classmethod
    def with_written_order(cls, data: Json) -> Json:
        standings = with_columns_shown(data.get("standings"))
        return {**data, "standings": standings, "shown": _as_written(data), **_implied(data)}

    def opening_mistakes(self) -> Mistakes:
        for id, thing in self.goods.items():
            yield from _over_limit(f"{self.key_of(id)}.start", thing.start, thing.limit)
        yield from _seats(self)
        yield from map_mistakes.opening_mistakes(self)

    def idle_entries(self) -> Mistakes:
        return idle_effects(self)

    def harmless_slips(self) -> Mistakes:
        return opening_slips(self)

    def opening_form(self) -> dict[str, Limit]:
        return opening_form(self)


def _as_written(data: Json) -> object:
    """`shown`, with every entry that it leaves out. What is malformed is left to be named."""
    if not isinstance(shown := data.get("shown", {}), dict):
        return shown
    whole = dict(shown)
    for key in Shown.__struct_fields__:
        first, table = shown.get(key, []), data.get(key)
        if isinstance(first, list) and isinstance(table, dict):
            whole[key] = [*first, *(id for id in table if id not in first)]
    return whole


def _implied(data: Json) -> Json:
    """The order of each action's picks, and no last turn for a campaign that `ends` otherwise."""
    found: Json = {}
    if isinstance(actions := data.get("actions"), dict):
        found["actions"] = {id: _with_picks_in_order(each) for id, each in actions.items()}
    options = data.get("options")
    if isinstance(options, dict) and options.get("ends") and not data.get("stages"):
        found["options"] = {"turns": NO_LAST_TURN, **options}
    return found | _implied_by_the_map(data.get("map"), found.get("options", options or {}))


def _implied_by_the_map(keys: object, options: object) -> Json:
    """It is won by its places, and its armies start in the stance that is written first."""
    if not (isinstance(keys, dict) and isinstance(options, dict)):
        return {}
    usual = {"victory": PLACES} if keys.get("places") else {}
    # An umpire who plays sees nobody's units, and so cannot enter their losses.
    usual |= {"results": "rival"} if keys.get("umpire_plays") else {}
    stances = keys.get("stances")
    first = next(iter(stances), None) if isinstance(stances, dict) else None
    return {"options": usual | options, "map": {**keys, "stance": keys.get("stance") or first}}


def _with_picks_in_order(action: object) -> object:
    if not isinstance(action, dict):
        return action
    picks, first = action.get("pick"), action.get("order", [])
    if not (isinstance(picks, dict) and isinstance(first, list)):
        return action
    return {**action, "order": [*first, *(name for name in picks if name not in first)]}


def _ids(file: OpenCampaign) -> Mistakes:
    def keyed(table: str) -> list[tuple[str, str]]:
        return [(f"{table}.{id}", id) for id in getattr(file, table)]

    seats = [(f"seats[{i}].id", seat.id) for i, seat in enumerate(file.seats)]
    pieces = [(f"{key}.id", member.id) for key, member, _ in _members(file) if member.id]
    pieces += [(f"{key}.id", army.id) for key, army in map_mistakes.armies_in(file) if army.id]
    pieces += [(f"map.places.{id}", id) for id in (file.map.places if file.map else ())]
    yield from if_taken(every := [*seats, *pieces, *keyed("holdings")], (*RESERVED_IDS, ENEMY))
    yield from map_mistakes.ids_mistakes(file, every)
    for key, id in (*seats, *pieces):
        if id.startswith(f"{ENEMY}-"):
            yield mistake(key, f"an id that starts with {ENEMY}- is one of the enemy's")
    yield from if_taken([*keyed("resources"), *keyed("things")], (FIGURES.name, WINS, POINTS))
    yield from if_taken(keyed("fields"), OWN_MARKS)
    yield from if_taken(keyed("kinds"), (*GROUPS, "unit"))
    if file.muster:
        yield mistake("muster", "a campaign's forces are in its seats")
    if file.table:
        yield mistake("table", "this goes under [open_table]")


def _options(file: OpenCampaign) -> Mistakes:
    for id in file.options.catch_up:
        yield from if_unknown(f"options.catch_up.{id}", "resource", id, file.goods)
    counted = [*file.goods, FIGURES.name, WINS]
    measures = [*counted, POINTS, *([PLACES] if file.map else [])]
    yield from if_unknown("options.victory", "resource", file.options.victory, measures)
    for i, id in enumerate(file.options.headline):
        yield from if_unknown(f"options.headline[{i}]", "resource", id, counted)


def _goods(file: OpenCampaign) -> Mistakes:
    for id, thing in file.goods.items():
        if id in (thing.cost or ()):
            yield mistake(f"{file.key_of(id)}.cost.{id}", "nothing is bought with itself")
        yield from _values(file, f"{file.key_of(id)}.fields", thing.fields, "thing")
    for id, resource in file.resources.items():
        key, language = f"resources.{id}", vocabulary_of(file).language
        for name, text in (("income", resource.income), ("upkeep", resource.upkeep)):
            if isinstance(text, str):
                yield from language.mistakes(
                    f"{key}.{name}", text, FOR_A_SEAT, rolls=name == "income"
                )
        paid = resource.upkeep or any(id in kind.upkeep for kind in file.kinds.values())
        if resource.shortage and not paid:
            yield mistake(f"resources.{id}.upkeep", "with no upkeep, there is never a shortage")


def _over_limit(key: str, value: object, limit: int | None) -> Mistakes:
    if limit is not None and isinstance(value, int) and value > limit:
        yield mistake(key, f"{value} is over the limit of {limit}")


def _prices(file: OpenCampaign) -> Mistakes:
    language = vocabulary_of(file).language
    for key, price, scope in priced(file):
        for coin, amount in price.items():
            if not key.endswith(".upkeep"):
                yield from if_unknown(f"{key}.{coin}", "resource or thing", coin, file.goods)
            if isinstance(amount, str):
                yield from language.mistakes(f"{key}.{coin}", amount, scope)


def _fields(file: OpenCampaign) -> Mistakes:
    for id, column in file.fields.items():
        if column.roll:
            yield from dice_mistakes(f"fields.{id}.roll", column.roll)
        if not column.roll or column.start:
            yield from _value(file, f"fields.{id}.start", id, column.start)
        if id in _OWN_COLUMNS.get(column.of, ()) or (column.of == "seats" and id in file.goods):
            yield mistake(f"fields.{id}", f"{id!r} means something already. Choose another id")
        if column.limit is not None and column.least > column.limit:
            yield mistake(f"fields.{id}.least", f"it is over the limit of {column.limit}")
        if column.aftermath and not column.is_on_rosters:
            yield mistake(f"fields.{id}.aftermath", "only units and leaders earn it in a result")
        if column.roll and column.of == "things":
            yield mistake(f"fields.{id}.roll", "a thing's fields are the file's, and never rolled")
        for name in ("roll", "least", "limit", "aftermath", *(["start"] if column.formula else [])):
            if getattr(column, name) and not column.is_number:
                what = "has no formula" if column.formula else "starts as a number"
                yield mistake(f"fields.{id}.{name}", f"this is for a field that {what}")
    for id, fault in vocabulary_of(file).language.faults.items():
        yield mistake(f"fields.{id}.formula", fault)
    yield from _given_fields(file)


def _given_fields(file: OpenCampaign) -> Mistakes:
    for id, holding in file.holdings.items():
        yield from _values(file, f"holdings.{id}.fields", holding.fields, "holding")
    for id, place in file.map.places.items() if file.map else ():
        yield from _values(file, f"map.places.{id}.fields", place.fields, "holding", PLACE)
    for key, army in map_mistakes.armies_in(file):
        yield from _values(file, f"{key}.fields", army.fields, ARMY)
    yield from _values(file, "newcomer.fields", file.newcomer.fields, "seat")


def _values(
    file: OpenCampaign, key: str, values: Mapping[str, object], group: str, kind: str = ""
) -> Mistakes:
    for id, value in values.items():
        yield from if_unknown(f"{key}.{id}", "field", id, file.fields)
        if id in file.fields:
            yield from _value(file, f"{key}.{id}", id, value)
            if file.fields[id].formula:
                yield mistake(f"{key}.{id}", "this field is worked out by its formula")
            elif not file.fields[id].is_for(group, kind):
                whose = {"all": "units and leaders have", "campaign": "the campaign has"}
                of = file.fields[id].of
                yield mistake(f"{key}.{id}", f"only {whose.get(of, f'{of} have')} this field")


def _value(file: OpenCampaign, key: str, id: str, value: object) -> Mistakes:
    column = file.fields[id]
    if type(value) is not type(column.start):
        yield mistake(key, f"{id} is {_SORTS[type(column.start)]}, as its `start` is")
    yield from _over_limit(key, value, column.limit)
    # A field that does not say how low it goes has always taken any start.
    if column.least and isinstance(value, int) and value < column.least:
        yield mistake(key, f"{value} is under the least, which is {column.least}")


def _kinds(file: OpenCampaign) -> Mistakes:
    for id, kind in file.kinds.items():
        group = "leader" if kind.leader else "unit"
        yield from _values(file, f"kinds.{id}.fields", kind.fields, group)
        for coin in kind.upkeep:
            yield from if_unknown(f"kinds.{id}.upkeep.{coin}", "resource", coin, file.resources)
        if kind.leader and kind.figures > 1:
            yield mistake(f"kinds.{id}.figures", "a leader is one figure")


def _members(file: OpenCampaign) -> Iterator[tuple[str, Member, str]]:
    for key, seat in file.positions():
        for group, members in (("unit", seat.units), ("leader", seat.leaders)):
            yield from ((f"{key}.{group}s[{j}]", m, group) for j, m in enumerate(members))


def _holdings(file: OpenCampaign) -> Mistakes:
    seats = [seat.id for seat in file.seats]
    for id, holding in file.holdings.items():
        if holding.spare and holding.owner:
            yield mistake(f"holdings.{id}.spare", "a spare is out of play, and so has no owner")
        if holding.owner:
            yield from if_unknown(f"holdings.{id}.owner", "seat", holding.owner, seats)


def _seats(file: OpenCampaign) -> Mistakes:
    if not file.seats and file.options.pace == "turns":
        yield mistake("seats", "a campaign that goes in turns starts with a seat at least")
    yield from _holdings(file)
    for member in (*file.newcomer.units, *file.newcomer.leaders):
        if member.id:
            yield mistake("newcomer", f"every newcomer gets {member.name}, so it can have no id")
    for i, each in enumerate(file.seats):
        yield from _values(file, f"seats[{i}].fields", each.fields, "seat")
    for whose, seat in file.positions():
        for id, n in seat.start.items():
            yield from if_unknown(key := f"{whose}.start.{id}", "resource", id, file.goods)
            yield from _over_limit(key, n, file.goods[id].limit if id in file.goods else None)
    for key, member, group in _members(file):
        if member.kind:
            yield from if_unknown(f"{key}.kind", "kind", member.kind, file.kinds)
        if (kind := file.kinds.get(member.kind or "")) and kind.leader != (group == "leader"):
            yield mistake(f"{key}.kind", f"{member.kind!r} is not a kind of {group}")
        if group == "leader" and (member.figures or 1) > 1:
            yield mistake(f"{key}.figures", "a leader is one figure")
        yield from _values(file, f"{key}.fields", member.fields, group)
        yield from _condition(file, key, member, group)
        for j, id in enumerate(member.gear):
            yield from if_unknown(f"{key}.gear[{j}]", "thing", id, file.things)


def _condition(file: OpenCampaign, key: str, member: Member, group: str) -> Mistakes:
    """What a campaign under way has done to a unit or a leader."""
    if member.fate and group != "leader":
        yield mistake(f"{key}.fate", "only a leader has a fate. Leave out a unit that is gone")
    if member.size and group == "leader":
        yield mistake(f"{key}.size", "a leader is one figure")
    if member.size and (member.figures or 0) > member.size:
        yield mistake(f"{key}.figures", f"its full size is {member.size}")
    for mark, value in member.marks.items():
        name, modifies, _ = mark.partition(".")
        column = file.fields.get(name)
        if name in OWN_MARKS or (column and not modifies):
            yield mistake(f"{key}.marks", f"{name!r} is no mark. Give it in its own key or field")
        elif modifies and not (column and column.is_number and column.is_for(group)):
            yield mistake(f"{key}.marks", f"it has no number field {name!r} to modify")
        elif modifies and type(value) is not int:
            yield mistake(f"{key}.marks", f"the modifier {mark!r} is a whole number")


def _battles(file: OpenCampaign) -> Mistakes:
    for id, battle in file.battles.items():
        key = f"battles.{id}"
        if battle.sides == "rival" and len(file.seats) == 1:
            yield mistake(f"{key}.sides", 'one seat has no rival, so give sides = "alone"')
        for kind, fielded in battle.troops.items():
            at = f"{key}.troops.{kind}"
            yield from if_unknown(at, "kind", kind, [*file.kinds, "unit", "leader"])
            for mark, column in fielded.fields.items():
                yield from if_unknown(f"{at}.fields.{mark}", "field", column, file.fields)
    setups = {f"battles.{id}.setup": battle.setup for id, battle in file.battles.items()}
    for key, setup in {**setups, "open_table": file.open_table}.items():
        for name in sorted({"extends", "muster", "ruleset", "seats"} & set(setup)):
            yield mistake(f"{key}.{name}", "the campaign sets this")
    for id, tally in file.aftermath.items():
        if len(id) > 35:
            yield mistake(f"aftermath.{id}", "this id is at most 35 characters")
        for i, name in enumerate(tally.battles):
            yield from if_unknown(f"aftermath.{id}.battles[{i}]", "battle", name, file.battles)


def _effects(file: OpenCampaign) -> Mistakes:
    found = checked(file)
    yield from found.mistakes
    for key, effect, _ in found.seen:
        yield from _mark(file, key, effect)
        if key.startswith(_NO_SUBJECT.get(effect.on or "", ())) and effect.on not in found.named:
            problem = f"{effect.on!r} means nobody here. Did you mean 'units' or 'leaders'?"
            yield mistake(f"{key}.on", problem)


def _mark(file: OpenCampaign, key: str, effect: Effect) -> Mistakes:
    name, modifies, _ = (effect.mark or "").partition(".")
    column = file.fields.get(name)
    if modifies and effect.on:
        yield from if_unknown(f"{key}.mark", "number field", name, file.roster_numbers)
    elif name == "fate" and effect.on:
        if effect.value not in (fates := list(get_args(Fate))):
            yield mistake(f"{key}.value", f"a fate is {listed(fates, 'or')}")
        if effect.lasts:
            yield mistake(f"{key}.lasts", "a fate does not lapse")
    elif name in NOT_MARKS:
        yield mistake(f"{key}.mark", f"a mark cannot be called {name!r}")
    elif column and (column.of == "campaign" or (column.formula and effect.on)):
        yield mistake(f"{key}.mark", f"{name!r} is a field that no mark can change")
    elif column and effect.on:
        yield from _value(file, f"{key}.value", name, effect.value)
        if effect.lasts:
            problem = f'a field does not lapse. For a turn, use a modifier: mark = "{name}.why"'
            yield mistake(f"{key}.lasts", problem)
