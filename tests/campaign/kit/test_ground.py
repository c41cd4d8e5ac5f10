"""A map's ground. Every way and distance here was counted by hand, or by a slower method."""

import random
import tomllib
from itertools import combinations, pairwise
from math import dist

import pytest

from battles.engine.schema.decoding import read, write
from campaign.kit.maps import Ground, GroundKeys, ground_mistakes, plan_of

VALLEY = """
places = { ford = { name = "Ford" }, mill = { name = "Mill" }, fort = { name = "Fort" } }
links = [["ford", "mill"], ["mill", "fort", 2]]
"""
RIVER = """
places.town = { name = "Town", cell = "e1" }
terrain.open.cost = 3
terrain.forest.cost = 6
[grid]
shape = "square"
rows = '''
. f . . .
. . . . .
. m . . .
'''
rivers = [["c1", "c3"]]
bridges = ["c3"]
roads = [["a3", "e3"]]
road = 2
"""


def ground(text):
    keys = read(GroundKeys, tomllib.loads(text), "cm")
    return Ground(read(GroundKeys, write(keys, "cm"), "cm", stored=True))


def plain(shape, more=""):
    return ground(f'[grid]\nshape = "{shape}"\nrows = 9\ncolumns = 30\n{more}')


def price(land, start, way):
    return sum(land.cost(a, b) for a, b in pairwise([start, *way]))


def test_links_go_both_ways_and_cost_one_unless_they_say():
    valley = ground(VALLEY)
    assert valley.neighbours("mill") == [("ford", 1), ("fort", 2)]
    assert (valley.cost("fort", "mill"), valley.cost("ford", "fort")) == (2, None)
    assert valley.way("ford", "fort") == ["mill", "fort"]
    assert valley.way("ford", "ford") == []
    assert valley.within("ford", 1) == {"ford": 0, "mill": 1}
    assert valley.apart("ford", "fort") == 2
    assert not list(ground_mistakes(valley))


def test_a_cell_that_is_a_place_goes_by_the_places_id():
    river = ground(RIVER)
    assert [river.id_of(x) for x in ("E1", "town", "b2", "f1", "a4", "a0", "")] == [
        *("town", "town", "b2", None, None, None, None)
    ]
    assert (river.name("town"), river.name("b2"), river.terrain("b1")) == ("Town", "B2", "forest")
    assert river.neighbours("d1") == [("town", 3), ("d2", 3)]
    assert plain("hex").id_of("AD9") == "ad9"


def test_the_way_takes_the_road_through_the_pass_and_over_the_bridge():
    river = ground(RIVER)
    way = river.way("a1", "town")
    assert way == ["a2", "a3", "b3", "c3", "d3", "e3", "e2", "town"]
    assert price(river, "a1", way) == 3 + 3 + 4 * 2 + 3 + 3
    assert river.neighbours("b3") == [("c3", 2), ("a3", 2)]
    assert river.way("a1", "c1") is None
    assert not list(ground_mistakes(river))


def test_a_river_with_a_cost_can_be_waded():
    river = ground(f"{RIVER}river = 4")
    assert river.way("a1", "town") == ["b1", "c1", "d1", "town"]
    assert river.cost("b1", "c1") == 4


def test_sight_crosses_a_river_and_reach_does_not():
    river = ground(RIVER)
    assert river.within("b1", 2)["d1"] == 2
    assert river.reach("b1", 2) == {"b1": 0, "b2": 1, "a1": 1, "a2": 2}
    assert river.reach("b1", 2, avoiding={"a1", "a2"}) == {"b1": 0, "b2": 1}


def test_nobody_slips_through_a_slanting_river():
    slant = plain("square", 'diagonals = true\nrivers = [["a9", "i1"]]')
    assert slant.way("a1", "i9") is None
    assert slant.way("a1", "c3") == ["b2", "c3"]


def test_every_second_column_of_hexes_is_lower():
    hexes = plain("hex")
    assert [id for id, _ in hexes.neighbours("c2")] == ["c1", "d1", "d2", "c3", "b2", "b1"]
    assert [id for id, _ in hexes.neighbours("b2")] == ["b1", "c2", "c3", "b3", "a3", "a2"]
    assert hexes.way("a1", "e3") == ["b1", "c2", "d2", "e3"]
    assert len(hexes.within("e5", 2)) == 1 + 6 + 12


@pytest.mark.parametrize("road", [["a1", "a3", "c3"], ["a1", "c1", "c3"]])
def test_of_two_ways_that_cost_the_same_it_takes_the_road(road):
    way = plain("square", f"roads = [{road}]").way("a1", "c3")
    assert (len(way), way[1]) == (4, road[1])


def test_a_road_that_costs_more_is_not_taken():
    assert plain("square", 'roads = [["a1", "a2", "c2", "c1"]]').way("a1", "c1") == ["b1", "c1"]


def test_a_straight_road_is_given_by_its_ends():
    hexes = plain("hex", 'roads = [["e1", "a3", "c3"]]\nroad = 1\n[terrain.open]\ncost = 5')
    assert price(hexes, "e1", ["d1", "c2", "b2", "a3", "b3", "c3"]) == 6


@pytest.mark.parametrize("shape", ['"hex"', '"square"', '"square"\ndiagonals = true'])
def test_ways_and_distances_agree_with_trying_every_step(shape):
    chance = random.Random(shape)
    cells = [f"{column}{row}" for column in "abcdefg" for row in range(1, 7)]
    bare = ground(f"[grid]\nshape = {shape}\nrows = 6\ncolumns = 7")
    for start in cells:
        assert {id: bare.apart(start, id) for id in cells} == bare.reach(start, 99)
        assert bare.within(start, 2) == bare.reach(start, 2)
    for _ in range(15):
        rows = "\n".join("".join(chance.choices("....fsm", k=7)) for _ in range(6))
        land = ground(
            f"terrain.open.cost = 3\n[grid]\nshape = {shape}\nrows = '''{rows}'''\nroad = 1\n"
            'roads = [["a2", "g2"]]\nrivers = [["d1", "d5"]]\nbridges = ["d2"]'
        )
        start = "a2"
        least = {start: 0}
        for _ in cells:
            for here, spent in list(least.items()):
                for there, cost in land.neighbours(here):
                    least[there] = min(least.get(there, 999), spent + cost)
        ways = {goal: land.way(start, goal) for goal in cells}
        assert {g: price(land, start, way) for g, way in ways.items() if way is not None} == least


@pytest.mark.parametrize(
    ("text", "old", "new", "key", "words"),
    [
        (VALLEY, '"fort", 2', '"frot", 2', "links[1]", "no place 'frot'. Did you mean 'fort'"),
        (VALLEY, ', ["mill", "fort", 2]', "", "places.fort", "no way leads to Fort from Ford"),
        (VALLEY, '["ford", "mill"], ', "", "places.ford", "no way leads to Ford from Fort"),
        (VALLEY, "2]]", '2], ["mill", "ford"]]', "links[2]", "linked already"),
        (VALLEY, "2]]", '2], ["mill", "mill"]]', "links[2]", "to itself"),
        (VALLEY, '"Ford"', '"Ford", cell = "a1"', "places.ford.cell", "no grid"),
        (VALLEY, '"Ford"', '"Ford", terrain = "wood"', "places.ford.terrain", "no terrain"),
        (VALLEY + "size = [9, 9]", '"Ford"', '"Ford", at = [1, 10]', "places.ford.at", "9 by 9"),
        (RIVER, ". f .", ". x .", "grid.rows", "letter 'x', which is in cell b1"),
        (RIVER, ". m . . .", ". m . .", "grid.rows", "row 3 has 4 letters, and row 1 has 5"),
        (RIVER, '"a3", "e3"', '"a3", "e2"', "grid.roads[0]", "not in a straight line"),
        (RIVER, '"a3", "e3"', '"a3", "b2"', "grid.roads[0]", "no `diagonals`"),
        (RIVER, '"a3", "e3"', '"a3", "f3"', "grid.roads[0]", "run from a1 to e3"),
        (RIVER, '["c3"]', '["c2"]', "grid.roads[0]", "no bridge at c3"),
        (RIVER, '["c3"]', '["c3", "a1"]', "grid.bridges[1]", "no river at a1"),
        (RIVER, '"e1"', '"c1"', "places.town", "no army can enter"),
        (RIVER, ', cell = "e1"', "", "places.town", "give a `cell`"),
        (RIVER, "places.town", "places.a1", "places.a1", "another cell"),
        (RIVER, "road = 2", "columns = 4", "grid.columns", "5 letters"),
        (RIVER, "road = 2", "over = [0, 0, 5, 5]", "grid.over", "`size`"),
        (RIVER, "forest.cost = 6", "water = {cost=6, passable=false}", "terrain.water.cost", "out"),
    ],
)
def test_a_mistake_is_named_by_its_key(text, old, new, key, words):
    [found] = ground_mistakes(ground(text.replace(old, new)))
    assert found.key == f"map.{key}"
    assert words in found.message


def test_a_grids_plan_spells_out_its_roads_and_rivers():
    plan = plan_of(ground(RIVER))
    assert plan.grid.rows == [".f...", ".....", ".m..."]
    assert plan.grid.rivers == [[(2, 0), (2, 1), (2, 2)]]
    assert (plan.grid.bridges, plan.places[0].cell) == ([(2, 2)], (4, 0))
    assert plan_of(plain("hex")).grid.rows == ["." * 30] * 9


def test_a_grid_has_room_round_it_for_its_rulers_unless_it_lies_on_a_picture():
    for plan in (plan_of(ground(RIVER)), plan_of(plain("hex"))):
        left, top, width, height = plan.grid.over
        assert plan.size == (width + 2 * left, height + 2 * top)
        # A row's number needs about half a cell.
        assert left == top > height / len(plan.grid.rows) / 2
    sized = f"size = [800, 600]\n{RIVER}"
    assert plan_of(ground(sized)).grid.over == (0, 0, 800, 600)
    plan = plan_of(ground(sized.replace("[grid]", "[grid]\nover = [40, 20, 500, 300]")))
    assert (plan.size, plan.grid.over) == ((800, 600), (40, 20, 500, 300))


def test_places_with_no_position_are_laid_out_beside_their_neighbours():
    ids = {f"p{x}-{y}": (x, y) for x in range(6) for y in range(4)}
    links = [[a, b] for a, b in combinations(ids, 2) if dist(ids[a], ids[b]) == 1]
    places = "\n".join(f'places.{id}.name = "{id}"' for id in ids)
    at = {place.id: place.at for place in plan_of(ground(f"links = {links}\n{places}")).places}
    assert all(0 < x < 1000 and 0 < y < 700 for x, y in at.values())
    others = [dist(at[a], at[b]) for a, b in combinations(ids, 2) if [a, b] not in links]
    assert max(dist(at[a], at[b]) for a, b in links) < min(others)


def test_a_place_with_a_position_keeps_it():
    text = VALLEY.replace('"Ford"', '"Ford", at = [10, 50]').replace(
        '"Fort"', '"Fort", at = [90, 50]'
    )
    ford, fort, mill = plan_of(ground(text)).places
    assert (ford.at, fort.at) == ((10, 50), (90, 50))
    assert 10 < mill.at[0] < 50
    assert plan_of(ground('places.one.name = "One"')).places[0].at == (500, 350)
