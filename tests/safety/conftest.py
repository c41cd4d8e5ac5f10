import pytest

from campaign.service import Service
from tests.driving import Driver, caller, server
from tests.sampling import POSTGRES_IF_THOROUGH

MEMORY, SECONDS = 600 * 2**20, 20

capped_on_both = pytest.mark.parametrize(
    "capped", ["sqlite", POSTGRES_IF_THOROUGH], indirect=True, scope="module"
)


@pytest.fixture(scope="module")
def capped(request, tmp_path_factory):
    """A server that dies past the caps, a client of it, and a game."""
    from resource import RLIMIT_CPU, RLIMIT_DATA, prlimit

    db = tmp_path_factory.mktemp("capped") / "hongo.db"
    if getattr(request, "param", "sqlite") == "postgres":
        db = request.getfixturevalue("cluster").new_database()
    with Service(db) as service, server(db) as running, caller(running.url) as admin:
        prlimit(running.pid, RLIMIT_DATA, (MEMORY, MEMORY))
        prlimit(running.pid, RLIMIT_CPU, (SECONDS, SECONDS))
        yield admin, Driver.start(service, "tusk/the-hunt")
