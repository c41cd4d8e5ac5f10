"""Who plays whom, by each system. Seats come best first, and a list of one is a bye."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

Pairs = list[list[str]]
# How often each two seats have met, and each one has had a bye. Allies have met without end.
Met = Counter[frozenset[str]]
NEVER = 10**6

_MOST_DEAD_ENDS = 1000


def swiss(seats: Sequence[str], met: Met) -> Pairs | None:
    """Each meets the best below it that it has not met. If that fails, as few as can meet again.

    The bye goes to the lowest of those who have had fewest. Gives None if allies would meet.
    """
    byes = [[min(reversed(seats), key=lambda seat: met[frozenset([seat])])]] * (len(seats) % 2)
    pairs = _with_no_repeat(tuple(seat for seat in seats if [seat] not in byes), met, set())
    return _with_fewest_repeats(seats, met) if pairs is None else pairs + byes


def all_play_all(seats: Sequence[str], met: Met) -> Pairs | None:
    """The next round of a circle. If seats have come or gone, any pairs that have met least."""

    def meetings(pairs: Pairs) -> list[int]:
        return sorted((met[frozenset(pair)] for pair in pairs), reverse=True)

    best = min(_circle(seats), key=meetings)
    if meetings(best)[0] == min(met[frozenset(two)] for two in combinations(seats, 2)) < NEVER:
        return best
    other = swiss(seats, met)
    return other and min(best, other, key=meetings)


def knock_out(seats: Sequence[str]) -> Pairs:
    """The best have byes until a power of two is left. Of the rest, best meets worst."""
    byes = (1 << (len(seats) - 1).bit_length()) - len(seats)
    rest = seats[byes:]
    return [
        *([seat] for seat in seats[:byes]),
        *([rest[n], rest[~n]] for n in range(len(rest) // 2)),
    ]


def _circle(seats: Sequence[str]) -> Iterator[Pairs]:
    first, *ring = [*seats, ""][: len(seats) + len(seats) % 2]
    for turn in range(len(ring)):
        order = [first, *ring[turn:], *ring[:turn]]
        yield [[s for s in (order[n], order[~n]) if s] for n in range(len(order) // 2)]


def _with_no_repeat(
    seats: tuple[str, ...], met: Met, dead_ends: set[tuple[str, ...]]
) -> Pairs | None:
    """A quick search that settles most rounds. It gives up where it could take too long."""
    if not seats:
        return []
    first, *rest = seats
    for rival in (seat for seat in rest if not met[frozenset((first, seat))]):
        if seats in dead_ends or len(dead_ends) > _MOST_DEAD_ENDS:
            break
        others = _with_no_repeat(tuple(seat for seat in rest if seat != rival), met, dead_ends)
        if others is not None:
            return [[first, rival], *others]
    dead_ends.add(seats)
    return None


def _with_fewest_repeats(seats: Sequence[str], met: Met) -> Pairs | None:
    """Fewest repeats come first, then the fairest bye, and then each seat's best rival in turn."""
    # It is slow to import, and most rounds do without it.
    from networkx import Graph, max_weight_matching

    count, graph = len(seats), Graph()
    # One of each of these outweighs all that the lesser things can add up to.
    a_place = count ** (count + 2)
    a_bye = a_place * count
    a_repeat = a_bye * (1 + max(met[frozenset([seat])] for seat in seats))
    for i, seat in enumerate(seats):
        for j in range(i + 1, count):
            if (times := met[frozenset((seat, seats[j]))]) < NEVER:
                nearness = (count - j + i) * count ** (count - i)
                graph.add_edge(i, j, weight=nearness - a_repeat * (count**times - 1))
        if count % 2:
            # Whoever is matched with this extra node has the bye.
            graph.add_edge(i, count, weight=a_place * i - a_bye * met[frozenset([seat])])
    found = sorted(map(sorted, max_weight_matching(graph, maxcardinality=True)))
    pairs = [[seats[i] for i in pair if i < count] for pair in found]
    return sorted(pairs, key=len, reverse=True) if 2 * len(pairs) >= count else None
