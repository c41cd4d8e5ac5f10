"""The cost of each step on a map, and the ways and distances that follow from it.

A spot is a place or, on a grid, any cell. A cell that is a place goes by the place's id.
"""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise

from battles.engine import count_steps
from battles.engine.play.atlas import Cell
from campaign.kit.maps.cells import Cells, cell_name
from campaign.kit.maps.keys import MOST_PLACES, OPEN, Grid, GroundKeys

Steps = Sequence[tuple[str, int]]
_STEPS_A_SPOT = 15


class Ground:
    """It works out only what it is asked, and keeps that. So keep one for each scenario."""

    def __init__(self, keys: GroundKeys) -> None:
        self.keys = keys
        self.lands = keys.lands()
        self.grid = GridGround(keys, keys.grid) if keys.grid else None
        self._steps: dict[str, Steps] = {} if keys.grid else _linked(keys)

    def has(self, id: str) -> bool:
        return self.id_of(id) is not None

    def id_of(self, text: str) -> str | None:
        """The id of the spot that a text names, by its place's id or its cell, in either case."""
        text = text.strip().lower()
        if text in self.keys.places:
            return text
        cell = self.grid and self.grid.cells.named(text)
        return self.grid.id_at(cell) if self.grid and cell else None

    def name(self, id: str) -> str:
        place = self.keys.places.get(id)
        return place.name if place else id.upper()

    def terrain(self, id: str) -> str:
        """The id of its terrain."""
        if self.grid:
            return self.grid.terrain(self.grid.cell_of(id))
        return self.keys.places[id].terrain or OPEN

    def order(self, id: str) -> tuple[int, int, str]:
        """A key that breaks ties by the ground alone: a grid is read as a page is."""
        column, row = self.grid.cell_of(id) if self.grid else (0, 0)
        return row, column, id

    def can_stand(self, id: str) -> bool:
        return self.grid is None or self.grid.can_stand(self.grid.cell_of(id))

    def neighbours(self, id: str) -> Steps:
        """Where one step leads and what it costs: by id, or on a grid clockwise from the north."""
        if self.grid and id not in self._steps:
            self._steps[id] = self.grid.steps(self.grid.cell_of(id))
        return self._steps[id]

    def cost(self, start: str, end: str) -> int | None:
        """That of one step, if there is such a step."""
        return next((cost for id, cost in self.neighbours(start) if id == end), None)

    def way(self, start: str, goal: str) -> list[str] | None:
        """The cheapest way, as the spots after `start` up to `goal`.

        Of two that cost the same, it is the one that spends less off the road.
        """
        if goal != start and not self.can_stand(goal):
            return None
        guess = self.grid.guesser(goal) if self.grid else lambda _: (0, 0)
        spent, before = {start: (0, 0)}, {start: start}
        waiting = [(0, 0, 0, start, 0)]
        while waiting:
            _, off_road, _, here, so_far = heappop(waiting)
            if here == goal:
                way = []
                while here != start:
                    way.append(here)
                    here = before[here]
                return way[::-1]
            if (so_far, off_road) > spent[here]:
                continue
            count_steps(_STEPS_A_SPOT)
            for there, cost in self.neighbours(here):
                is_off_road = bool(self.grid and self.grid.passes_up_a_road(here, there))
                total, off = so_far + cost, off_road + cost * is_off_road
                if (total, off) < spent.get(there, (total + 1, 0)):
                    spent[there], before[there] = (total, off), here
                    at_least, tie_break = guess(there)
                    heappush(waiting, (total + at_least, off, tie_break, there, total))
        return None

    def within(self, id: str, links: int) -> dict[str, int]:
        """How many links off each near spot is, nearest first, whether or not it can be walked."""
        if not self.grid:
            return self.reach(id, links)
        near = sorted(self.grid.cells.around(self.grid.cell_of(id), links), key=lambda n: n[1])
        count_steps(3 * len(near))
        return {self.grid.id_at(cell): apart for cell, apart in near}

    def reach(self, id: str, links: int, avoiding: Container[str] = ()) -> dict[str, int]:
        """As `within`, but counting only steps that can be walked, and entering no avoided spot."""
        found, edge = {id: 0}, [id]
        for here in edge:
            if found[here] >= links:
                break
            count_steps(_STEPS_A_SPOT)
            for there, _ in self.neighbours(here):
                if there not in found and there not in avoiding:
                    found[there] = found[here] + 1
                    edge.append(there)
        return found

    def apart(self, a: str, b: str) -> int:
        """In links, as `within` counts them."""
        if self.grid:
            return self.grid.cells.apart(self.grid.cell_of(a), self.grid.cell_of(b))
        return self.reach(a, MOST_PLACES).get(b, MOST_PLACES)


def _linked(keys: GroundKeys) -> dict[str, Steps]:
    costs: dict[str, dict[str, int]] = {id: {} for id in keys.places}
    for start, end, cost in keys.links:
        if start in costs and end in costs:
            costs[start][end] = costs[end][start] = cost
    return {id: sorted(steps.items()) for id, steps in costs.items()}


class GridGround:
    """What is in each cell of a grid."""

    def __init__(self, keys: GroundKeys, grid: Grid) -> None:
        self.keys, self.cells = grid, Cells(grid)
        self._lines, self._lands = grid.lines(), keys.lands()
        self._by_letter = {land.letter: id for id, land in self._lands.items()}
        self._cell_of = {
            id: cell
            for id, place in sorted(keys.places.items())
            if (cell := self.cells.named(place.cell or ""))
        }
        self._id_at = {cell: id for id, cell in self._cell_of.items()}
        self._own_terrain = {
            cell: terrain
            for cell, id in self._id_at.items()
            if (terrain := keys.places[id].terrain) and terrain in self._lands
        }
        self._entering: dict[Cell, int | None] = {}

    @cached_property
    def roads(self) -> Mapping[Cell, Collection[Cell]]:
        """Where a road leads from each cell that is on one."""
        leads: dict[Cell, set[Cell]] = {}
        for road in self.keys.roads:
            for a, b in pairwise(self.cells.chain(road)):
                leads.setdefault(a, set()).add(b)
                leads.setdefault(b, set()).add(a)
        return leads

    @cached_property
    def rivers(self) -> frozenset[Cell]:
        return frozenset(cell for river in self.keys.rivers for cell in self.cells.chain(river))

    @cached_property
    def bridges(self) -> frozenset[Cell]:
        return frozenset(cell for name in self.keys.bridges if (cell := self.cells.named(name)))

    def id_at(self, cell: Cell) -> str:
        if cell not in self._id_at:
            self._cell_of[name := cell_name(cell)] = cell
            self._id_at[cell] = name
        return self._id_at[cell]

    def cell_of(self, id: str) -> Cell:
        cell = self._cell_of.get(id) or self.cells.named(id)
        if cell is None:
            raise KeyError(id)
        return cell

    def terrain(self, cell: Cell) -> str:
        column, row = cell
        letter = self._lines[row][column : column + 1] if self._lines else ""
        return self._own_terrain.get(cell) or self._by_letter.get(letter, OPEN)

    def passes_up_a_road(self, start: str, end: str) -> bool:
        """Whether the map has roads, and this step is not along one."""
        roads = self.roads
        return bool(roads) and self._cell_of[end] not in roads.get(self.cell_of(start), ())

    def is_unbridged(self, cell: Cell) -> bool:
        return cell in self.rivers and cell not in self.bridges

    def entering(self, cell: Cell) -> int | None:
        """The cost of entering it other than by road."""
        if cell not in self._entering:
            cost = self._lands[self.terrain(cell)].cost
            if cell in self.bridges:
                cost = cost or self._lands[OPEN].cost
            elif cell in self.rivers:
                cost = cost and self.keys.river
            self._entering[cell] = cost
        return self._entering[cell]

    def can_stand(self, cell: Cell) -> bool:
        return self.entering(cell) is not None or (
            cell in self.roads and not self.is_unbridged(cell)
        )

    def steps(self, cell: Cell) -> Steps:
        """A road leads through any terrain, and where that cannot be entered it cannot be left."""
        if not self.can_stand(cell):
            return []
        roads, steps = self.roads.get(cell, ()), []
        for there in self.cells.beside(cell):
            cost = self.entering(there)
            if there in roads and not self.is_unbridged(there):
                cost = min(cost or self.keys.road, self.keys.road)
            elif there not in roads and not self._can_leave(cell, there):
                continue
            if cost:
                steps.append((self.id_at(there), cost))
        return steps

    def _can_leave(self, cell: Cell, there: Cell) -> bool:
        """Nobody slips between the corners of two cells that are river or cannot be entered."""
        if self.entering(cell) is None:
            return False
        if self.cells.is_hex or cell[0] == there[0] or cell[1] == there[1]:
            return True
        corners = ((cell[0], there[1]), (there[0], cell[1]))
        return any(self.entering(corner) and corner not in self.rivers for corner in corners)

    @cached_property
    def _cheapest(self) -> int:
        letters = set("".join(self._lines))
        used = {OPEN, *self._own_terrain.values(), *(self._by_letter.get(x, OPEN) for x in letters)}
        costs = [self._lands[id].cost for id in used]
        costs += [self.keys.road if self.keys.roads else None, self.keys.river]
        return min((cost for cost in costs if cost), default=1)

    def guesser(self, goal: str) -> Callable[[str], tuple[int, int]]:
        """The least that the rest of a way can cost, and a tie-break that keeps it straight."""
        end, cells, cheapest = self.cell_of(goal), self.cells, self._cheapest

        def guess(id: str) -> tuple[int, int]:
            cell = self._cell_of[id]
            return cheapest * cells.apart(cell, end), cells.squared_distance(cell, end)

        return guess
