"""The first few sequences. `sequences.py` runs any number of them."""

from collections import Counter

import pytest

from tests.campaign.umpiring.openings import OPENINGS
from tests.campaign.umpiring.sequences import run, shortest
from tests.sampling import sampled

# Any change to a rule sends the sequences other ways, so more are run if a case has not come up.
FEWEST, MOST = 3 * len(OPENINGS), 8 * len(OPENINGS)
POWERS = """
    amend rewind take-back correct house-rule note free-roll place-piece mark-piece remove-piece
    rename set-dice act-for overrule submit approve decline end-game close fork archive import
"""
AMONG_MEMBERS = "add-seat admit-seat challenge accept turn-down played confirm trade pair"
CASES = (
    *OPENINGS,
    *POWERS.split(),
    *AMONG_MEMBERS.split(),
    "roll",
    "card",
    "roll-for-me",
    "report",
    "a game reports",
    "players close a battle",
    "a game's winner is mended",
    "a rewind is undone",
    "amend: drop",
    "amend: replace",
    "amend: put_before",
    "amend: overrule",
    "amend: an amendment",
    "amend: a closed battle",
    "amend: over a played battle",
    "amend: a battle loses its game or its result",
    "rewind: a battle loses its game or its result",
    "an input is amended to itself, over a played battle",
    "a misfit is settled: drop",
    "a misfit is settled: overrule",
    "an amendment needs a new roll",
    "an amendment's secret roll is made",
    "a thing is made again",
    "a new thing skips an id",
    "a battle keeps its game",
    "a battle is imported",
    "a campaign is closed",
    "a piece is hidden",
    "a secret is kept",
)


@pytest.fixture(scope="module")
def outcome():
    reached, failures = Counter(), []
    for seed in range(MOST):
        if seed >= FEWEST and all(reached[case] for case in CASES):
            break
        if failure := run(seed, reached):
            failures.append(failure)
    return reached, failures


@pytest.mark.thorough
@pytest.mark.xdist_group("umpiring")
def test_every_promise_is_kept(outcome):
    if failures := outcome[1]:
        others = [f"Seed {each.seed}: {each.error}"[:300] for each in failures[1:]]
        pytest.fail("\n".join([str(shortest(failures[0])), *others]), pytrace=False)


@pytest.mark.thorough
@pytest.mark.xdist_group("umpiring")
def test_the_sequences_reach_every_case(outcome):
    assert [case for case in CASES if not outcome[0][case]] == []


ONCE_FAILED = {
    "expedition/bakambo": [108, 837, 1848, 1860],
    "open/campaign": [128, 983, 1037, 1108],
    "warbands as a club": [1043],
    "a league with forces and gold": [129],
    "the starter": [1256, 1265],
    "three warbands at a table": [152, 251, 1116, 1160],
}


@pytest.mark.parametrize(
    ("name", "seed"),
    sampled(
        [(name, seed) for name, seeds in ONCE_FAILED.items() for seed in seeds],
        quick=[(name, seeds[0]) for name, seeds in ONCE_FAILED.items()],
    ),
)
def test_a_sequence_that_once_failed_keeps_every_promise(name, seed):
    assert (failure := run(seed, Counter(), name=name)) is None, str(failure)
