import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from eventsourcing.persistence import StoredEvent

from campaign.store.database import Conflict, StoreDown
from campaign.store.grouping import GroupCommit


def rows(*logs):
    return [StoredEvent(log, 0, "test", b"") for log in logs]


@pytest.fixture
def together(service):
    """Has writers arrive, in order, while an earlier commit is under way."""

    def write(*writes, insert=service.store.database.insert):
        commits, go = [], threading.Event()

        def held(rows):
            commits.append("".join(row.originator_id for row in rows))
            assert go.wait(30)
            insert(rows)

        group = GroupCommit(held)
        with ThreadPoolExecutor(8) as pool:
            results = []
            for n, logs in enumerate(["0", *writes]):
                results.append(pool.submit(group.insert, rows(*logs)))
                while not commits or len(group._waiting) < n:
                    time.sleep(0.001)
            assert not any(result.done() for result in results)
            go.set()
        return commits[1:], [type(result.exception()) for result in results[1:]]

    return write


def test_writers_that_wait_share_one_commit(together):
    assert together("ab", "c", "d") == (["abcd"], [type(None)] * 3)


def test_one_that_meets_a_rival_fails_alone_and_whole(together, service):
    assert together("a", "ba", "c")[1] == [type(None), Conflict, type(None)]
    assert [log for log in "abc" if service.store.database.select(log)] == ["a", "c"]


@pytest.mark.parametrize("failure", [StoreDown("The disk is full"), MemoryError()])
def test_nobody_is_told_that_a_failed_commit_was_written(together, failure):
    def fail(rows):
        raise failure

    assert set(together("a", "b", insert=fail)[1]) <= {StoreDown, MemoryError}
