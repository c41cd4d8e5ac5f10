"""Schemathesis, against a server that the test starts on loopback."""

import os
import subprocess
import sys

from tests.driving import ADMIN_KEY, Driver


def test_no_5xx_and_no_departure_from_the_document(service, shells, url, tmp_path):
    """For a longer search, set HONGO_EXAMPLES."""
    game = Driver.start(service, "expedition/wilkinson")
    # Without real names, nearly every request would stop at a 404.
    names = {"path.id": game.id, "path.sheet": "ledger", "path.whose": "wilkinson"}
    settings = ["[parameters]", *(f'"{name}" = "{value}"' for name, value in names.items())]
    # An archived game would take no inputs.
    settings += ["[[operations]]", 'include-operation-id = "archive_game"']
    settings += [f'parameters = {{ "path.id" = "{shells.id}" }}']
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
