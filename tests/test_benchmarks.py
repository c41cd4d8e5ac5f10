import subprocess
import sys

from tests.driving import ROOT


def test_the_benchmarks_run(tmp_path):
    """Those that start no other process. Their figures mean nothing at this size."""
    names = ["accept", "age", "fold", "open", "files"]
    command = [sys.executable, "-m", "benchmarks", "--quick", "--in", tmp_path]
    table = subprocess.check_output([*command, *names], cwd=ROOT, encoding="utf-8")
    works = [row.split()[1] for row in table.splitlines()[4:]]
    assert works == ["Accept", "Accept", "Fold", "Open", "Open", "Export", "Import", "Verify"]
