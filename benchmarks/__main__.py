"""python -m benchmarks [--quick] [NAME...]"""

import argparse
import os
import platform
import sqlite3
import tempfile
from pathlib import Path

from benchmarks import commands, serving, storing
from benchmarks.bench import Bench

MEASURES = {
    "accept": storing.accept,
    "age": storing.accept_at_any_age,
    "fold": storing.fold,
    "open": storing.open_at_any_age,
    "post": serving.post,
    "show": commands.show,
    "files": storing.files,
    "simulate": commands.simulate,
    "memory": serving.memory,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("names", nargs="*", help=f"By default all of: {', '.join(MEASURES)}.")
    parser.add_argument("--quick", action="store_true", help="Tiny sizes, to see that it runs.")
    parser.add_argument("--in", dest="folder", help="A folder on the disk to measure.")
    given = parser.parse_args()
    if unknown := set(given.names) - set(MEASURES):
        parser.error(f"there is no measure {min(unknown)!r}")
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores\n"
    )
    print("| Work | hongo | Beside | Figure | Target | Met | Load |\n" + "|---" * 7 + "|")
    with tempfile.TemporaryDirectory(prefix="hongo-", dir=given.folder) as folder:
        bench = Bench(Path(folder).absolute(), quick=given.quick)
        for name in given.names or MEASURES:
            for row in MEASURES[name](bench):
                load = f"{os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
                print(f"| {' | '.join(row.cells())} | {load} |", flush=True)


if __name__ == "__main__":
    main()
