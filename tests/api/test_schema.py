"""Schemathesis, against a server that the test starts on loopback."""

import os
import subprocess
import sys

import pytest

from campaign.posting import add_post
from campaign.reading.sight import Sight
from tests.driving import ADMIN_KEY, Driver
from tests.pictures import BLUE, RED, flag, saved


def photograph(game, colour):
    sight = Sight(game.game, "umpire")
    return add_post(game.service, sight, "game", "", file=saved(flag(left=colour)))


def as_toml(names):
    return [f'"{name}" = "{value}"' for name, value in names.items()]


@pytest.mark.thorough
def test_no_5xx_and_no_departure_from_the_document(service, shells, url, tmp_path):
    """For a longer search, set HONGO_EXAMPLES."""
    game = Driver.start(service, "expedition/wilkinson")
    # Without real names, nearly every request would stop at a 404.
    names = {"path.id": game.id, "path.sheet": "ledger", "path.whose": "wilkinson"}
    kept, doomed = (photograph(game, colour) for colour in (RED, BLUE))
    names |= {"path.post": kept.id, "path.hash": kept.picture}
    map_id = Driver.start(service, "open/map").id
    own_names = {
        # An archived game would take no inputs.
        "archive_game": {"path.id": shells.id},
        "read_brief": {"path.id": shells.id},
        "read_map": {"path.id": map_id},
        "find_way": {"path.id": map_id, "query.army": "dunmarrow-watch"},
        "remove_post": {"path.post": doomed.id},
        "delete_picture": {"path.hash": photograph(game, (0, 255, 0)).picture},
    }
    settings = ["[parameters]", *as_toml(names)]
    for operation, own in own_names.items():
        settings += ["[[operations]]", f'include-operation-id = "{operation}"']
        settings += ["[operations.parameters]", *as_toml(own)]
    (tmp_path / "schemathesis.toml").write_text("\n".join(settings))
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{url}/schema/openapi.json"),
        *("--header", f"Authorization: Bearer {ADMIN_KEY}", "--checks", "all"),
        # The rules refuse most inputs that have the right shape.
        *("--exclude-checks", "positive_data_acceptance"),
        *("--max-examples", os.environ.get("HONGO_EXAMPLES", "10"), "--seed", "1"),
        *("--phases", "fuzzing", "--suppress-health-check", "all", "--request-timeout", "60"),
        # A stream has no end.
        *("--exclude-path-regex", "/stream$"),
    ]
    env = {**os.environ, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1", "PYTHONUTF8": "1"}
    ran = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
