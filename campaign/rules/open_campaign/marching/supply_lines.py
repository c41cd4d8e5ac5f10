"""Where an enemy cuts supply, and what each army draws from each depot. It changes nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence

from battles.engine import Piece, count_steps
from campaign.rules.open_campaign.file.map_keys import Supply
from campaign.rules.open_campaign.marching.control import owners_of
from campaign.rules.open_campaign.theatre.armies import Theatre
from campaign.rules.open_campaign.theatre.depots import depots, lacks_a_garrison
from campaign.rules.open_campaign.theatre.marks import AT, STOCK, SUPPLY


class Cuts:
    """The spots that one seat's supply cannot pass. `threats` has the camps that bar each."""

    def __init__(self, theatre: Theatre, threats: Mapping[str, set[str]], seat: str) -> None:
        self._theatre, self._threats, self._seat = theatre, threats, seat

    def __contains__(self, spot: object) -> bool:
        theatre, seat = self._theatre, self._seat
        if not isinstance(spot, str) or self._threats.get(spot, set()) <= {theatre.camps[seat]}:
            return False
        there = {theatre.camps[army.side] for army in theatre.at.get(spot, ())}
        return there != {theatre.camps[seat]}


class Lines:
    """An enemy cuts its own places, and all that is near its armies but where a friend stands."""

    def __init__(self, theatre: Theatre, keys: Supply) -> None:
        self.theatre, self._keys, camps = theatre, keys, theatre.camps
        self._threats = {id: {camps[it]} for id, it in owners_of(theatre).items() if it in camps}
        for army in theatre.armies.values():
            for spot in theatre.reach(army[AT], keys.cut):
                self._threats.setdefault(spot, set()).add(camps[army.side])

    def cuts(self, seat: str) -> Cuts:
        return Cuts(self.theatre, self._threats, seat)

    def near(self, *, is_open: bool) -> dict[str, list[Piece]]:
        """Each army's friendly depots in reach, nearest first: by open lines, or by any."""
        theatre, found = self.theatre, dict[str, list[tuple[int, int, Piece]]]()
        for n, depot in enumerate(it for it in depots(theatre) if it.side in theatre.camps):
            cuts = self.cuts(depot.side) if is_open else ()
            links = 0 if depot.id in cuts else self._keys.reach
            for spot, apart in theatre.ground.reach(depot.id, links, cuts).items():
                count_steps(len(there := theatre.at.get(spot, ())))
                for army in (it for it in there if theatre.are_friends(it.side, depot.side)):
                    found.setdefault(army.id, []).append((apart, n, depot))
        return {id: [depot for *_, depot in sorted(own)] for id, own in found.items()}


class Issues:
    """`drawn` has what each army has had from each depot, and `stock` what each has left."""

    def __init__(self, theatre: Theatre, sources: Mapping[str, Sequence[Piece]]) -> None:
        self._theatre, self._sources = theatre, sources
        working = (it for it in depots(theatre) if not lacks_a_garrison(theatre, it))
        self.stock = Counter({depot.id: depot[STOCK] for depot in working})
        self.drawn = {id: Counter[str]() for id in theatre.armies}

    def has(self, id: str) -> int:
        return self._theatre.armies[id][SUPPLY] + self.drawn[id].total()

    def fill(self, levels: Mapping[str, int]) -> None:
        """Each army draws on its nearest depot until it has so much, and then on the next."""
        while True:
            queues: dict[str, dict[str, int]] = {}
            for id, level in levels.items():
                count_steps()
                stocked = (it.id for it in self._sources.get(id, ()) if self.stock[it.id])
                if level > self.has(id) and (depot := next(stocked, None)):
                    queues.setdefault(depot, {})[id] = level - self.has(id)
            if not queues:
                return
            for depot, wants in queues.items():
                in_turn = {id: wants[id] for id in sorted(wants, key=self._claim)}
                for id, n in shares(min(self.stock[depot], sum(wants.values())), in_turn).items():
                    self.drawn[id] += {depot: n}
                    self.stock[depot] -= n

    def _claim(self, id: str) -> tuple[object, ...]:
        theatre, army = self._theatre, self._theatre.armies[id]
        return self.has(id), -theatre.strength(army), theatre.ground.order(army[AT]), army.name, id


def shares(amount: int, weights: Mapping[str, int]) -> dict[str, int]:
    """In proportion. What is left over goes to the largest remainders, and then to the first."""
    total = sum(weights.values())
    found = {id: amount * weight // total for id, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda id: -(amount * weights[id] % total))
    for id in by_remainder[: amount - sum(found.values())]:
        found[id] += 1
    return found
