import os
import subprocess
import sys

import pytest

from campaign import conformance, registry
from tests.driving import ROOT
from tests.sampling import SHORT_GAMES


def pytest_generate_tests(metafunc):
    games = [
        pytest.param(
            (id, f"seed-{n}"),
            id=f"{id}-seed-{n}",
            marks=[
                pytest.mark.xdist_group(f"{id}-{n}"),
                *[pytest.mark.thorough] * (id not in SHORT_GAMES),
            ],
        )
        for id in registry.all_scenario_ids()
        for n in range(metafunc.config.getoption("seeds"))
    ]
    metafunc.parametrize("played", games, indirect=True, scope="module")


@pytest.fixture(scope="module")
def played(request):
    return conformance.play(*request.param)


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
def test_conforms(played, check):
    check(played)


HEADS = """
import sys
from campaign import conformance, registry
from tests.shells import SHELLS
registry.register(SHELLS)
for line in sys.stdin:
    print(conformance.play(*line.split()).game.head, flush=True)
"""


@pytest.fixture(scope="session")
def elsewhere():
    """A process with another hash seed, which plays each game that it is told of."""
    env = {**os.environ, "PYTHONHASHSEED": "12345"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HEADS], env=env, cwd=ROOT, **pipes) as process:
        yield process


def test_the_hash_seed_changes_nothing(played, elsewhere):
    print(played.scenario, played.game.seed, file=elsewhere.stdin, flush=True)
    assert elsewhere.stdout.readline().strip() == played.game.head
