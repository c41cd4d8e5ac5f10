import gc
import json
import os
import threading
import time
from typing import NamedTuple

import pytest
import uvicorn
from hypothesis import settings
from typer.testing import CliRunner

from api.app import app_state, create_app
from api.openapi import document
from api.server import SETTINGS, listen
from campaign import registry
from campaign.service import Service
from campaign.store.locations import spelled
from cli.main import application
from tests import postgres
from tests.driving import ADMIN_KEY, Driver, caller
from tests.shells import SHELLS

registry.register(SHELLS)
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--seeds", type=int, default=1, help="seeds a scenario, for conformance")


def pytest_collection_finish():
    """As for a command: there are many objects and few cycles, and those made so far all stay."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_generate_tests(metafunc):
    if "db" in metafunc.fixturenames and (mark := metafunc.definition.get_closest_marker("on")):
        metafunc.parametrize("db", mark.args, indirect=True)


@pytest.fixture(scope="session")
def cluster():
    if reason := postgres.missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with postgres.scratch_cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres_db(cluster, tmp_path, monkeypatch):
    # Its read tables go in the user's data folder.
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    return cluster.new_database()


@pytest.fixture
def db(request, tmp_path):
    if getattr(request, "param", "sqlite") == "postgres":
        return request.getfixturevalue("postgres_db")
    return tmp_path / "hongo.db"


@pytest.fixture
def service(db):
    with Service(db) as service:
        yield service


@pytest.fixture
def shells(service):
    """A shell game on real dice."""
    return Driver.start(service, "shells/game", options={"real_dice": ["seeker"], "turns": 5})


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def hongo(db, monkeypatch):
    """Runs a command, and checks its exit status."""
    monkeypatch.setenv("HONGO_DB", spelled(db))

    def run(*words, code=0, input=None):
        app = application(str(words[0]))
        result = CliRunner().invoke(app, list(map(str, words)), input=input, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return Ran(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture(scope="session")
def site():
    """An app, which is slow to build, and a free port. Browsers' caches need it to stay one."""
    listener, url = listen("127.0.0.1", 0)
    with listener, Service(None) as service:
        yield create_app(service, ADMIN_KEY), listener, url


@pytest.fixture
def url(db, site):
    """A real server on this machine, with a service of its own."""
    app, listener, url = site
    # It lists the rulesets, which a test may add to.
    document.cache_clear()
    with Service(db) as service:
        app.state = app_state(service, ADMIN_KEY, lambda: server.should_exit)
        # By default it and httpx both drop an idle connection after five seconds, which is a race.
        server = uvicorn.Server(uvicorn.Config(app, timeout_keep_alive=600, **SETTINGS))
        thread = threading.Thread(target=server.run, args=([listener.dup()],))
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.002)
        yield url
        server.should_exit = True
        thread.join()


@pytest.fixture
def http(url):
    """Gives a client that holds a token."""
    clients = []

    def client(token=ADMIN_KEY):
        clients.append(caller(url, token))
        return clients[-1]

    yield client
    for each in clients:
        each.close()
