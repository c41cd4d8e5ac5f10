"""The mistakes in a map's ground that its types cannot catch, each named by its key."""

import re
from collections.abc import Iterator
from itertools import pairwise

from battles.engine import Malformed, if_unknown, listed, mistake, plural
from campaign.kit.maps.cells import Cells, cell_name
from campaign.kit.maps.ground import GridGround, Ground
from campaign.kit.maps.keys import MOST_CELLS_A_SIDE, Grid, GroundKeys

Mistakes = Iterator[Malformed]


def ground_mistakes(ground: Ground) -> Mistakes:
    """What cannot be reached is looked for only when all else is right."""
    keys = ground.keys
    found = [*_terrain(ground), *_positions(keys)]
    found += _grid(ground, ground.grid) if ground.grid else _links(keys)
    if keys.picture and not re.fullmatch("[0-9a-f]{64}", keys.picture):
        problem = "give a stored picture's hash. Only the command line reads a file by its name"
        found.append(mistake("map.picture", problem))
    yield from found or _unreachable(ground)


def _terrain(ground: Ground) -> Mistakes:
    letters: dict[str, str] = {}
    for id, terrain in ground.keys.terrain.items():
        if terrain.letter and letters.setdefault(terrain.letter, id) != id:
            problem = f"{terrain.letter!r} is the letter of {letters[terrain.letter]!r} too"
            yield mistake(f"map.terrain.{id}.letter", problem)
        if terrain.cost and terrain.passable is False:
            yield mistake(f"map.terrain.{id}.cost", "it cannot be entered, so leave this out")
    for id, place in ground.keys.places.items():
        if place.terrain:
            where = f"map.places.{id}.terrain"
            yield from if_unknown(where, "terrain", place.terrain, ground.lands)


def _positions(keys: GroundKeys) -> Mistakes:
    if not keys.size:
        if keys.grid and keys.grid.over:
            yield mistake("map.grid.over", "this needs the map's `size` too")
        return
    width, height = keys.size
    problem = f"that is off the map, whose size is {width} by {height}"
    for id, place in keys.places.items():
        if place.at and (place.at[0] > width or place.at[1] > height):
            yield mistake(f"map.places.{id}.at", problem)
    over = keys.grid and keys.grid.over
    if over and (over[0] + over[2] > width or over[1] + over[3] > height):
        yield mistake("map.grid.over", problem)


def _links(keys: GroundKeys) -> Mistakes:
    if not keys.places:
        yield mistake("map.places", "give the map some places, or a grid")
    for id, place in keys.places.items():
        if place.cell:
            yield mistake(f"map.places.{id}.cell", "the map has no grid. Give `at` instead")
    linked = set()
    for i, (start, end, _) in enumerate(keys.links):
        where = f"map.links[{i}]"
        for id in dict.fromkeys((start, end)):
            yield from if_unknown(where, "place", id, keys.places)
        if start == end:
            yield mistake(where, f"this links {start!r} to itself")
        elif (start, end) in linked:
            yield mistake(where, f"{start!r} and {end!r} are linked already")
        linked |= {(start, end), (end, start)}


def _grid(ground: Ground, grid: GridGround) -> Mistakes:
    if ground.keys.links:
        yield mistake("map.links", "give either links or a grid")
    if grid.cells.is_hex and grid.keys.diagonals:
        yield mistake("map.grid.diagonals", "this goes only with squares")
    letters = [land.letter for land in ground.lands.values() if land.letter]
    if wrong_rows := list(_rows(grid.keys, letters, "map.grid")):
        yield from wrong_rows
        return
    yield from _places_in_cells(ground.keys, grid.cells)
    for kind, chains in (("roads", grid.keys.roads), ("rivers", grid.keys.rivers)):
        for i, chain in enumerate(chains):
            yield from _chain(grid.cells, chain, f"map.grid.{kind}[{i}]")
    yield from _crossings(ground, grid, "map.grid")


def _rows(grid: Grid, letters: list[str], key: str) -> Mistakes:
    lines = grid.lines()
    if isinstance(grid.rows, int):
        if not grid.columns:
            yield mistake(f"{key}.columns", "say how many columns there are")
        return
    if not lines or max(len(lines), len(lines[0])) > MOST_CELLS_A_SIDE:
        yield mistake(f"{key}.rows", f"give from 1 to {MOST_CELLS_A_SIDE} rows and columns")
        return
    if len(lines) == 1 and lines[0].lower().endswith((".csv", ".tsv", ".txt", ".xlsx")):
        yield mistake(f"{key}.rows", "rows are not read from a file. Paste its letters here")
        return
    width, known = len(lines[0]), set(letters)
    if grid.columns not in (None, width):
        yield mistake(f"{key}.columns", f"the rows have {plural(width, 'letter')}. Leave this out")
    for row, line in enumerate(lines):
        if len(line) != width:
            problem = f"row {row + 1} has {plural(len(line), 'letter')}, and row 1 has {width}"
            yield mistake(f"{key}.rows", problem)
            continue
        for letter in sorted(set(line) - known):
            known.add(letter)
            problem = f"no terrain has the letter {letter!r}, which is in cell"
            cell, choices = cell_name((line.index(letter), row)), " ".join(letters)
            yield mistake(f"{key}.rows", f"{problem} {cell}. Choose from: {choices}")


def _if_off_grid(cells: Cells, name: str, key: str) -> Mistakes:
    if not cells.named(name):
        last = cell_name((cells.columns - 1, cells.rows - 1))
        yield mistake(key, f"there is no cell {name!r}. They run from a1 to {last}")


def _places_in_cells(keys: GroundKeys, cells: Cells) -> Mistakes:
    taken: dict[str, str] = {}
    for id, place in keys.places.items():
        where = f"map.places.{id}"
        if place.at or not place.cell:
            yield mistake(where, "on a grid, give a `cell` such as 'a1', and no `at`")
            continue
        yield from _if_off_grid(cells, place.cell, f"{where}.cell")
        if taken.setdefault(place.cell, id) != id:
            yield mistake(f"{where}.cell", f"{taken[place.cell]!r} is there already")
        if id != place.cell and cells.named(id):
            yield mistake(where, f"{id!r} is another cell. Give the place a different id")


def _chain(cells: Cells, names: list[str], key: str) -> Mistakes:
    for name in names:
        yield from _if_off_grid(cells, name, key)
    for start, end in pairwise(names):
        a, b = cells.named(start), cells.named(end)
        if a and b and cells.stretch(a, b) is None:
            problem = f"{start} and {end} are not in a straight line. Give the cells between them"
            yield mistake(key, problem)


def _crossings(ground: Ground, grid: GridGround, key: str) -> Mistakes:
    for i, road in enumerate(grid.keys.roads):
        chain, where = grid.cells.chain(road), f"{key}.roads[{i}]"
        if any(grid.cells.apart(a, b) > 1 for a, b in pairwise(chain)):
            yield mistake(where, "this runs on a slant, and the grid has no `diagonals`")
        if wet := [cell_name(cell) for cell in chain if not grid.can_stand(cell)]:
            yield mistake(where, f"this meets a river with no bridge at {listed(wet[:5])}")
    for i, name in enumerate(grid.keys.bridges):
        yield from _if_off_grid(grid.cells, name, f"{key}.bridges[{i}]")
        cell = grid.cells.named(name)
        if cell and cell not in grid.rivers and ground.lands[grid.terrain(cell)].cost:
            yield mistake(f"{key}.bridges[{i}]", f"there is no river at {name}")


def _unreachable(ground: Ground) -> Mistakes:
    """The places that are cut off from the largest group of them."""
    left = []
    for id in sorted(ground.keys.places):
        if ground.can_stand(id):
            left.append(id)
        else:
            yield mistake(f"map.places.{id}", "it is on ground that no army can enter")
    groups = []
    while len(left) > 1:
        reached = ground.reach(left[0], MOST_CELLS_A_SIDE**2)
        groups.append([id for id in left if id in reached])
        left = [id for id in left if id not in reached]
    main, *others = sorted([*groups, left], key=len, reverse=True)
    for id in sorted(id for group in others for id in group):
        problem = f"no way leads to {ground.name(id)} from {ground.name(main[0])}"
        yield mistake(f"map.places.{id}", problem)
