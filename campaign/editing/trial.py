"""A few games by bots, in a process of their own, so that nobody who is playing has to wait."""

import os
import subprocess
import sys
import threading

import msgspec
from msgspec import Struct

from battles.engine.schema.errors import HongoError, Refused
from battles.engine.schema.types import Json
from campaign.bots.simulate import findings, simulate, win_rates

GAMES = 20
SECONDS = 10
# A busy machine may take this long to start the process and to end its last input.
_GRACE_SECONDS = 30

_running = threading.Lock()


class Trial(Struct, frozen=True):
    rates: list[Json]
    findings: list[str]


def try_out(scenario: Json, games: int = GAMES, seconds: float = SECONDS) -> Trial:
    if not _running.acquire(blocking=False):
        raise Refused("The bots are trying another file. Try again in a few seconds.")
    try:
        ran = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=msgspec.json.encode([scenario, games, seconds]),
            capture_output=True,
            timeout=seconds + _GRACE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refused("The bots took too long, and were stopped.") from None
    finally:
        _running.release()
    if ran.returncode:
        raise Refused("The bots met a fault. Run `hongo simulate` on the file to see it.")
    answer: Trial | str = msgspec.json.decode(ran.stdout, type=Trial | str)
    if isinstance(answer, str):
        raise Refused(answer)
    return answer


def _answer(scenario: Json, games: int, seconds: float) -> Trial | str:
    try:
        result = simulate(scenario, games, seconds=seconds)
    except HongoError as error:
        return f"The bots could not finish. {error.message}"
    return Trial(win_rates(result), findings(result))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    asked = msgspec.json.decode(sys.stdin.buffer.read())
    sys.stdout.buffer.write(msgspec.json.encode(_answer(*asked)))
