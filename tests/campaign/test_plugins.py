"""The tutorial's package, built and installed by pip, with no network, into a folder of its own."""

import shutil
import subprocess
import sys
from os import environ, pathsep

import pytest

from campaign.conformance import CHECKS
from campaign.store.metadata import battle_id
from tests import manuals
from tests.conftest import Ran
from tests.driving import HONGO
from tests.sampling import sampled

TUTORIAL = manuals.page("rulesets.md")

pytestmark = pytest.mark.xdist_group("plug-ins")


def run_with(site, *command, code=0):
    env = {**environ, "PYTHONPATH": pathsep.join([str(manuals.DOCS.parent), str(site)])}
    done = subprocess.run(list(map(str, command)), env=env, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return Ran(done.returncode, done.stdout, done.stderr)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    manuals.write_files(TUTORIAL, folder := tmp_path_factory.mktemp("tutorial"))
    offline = [
        "--no-index",
        "--no-build-isolation",
        "--no-cache-dir",
        "--disable-pip-version-check",
    ]
    pip = [sys.executable, "-m", "pip", "install", *offline]
    run_with(folder / "site", *pip, "--target", folder / "site", folder / "snowballs")
    return folder


@pytest.fixture(scope="module")
def played(folder):
    """The tutorial's game, in a database. This process has no such ruleset."""
    lines = "".join(manuals.blocks(TUTORIAL, "console")).splitlines()
    db = ["--db", folder / "hongo.db"]
    return manuals.follow(lines, lambda *words: run_with(folder / "site", *HONGO, *words, *db))


def test_the_tutorials_game_is_played_to_its_end_by_the_cli(folder, played):
    command = [*HONGO, "verify", played, "--json", "--db", folder / "hongo.db"]
    assert run_with(folder / "site", *command).json["rules"] == "ok"


def test_a_plug_in_runs_the_conformance_suite_on_itself(folder, tmp_path):
    shutil.copy(folder / "snowballs" / "test_snowballs.py", tmp_path)
    # It must need none of pytest's own plug-ins, which are also slow to load.
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]
    ran = run_with(folder / "site", *command, tmp_path)
    assert f"{2 * len(CHECKS) + 1} passed" in ran.out


def test_a_campaign_can_fight_a_plug_ins_battle(folder, tmp_path, hongo, db):
    hongo("init", file := tmp_path / "c.toml")
    fight = '[battles.raid]\nscenario = "snowballs/yard"\ntroops.spearmen.split = 5\n'
    file.write_text(file.read_text().replace("[battles.raid]\n", fight))
    assert "no scenario 'snowballs/yard'" in hongo("check", file, code=1).err
    id = run_with(folder / "site", *HONGO, "new", file, "--seed", "a", "--json").json["id"]
    for seat, order in (("red", "do raid"), ("red", "done"), ("blue", "done")):
        hongo("act", id, "--as", seat, order)
    run_with(folder / "site", *HONGO, "act", id, "play")
    run_with(folder / "site", *HONGO, "autoplay", battle := battle_id(id, 1))
    gone = hongo("show", battle, "--json").json["removed"]
    sizes = {"red-spears_1": 5, "red-spears_2": 5, "blue-pikes_1": 5, "blue-pikes_2": 3}
    ledger = hongo("sheet", id, "ledger", "--json").json
    lost = sum(row["change"] for row in ledger if row["why"].endswith("in The Raid"))
    assert -lost == sum(sizes[piece["id"]] for piece in gone) > 0


def test_a_game_whose_plug_in_is_missing_opens_replays_and_exports(folder, played, hongo, tmp_path):
    (file := tmp_path / "game.jsonl").write_text(
        hongo("export", played, "--db", folder / "hongo.db").out, encoding="utf-8"
    )
    hongo("import", file)
    assert hongo("show", played, "--json").json["closed"]
    assert "Cy goes home wet." in hongo("log", played).out
    then = hongo("show", played, "--at", 1, "--json").json
    assert {piece["id"]: piece["at"] for piece in then["pieces"]}["ada"] == [2000, 1800]
    verdict = hongo("verify", played, "--json").json
    assert [verdict[check] for check in ("chain", "dice", "rules")] == ["ok", "ok", "skipped"]
    hongo("rewind", played, "--to", 1, "--reason", "a test")
    assert "'snowballs' is not installed" in hongo("act", played, "run child=cy", code=1).err


LOOK = """
import json, sys
from pathlib import Path
from campaign import registry
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.service import Service
fresh = Service(None)
fresh.new("open/table")
print("started", file=sys.stderr)
ids = [each.id for each in registry.listings()]
with Service(Path(sys.argv[1])) as service:
    name = view(Sight(service.game(sys.argv[2]), "umpire")).name
print(json.dumps({"ids": ids, "name": name, "rules": len(registry.rules())}))
"""


FAULTS = [
    ("__init__.py", "import no_such_library", "ModuleNotFoundError: No module named"),
    ("__init__.py", "raise SystemExit(3)", "SystemExit"),
    ("__init__.py", "RULESET = 7", "not a Ruleset"),
    ("rules.toml", "title = 1", "ValidationError"),
    ("scenarios/yard.toml", "naem = 1", "in snowballs/yard, naem: unknown key"),
]


@pytest.mark.parametrize(("file", "text", "cause"), sampled(FAULTS, quick=(FAULTS[0], FAULTS[-1])))
def test_a_broken_plug_in_stops_nothing_else(folder, played, tmp_path, file, text, cause):
    site = shutil.copytree(folder / "site", tmp_path / "site")
    (site / "snowballs" / file).write_text(text)
    ran = run_with(site, sys.executable, "-c", LOOK, folder / "hongo.db", played)
    started, warning = ran.err.splitlines()
    assert (started, ran.json["name"]) == ("started", "The School Yard")
    assert warning.startswith("The plug-in 'snowballs' is left out: ")
    assert cause in warning
    assert "tusk/the-hunt" in ran.json["ids"]
    assert "snowballs/yard" not in ran.json["ids"]
