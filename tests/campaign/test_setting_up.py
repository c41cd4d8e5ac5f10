"""What the desk is given: the gallery, forms that ask for no id, costs, and the list of games."""

import re

import pytest
from msgspec import inspect as mi

from battles.effects import Effect
from battles.engine.schema.decoding import bare, part_type, type_info
from campaign import registry
from campaign.reading.powers import correctable
from campaign.reading.shelf import shelf
from campaign.setting_up.gallery import gallery
from campaign.setting_up.key_fields import is_id
from campaign.setting_up.scenario_forms import review, scenario_form
from campaign.setting_up.set_up_notes import common_notes, names_for, notes_of
from tests.campaign.club.league import League
from tests.driving import Driver
from tests.sampling import SHORT_GAMES, sampled

SHIPPED = [id for id in registry.all_scenario_ids() if not id.startswith("shells/")]


def test_the_gallery_has_campaigns_first_and_a_plug_in_that_says_nothing_of_itself():
    posters = gallery()
    kinds = [each.kind for each in posters]
    assert kinds == sorted(kinds, reverse=True) and posters[0].id == "open/league"
    by_id = {each.id: each for each in posters}
    assert set(by_id) == set(registry.all_scenario_ids())
    assert by_id["open/league"].players == "Any number of players"
    assert by_id["warband/desert"].length == "Up to 4 rounds"
    assert by_id["shells/game"].players == "2 players"


def test_each_range_of_players_in_the_gallery_can_be_seated():
    ranges = {p.id: re.match(r"(\d+) to (\d+)", p.players) for p in gallery()}
    counted = [id for id in ranges if ranges[id] and id != "open/table"]
    assert len(counted) == 4
    for id in counted:
        least, most = map(int, ranges[id].groups())
        for count in (least - 1, least, most, most + 1):
            form = review({"extends": id, "options": {"players": count}}).form
            seated = len(form.seats) - 1 if form else None
            assert seated == (count if least <= count <= most else None), id


def walk(field, kind, values, key=()):
    """Each field, with its type, its values in a scenario, and its key."""
    values = [value for value in values if value is not None]
    yield field, kind, values, key
    if field.kind in ("rows", "list"):
        kind, values = kind and part_type(kind, 0), [item for each in values for item in each]
    if field.kind == "list":
        yield from walk(field.fields[0], kind, values, key)
    elif field.kind == "each":
        inner = key if field.fields[0].kind == "group" else (*key, "value")
        entries = [entry for table in values for entry in table.values()]
        yield from walk(field.fields[0], part_type(kind, ""), entries, inner)
    elif field.kind in ("rows", "group") and not field.ways:
        for part in field.fields:
            own = [row.get(part.name) for row in values]
            yield from walk(part, part_type(kind, part.name), own, (*key, part.name))
    for way in field.ways if field.kind == "rows" else ():
        for part in way.fields:
            yield part, part_type(kind, part.name), [], ("effect", part.name)


def fields_of(id):
    ruleset, scenario = registry.scenario(id)
    for field in scenario_form(ruleset, scenario).fields:
        kind = part_type(type_info(ruleset.scenario), field.name)
        yield from walk(field, kind, [scenario.get(field.name)], (field.name,))


def entries(held, key):
    if held is None:
        return []
    if key:
        rows = held.values() if isinstance(held, dict) else held
        inner = rows if key[0] == "*" else [held.get(key[0])]
        return [id for each in inner for id in entries(each, key[1:])]
    if isinstance(held, dict):
        return [held["id"]] if "id" in held else list(held)
    return [row if isinstance(row, str) else row.get("id", row.get("seat")) for row in held]


# These name nothing in the scenario, so any words will do.
OWN_WORDS = {
    "antares": set(),
    "expedition": {
        "traits",
        "battles.enemy",
        "battles.party.kind",
        "effect.mark",
        "effect.let",
        "effect.pick",
    },
    "kings": {"hindrances", "grounds.hinders"},
    "mordheim": set(),
    "open-campaign": {
        "battles.enemies.kind",
        "battles.troops.as",
        # Each of these is a cell of a grid, or may be.
        *("map.grid.roads", "map.grid.rivers", "map.grid.bridges", "map.places.cell"),
        *("seats.armies.place", "newcomer.armies.place"),
        "effect.mark",
        "effect.let",
        "effect.pick",
        "effect.as",
    },
    "open-table": {"terrain.kind", "pieces.kind"},
    "passage": set(),
    "tusk": {"terrain.kind"},
    "warband": {"effect.let", "effect.pick", "effect.as"},
}


@pytest.mark.parametrize("id", SHIPPED)
def test_no_field_asks_for_an_id_and_each_list_has_what_the_scenario_names(id):
    ruleset, scenario = registry.scenario(id)
    words = set()
    for field, kind, values, key in fields_of(id):
        if field.kind == "text" and is_id(kind) and not field.made and field.choices != []:
            assert field.takes_id, key
            words.add(".".join(key))
        if field.among:
            assert {each.split(".")[0] for each in field.among} <= set(scenario), key
            offered = [id for each in field.among for id in entries(scenario, each.split("."))]
            named = [key for table in values for key in table] if field.kind == "each" else values
            assert set(named) <= {*offered, *(each.value for each in field.choices)}, key
    if ruleset.name == "open-table":
        words = {each for each in words if not each.startswith("effect.")}
    assert words == OWN_WORDS[ruleset.name]


@pytest.mark.parametrize("id", sampled(SHIPPED, quick=SHORT_GAMES))
def test_a_scenario_that_offers_both_units_starts_in_either(id):
    ruleset, scenario = registry.scenario(id)
    offered = "unit" in [field.name for field in scenario_form(ruleset, scenario).fields]
    assert offered == (ruleset.name not in ("mordheim", "warband", "expedition"))
    other = {"cm": "in", "in": "cm"}[scenario["unit"]]
    assert not offered or review({**scenario, "unit": other}).form.scenario["unit"] == other


def every_key(kind, key=()):
    kind = bare(kind)
    yield key
    if isinstance(kind, mi.StructType | mi.NamedTupleType) and len(key) < 8:
        for field in kind.fields:
            yield from every_key(field.type, (*key, field.encode_name))
    elif isinstance(kind, mi.CollectionType):
        yield from every_key(kind.item_type, key)
    elif isinstance(kind, mi.DictType):
        is_table = isinstance(bare(kind.value_type), mi.StructType)
        yield from every_key(kind.value_type, key if is_table else (*key, "value"))


def test_every_note_is_about_a_key_and_a_scenario_that_exist():
    ways = common_notes().ways.values()
    roles = {f"effect.{role}" for way in ways for role in (*way.needs.values(), *way.may)}
    for ruleset in registry.rulesets():
        notes = notes_of(ruleset)
        names = {name for key in every_key(type_info(ruleset.scenario)) for name in names_for(key)}
        asks = [*notes.asks, *(key for each in notes.scenarios.values() for key in each.asks or ())]
        assert {*notes.keys, *(f".{key}" for key in (*asks, *notes.forces))} <= names | roles
        shelf = ruleset.shelf or ruleset.name
        assert {f"{shelf}/{name}" for name in notes.scenarios} <= set(registry.all_scenario_ids())


def test_every_key_of_an_effect_is_asked_in_some_way():
    asked = {key for way in common_notes().ways.values() for key in (*way.needs, *way.may)}
    assert asked == set(Effect.__struct_encode_fields__)


def test_corrections_are_named_as_the_game_names_them(service):
    league = League.of(service, seats=2)
    league.umpire("rename", id="ants", name="The Red Ants")
    league.arrange("ants", "bees")
    state = service.game(league.id).state()
    labels = {each.field.label for each in correctable(registry.ruleset_of(state), state)}
    assert {"Experience", "Other gear", "Briefing for The Red Ants"} <= labels


def costs(source):
    return {each.key: (each.cost, each.most) for each in review(source).costs}


def test_a_force_has_its_cost_though_it_is_too_dear_and_half_filled_in():
    prices = {"kinds": {"captain": {"gold": 60}}, "gear": {"sword": {"gold": 10}}}
    warriors = [{"kind": "captain", "gear": ["sword", None]}, {"name": "Of no kind yet"}]
    band = {"options": {"gold": 50}, "private": {"red": {"warriors": warriors}}}
    assert costs({"extends": "warband/desert", **prices, **band})["private.red"] == (70, 50)

    party = {"seat": "a", "name": "A", "enters": [1, 1], "bases": ["hunters", "hunters", None]}
    hunt = {"points": 5, "bases": {"hunters": {"points": 3}}, "parties": [party]}
    assert costs({"extends": "tusk/the-hunt", **hunt}) == {"parties[0].bases": (6, 5)}

    squads = {"squads": {"algoryn-trooper": {"points": 90}}, "options": {"points": 200}}
    gulper = {"extends": "antares/gulper", "forces": {"red": ["algoryn-trooper"] * 3}, **squads}
    assert costs(gulper)["forces.red"] == (270, 200)

    force = [{"id": "a", "name": "A", "kind": "regular-infantry"}, {"id": "b", "name": "B"}]
    column = {"force": force, "points": 5, "kinds": {"regular-infantry": {"points": 7}}}
    assert costs({"extends": "expedition/wilkinson", **column}) == {"force": (7, 5)}


def test_a_review_gives_every_mistake_at_its_key():
    draft = {"name": "", "options": {"turns": 0}, "each_turn": [{"roll": "weather"}]}
    found = review({"extends": "open/campaign", **draft})
    assert found.form is None
    assert {key for key, _ in found.mistakes} == {"name", "options.turns", "each_turn[0].roll"}


def test_the_desk_names_a_few_of_those_who_are_awaited(service):
    League.of(service, seats=4)
    seats = [{"id": f"s{n}", "name": f"Crew {n}"} for n in range(40)]
    Driver.start(service, {"ruleset": "open-campaign", "name": "Big", "seats": seats})
    over = Driver.start(service, "shells/game")
    over.power("end-game", winners=[])
    big, league, ended = shelf(service.store)
    assert (big.standing, big.waiting) == (
        "40 players · Turn 1",
        "Crew 0, Crew 1, Crew 2 and 37 others",
    )
    assert (league.standing, league.waiting) == ("4 players · Round 1", "")
    assert ended.game.id == over.id
