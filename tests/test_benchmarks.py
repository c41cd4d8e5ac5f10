import subprocess
import sys

import pytest

from benchmarks.bots import battle
from tests.driving import ROOT


def rows_of(folder, *words):
    command = [sys.executable, "-m", "benchmarks", "--quick", "--in", folder, *words]
    table = subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[4:]]


@pytest.mark.thorough
def test_the_benchmarks_run(tmp_path):
    """Those that start no server. Their figures mean nothing at this size."""
    rows = rows_of(tmp_path, "accept", "age", "fold", "open", "files", "club", "map", "view")
    works = " ".join(row[0].split()[0] for row in rows)
    assert works == "Accept Accept Accept Fold Open Open Export Import Verify A A A An"
    # With no other checkout, there is nothing to compare the last with.
    assert rows[-1][2:6] == ["", "", "1 at most", ""]


@pytest.mark.thorough
def test_the_bots_are_measured_against_a_seat_that_plays_at_random(tmp_path):
    *_, first, second = rows_of(tmp_path, "bots")
    assert [row[0].split()[-1] for row in (first, second)] == ["red", "blue"]


@pytest.mark.parametrize(
    ("scenario", "seat", "kinds"),
    [
        ("kings/jungle-ambush", "slavers", {"hide", "end-turn"}),
        ("mordheim/sandstorm", "red", {"deploy", "move", "reveal"}),
    ],
)
def test_the_random_seat_sends_inputs_of_many_kinds_and_never_gives_up(scenario, seat, kinds):
    sent = {record.type for record in battle(scenario, "1", seat).records() if record.seat == seat}
    assert kinds < sent and "withdraw" not in sent


@pytest.mark.thorough
def test_a_checkout_beside_itself_has_records_of_the_same_size(tmp_path):
    *sizes, verify, preview = rows_of(tmp_path, "--beside", ROOT, "records")
    assert [row[3:6] for row in sizes] == [["1.00", f"{n} at most", "no"] for n in (0.1, 0.4, 0.55)]
    assert all(float(row[3]) > 0 for row in (verify, preview))
