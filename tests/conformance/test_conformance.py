import os
import subprocess
import sys

import pytest

from campaign import conformance, registry

SCENARIOS = registry.all_scenario_ids()


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        games = [
            pytest.param(id, f"seed-{n}", marks=pytest.mark.xdist_group(f"{id}-{n}"))
            for id in SCENARIOS
            for n in range(metafunc.config.getoption("seeds"))
        ]
        metafunc.parametrize(("scenario", "seed"), games)
        metafunc.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)


def test_conforms(scenario, seed, check):
    check(conformance.play(scenario, seed))


HEADS = """
import sys
from campaign.conformance import play
for scenario in sys.argv[1:]:
    print(play(scenario, "seed-0").game.head)
"""


@pytest.mark.parametrize("shelf", sorted({id.partition("/")[0] for id in SCENARIOS} - {"shells"}))
def test_the_hash_seed_changes_nothing(shelf):
    ids = [id for id in SCENARIOS if id.startswith(f"{shelf}/")]
    env = {**os.environ, "PYTHONHASHSEED": "12345"}
    heads = subprocess.check_output([sys.executable, "-c", HEADS, *ids], env=env, text=True)
    assert heads.split() == [conformance.play(id, "seed-0").game.head for id in ids]
