"""Does one checkout's side of a comparison: `python worker.py DATABASE`, with it on the path.

Each line of input names a task and its arguments, and each line of output is the answer. Only
commands, and modules that have not moved since the first release, can be used here.
"""

import gc
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from typer.testing import CliRunner

from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.service import Service
from cli.main import application


def _hongo(*words: str) -> bytes:
    ran = CliRunner().invoke(application(words[0]), [*words, "--db", sys.argv[1]])
    if ran.exit_code:
        raise RuntimeError(f"hongo {' '.join(words)} failed: {ran.output}") from ran.exception
    return ran.stdout_bytes


def _start_clock() -> float:
    gc.collect()
    return time.process_time()


def play(service: Service, scenario: str, seed: str, options: dict[str, Any]) -> str:
    id = service.new(scenario, seed, options).id
    _hongo("autoplay", id, "--json")
    return id


def act_and_view(service: Service, id: str) -> float:
    """The seconds that an input takes on average, with the view of whoever is asked next."""
    played = service.game(id)
    first, *records = played.records()
    id = service.new(first.input["scenario"], played.seed).id
    start = _start_clock()
    for record in records:
        service.act(id, record.seat, record.input)
        game = service.game(id)
        view(Sight(game, next((prompt.seat for prompt in game.state().prompts), "umpire")))
    seconds = time.process_time() - start
    # The hashes may differ, since a report that is sent by hand names no game as its source.
    assert service.game(id).state() == played.state()
    return seconds / len(records)


def record_bytes(service: Service, id: str) -> float:
    _header, *records = _hongo("export", id).splitlines(keepends=True)
    return sum(map(len, records)) / len(records)


def verify(service: Service, id: str) -> float:
    start = _start_clock()
    verdict = json.loads(_hongo("verify", id, "--json"))
    assert verdict["rules"] == "ok"
    return time.process_time() - start


def preview_amendment(service: Service, id: str) -> float:
    """The first input is amended to itself, so that every later one is worked out again."""
    first = service.game(id).record(1)
    amendment = {"type": "amend", "seq": first.seq, "input": first.input, "reason": "To time it"}
    start = _start_clock()
    preview = service.preview(id, "umpire", amendment)
    assert preview.ready
    return time.process_time() - start


TASKS: dict[str, Callable[..., object]] = {
    task.__name__: task for task in (play, act_and_view, record_bytes, verify, preview_amendment)
}

if __name__ == "__main__":
    with Service(Path(sys.argv[1])) as service:
        for name, *arguments in map(json.loads, sys.stdin):
            print(json.dumps(TASKS[name](service, *arguments)), flush=True)
