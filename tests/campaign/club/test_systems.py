"""Who plays whom."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from campaign.kit.club.systems import NEVER, all_play_all, knock_out, swiss

pytestmark = pytest.mark.rule("club.pairings")


def met(*pairs):
    return Counter(map(frozenset, pairs))


@pytest.mark.parametrize("count", range(2, 14))
def test_all_play_all_has_everybody_meet_once_in_the_fewest_rounds(count):
    seats, so_far = [f"s{n}" for n in range(count)], met()
    for _ in range(count - 1 + count % 2):
        pairs = all_play_all(seats, so_far)
        assert sorted(seat for pair in pairs for seat in pair) == sorted(seats)
        so_far += met(*pairs)
    byes = [[seat] for seat in seats if count % 2]
    assert so_far == met(*combinations(seats, 2), *byes)


def test_all_play_all_fits_newcomers_in_without_a_repeat():
    so_far = met(*all_play_all("abcd", met()))
    so_far += met(*all_play_all("abcd", so_far))
    assert not met(*all_play_all("abcdef", so_far)) & so_far


def test_swiss_pairs_from_the_top_and_looks_ahead():
    assert swiss("abcd", met()) == [["a", "b"], ["c", "d"]]
    # To pair a with c would leave b and d, who have met.
    assert swiss("abcd", met("ab", "bd")) == [["a", "d"], ["b", "c"]]


def every_round(seats):
    """Each way to pair them, with the nearest rivals first. The empty name is the bye."""
    if not seats:
        yield []
    for rival in seats[1:]:
        rest = [seat for seat in seats[1:] if seat != rival]
        yield from ([[s for s in (seats[0], rival) if s], *more] for more in every_round(rest))


@pytest.mark.parametrize("count", range(2, 9))
def test_a_long_swiss_season_has_the_fewest_repeats_in_every_round(count):
    seats, so_far, random = list("abcdefgh"[:count]), met(), Random(count)

    def faults(pairs):
        repeats = sorted((so_far[frozenset(p)] for p in pairs if p[1:]), reverse=True)
        return repeats, [(so_far[frozenset(p)], -seats.index(*p)) for p in pairs if not p[1:]]

    for _ in range(2 * count + 1):
        random.shuffle(seats)
        best = min(every_round(seats + [""] * (count % 2)), key=faults)
        assert sorted(swiss(seats, so_far)) == sorted(best)
        so_far += met(*best)


def test_the_bye_goes_to_the_lowest_who_has_had_fewest():
    assert swiss("abcde", met("e"))[-1] == ["d"]


def test_a_hundred_seats_have_twenty_swiss_rounds_with_no_repeat():
    seats, so_far, random = [f"s{n}" for n in range(100)], met(), Random(1)
    wins = Counter()
    for _ in range(20):
        pairs = swiss(sorted(seats, key=wins.__getitem__, reverse=True), so_far)
        so_far += met(*pairs)
        wins.update(map(random.choice, pairs))
    assert (len(so_far), max(so_far.values())) == (1000, 1)


def test_allies_are_never_paired():
    allied = Counter({frozenset("ab"): NEVER, frozenset("cd"): NEVER})
    for system in (swiss, all_play_all):
        assert not met(*system("abcd", allied)) & allied
        assert system("ab", allied) is None


def test_a_large_team_at_the_foot_of_the_table_still_finds_rivals():
    teams = [[f"{team}{n}" for n in range(12)] for team in "abc"]
    allied = Counter({frozenset(two): NEVER for team in teams for two in combinations(team, 2)})
    for system in (swiss, all_play_all):
        pairs = system([seat for team in teams for seat in team], allied)
        assert Counter(one[0] + other[0] for one, other in pairs) == {"ab": 6, "ac": 6, "bc": 6}


def test_a_knock_out_gives_the_best_their_byes():
    assert knock_out("abcdef") == [["a"], ["b"], ["c", "f"], ["d", "e"]]
    assert knock_out("abcd") == [["a", "d"], ["b", "c"]]
