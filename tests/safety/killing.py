"""Kills a writer in mid-write, again and again: python -m tests.safety.killing DB KILLS ROUND

Each writer is forked from this warm process, and is ended by a signal that nothing handles. In the
first round that comes as soon as a step has committed anything. After that it comes at a random
moment, once the step has begun to write.
"""

import json
import mmap
import os
import random
import signal
import sys
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign.service import Service
from campaign.store.locations import locate
from tests.driving import sql
from tests.safety import rounds


def write_until_killed(db, round, done, fuses, chance):
    """`done` holds the steps acknowledged, and the step of the last kill.

    Each step has a longest fuse, which is kept to what kills it half of the time.
    """
    service = Service(db)
    writing = service.store.database.writing

    @contextmanager
    def doomed():
        is_first_round = done[0] < len(fuses)
        if not (is_first_round or signal.getitimer(signal.ITIMER_REAL)[0]):
            fuse = chance.randint(1, fuses[done[0] % len(fuses)])
            signal.setitimer(signal.ITIMER_REAL, fuse / 1e6)
        with writing():
            yield
        if is_first_round and done[0] != done[1]:
            signal.raise_signal(signal.SIGALRM)

    service.store.database.writing = doomed
    while True:
        round.send(service, done[0])
        signal.setitimer(signal.ITIMER_REAL, 0)
        fuses[done[0] % len(fuses)] -= fuses[done[0] % len(fuses)] // 2
        done[0] += 1


def main(db, kills, kind, undisturbed):
    twin, expected = kind(undisturbed), [rounds.held(undisturbed)]

    def expect_upto(step):
        while len(expected) <= step:
            twin.send(undisturbed, len(expected) - 1)
            expected.append(rounds.held(undisturbed))

    # This also imports all that a writer will need.
    expect_upto(len(kind.steps))
    with Service(db) as service:
        round = kind(service)
    shared = memoryview(mmap.mmap(-1, 8 * (2 + len(kind.steps)))).cast("q")
    done, fuses, outcomes = shared[:2], shared[2:], Counter()
    done[1] = -1
    for n in range(len(fuses)):
        fuses[n] = 4000
    for kill in range(kills):
        if (pid := os.fork()) == 0:
            try:
                write_until_killed(db, round, done, fuses, random.Random(kill))
            finally:
                traceback.print_exc()
                os._exit(1)
        assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGALRM
        step = done[1] = done[0]
        fuses[step % len(fuses)] *= 2
        expect_upto(step + 1)
        if not isinstance(db, Path):
            # PostgreSQL may still be at work on the dead writer's commit.
            sql(db, "LOCK TABLE stored_events")
        with Service(db) as service:
            found = rounds.held(service)
        # Every acknowledged step is there once, and the next is wholly there or not at all.
        assert found in expected[step : step + 2], f"{round.name(step)} is half written: {found}"
        landed = found != expected[step]
        outcomes.update(["written" if landed else "not written", round.name(step)])
        done[0] += landed and round.name(step) in kind.unkeyed
    print(json.dumps({"acknowledged": done[0], **outcomes}))


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Service(Path(folder, "twin.db")) as other:
        main(locate(sys.argv[1]), int(sys.argv[2]), getattr(rounds, sys.argv[3]), other)
