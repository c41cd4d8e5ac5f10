"""What each circle of seats has in sight, now and in the course of a march.

A circle is the seats that share their eyes: a team, or one seat where allies need couriers.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from battles.engine import Piece, count_steps
from campaign.rules.open_campaign.file.map_keys import FARTHEST
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching.control import Taken, owners_of
from campaign.rules.open_campaign.marching.movement import Hop
from campaign.rules.open_campaign.marching.routes import number_for
from campaign.rules.open_campaign.theatre.depots import convoys
from campaign.rules.open_campaign.theatre.marks import AT, ENGAGED

Circle = tuple[str, ...]


@dataclass
class Seen:
    """Where a circle last saw others' armies and convoys, and who held each place that it saw."""

    armies: dict[str, str] = field(default_factory=dict)
    owners: dict[str, str] = field(default_factory=dict)


class Lookouts:
    """Of one board. Raises `FileFault` if the formula for sight fails."""

    def __init__(self, world: CampaignWorld) -> None:
        self.theatre = theatre = world.theatre
        keys, camps = theatre.keys, theatre.camps
        self.circle_of = {
            seat: (seat,) if keys.courier else tuple(sorted(s for s in camps if camps[s] == camp))
            for seat, camp in camps.items()
        }
        self.circles = sorted(set(self.circle_of.values()))
        self.owners = owners_of(theatre)
        # All that can be sighted, by its spot.
        self._in_view = {spot: [*armies] for spot, armies in theatre.at.items()}
        for convoy in convoys(theatre):
            self._in_view.setdefault(convoy[AT], []).append(convoy)
        self._sides = {it.id: it.side for there in self._in_view.values() for it in there}
        self._sight = {
            id: min(FARTHEST, number_for(world, "map.sight", keys.sight or 0, army))
            for id, army in theatre.armies.items()
        }

    def _around(self, army: Piece, spot: str) -> Mapping[str, int]:
        """An army always sees those that would stop it."""
        links = max(self._sight[army.id], self.theatre.keys.contact)
        return self.theatre.ground.within(spot, links)

    @cached_property
    def watched(self) -> dict[Circle, Counter[str]]:
        """How many of its armies and places each circle has watching each spot."""
        keys, found = self.theatre.keys, {circle: Counter[str]() for circle in self.circles}
        for army in self.theatre.armies.values():
            found[self.circle_of[army.side]].update(self._around(army, army[AT]).keys())
        for id, owner in self.owners.items():
            if owner in self.circle_of and id in keys.places:
                around = keys.ground.within(id, keys.places[id].sight)
                found[self.circle_of[owner]].update(around.keys())
        return found

    def now(self) -> dict[Circle, Seen]:
        """The armies of a battle see one another, wherever they stand."""
        theatre, found = self.theatre, {circle: Seen() for circle in self.circles}
        battles: dict[str, list[Piece]] = {}
        for army in (each for each in theatre.armies.values() if ENGAGED in each):
            battles.setdefault(army[ENGAGED], []).append(army)
        for circle, seen in found.items():
            spots = self.watched[circle]
            near = [army for spot in spots for army in self._in_view.get(spot, ())]
            near += [it for met in battles.values() if _has_one(circle, met) for it in met]
            seen.armies = {army.id: army[AT] for army in near if army.side not in circle}
            seen.owners = {id: self.owners[id] for id in spots if id in self.owners}
        return found

    def on_the_way(
        self, moments: Sequence[Sequence[Hop]], taken: Sequence[Taken]
    ) -> dict[Circle, Seen]:
        """All that comes into sight at any moment of a march that starts from this board."""
        armies, found = self.theatre.armies, {circle: Seen() for circle in self.circles}
        watched = {circle: spots.copy() for circle, spots in self.watched.items()}
        there = {spot: {army.id for army in own} for spot, own in self._in_view.items()}
        owners = dict(self.owners)
        for hops, changes in zip(moments, taken, strict=True):
            owners |= changes
            fresh: list[tuple[Circle, str]] = []
            for id, start, end in hops:
                circle, around = self.circle_of[armies[id].side], self._around(armies[id], end)
                fresh += [(circle, spot) for spot in around]
                watched[circle].subtract(self._around(armies[id], start).keys())
                watched[circle].update(around.keys())
                there[start].remove(id)
                there.setdefault(end, set()).add(id)
            ends = dict.fromkeys(hop.end for hop in hops)
            count_steps(len(ends) * len(found))
            fresh += [(circle, end) for end in ends for circle in found if watched[circle][end]]
            for circle, spot in dict.fromkeys(fresh):
                others = (id for id in there.get(spot, ()) if self._sides[id] not in circle)
                found[circle].armies |= dict.fromkeys(others, spot)
                if spot in owners:
                    found[circle].owners[spot] = owners[spot]
        return found

    def watch_convoys(self, hops: Sequence[Hop], glimpses: Mapping[Circle, Seen]) -> None:
        """Adds those that drive through what is in sight from this board."""
        for circle, seen in glimpses.items():
            for id, start, end in (hop for hop in hops if self._sides[hop.army] not in circle):
                for spot in (each for each in (start, end) if self.watched[circle][each]):
                    seen.armies[id] = spot


def _has_one(circle: Circle, armies: Sequence[Piece]) -> bool:
    count_steps(len(armies))
    return any(army.side in circle for army in armies)
