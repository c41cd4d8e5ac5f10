"""The server, in a process of its own, on loopback."""

import asyncio
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from benchmarks.bench import HONGO, Bench, Row, stored_bytes
from campaign import access
from campaign.service import Service
from campaign.store.batch import Batch
from campaign.store.games import Game

CLIENTS = 16


class Server(NamedTuple):
    port: int
    pid: int


@contextmanager
def serving(bench: Bench, command: list[str]) -> Iterator[Server]:
    env = bench.environment | {"HONGO_RATE": "0"}
    env.pop("HONGO_URL", None)
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            yield Server(int(process.stderr.readline().split()[1].rpartition(":")[2]), process.pid)
        finally:
            process.terminate()


def hongo_serve(path: Path) -> list[str]:
    return [*HONGO, "serve", "--port", "0", "--db", str(path)]


def _request(path: str, token: str = "", body: bytes = b"") -> bytes:
    """Made beforehand, so that the clients take little of the machine."""
    lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: localhost"]
    lines += [f"Authorization: Bearer {token}", f"Content-Length: {len(body)}", "", ""]
    return "\r\n".join(lines).encode() + body


def _input(id: str, token: str, input: object, after: int) -> bytes:
    body = msgspec.json.encode({"input": input, "after": after})
    return _request(f"/api/games/{id}/inputs", token, body)


async def _client(port: int, requests: list[bytes]) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for request in requests:
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        assert head.startswith(b"HTTP/1.1 200"), body
    writer.close()


async def _clients(server: Server, work: list[list[bytes]]) -> float:
    start = time.perf_counter()
    await asyncio.gather(*(_client(server.port, requests) for requests in work))
    return time.perf_counter() - start


def post(bench: Bench) -> Iterator[Row]:
    """Each client plays a game of its own. The bare handler is sent the entries that it makes."""
    bare = [sys.executable, "-m", "benchmarks.bare", str(bench.path())]
    with (
        Service(path := bench.path()) as service,
        serving(bench, hongo_serve(path)) as ours,
        serving(bench, bare) as theirs,
    ):
        for scenario, games in bench.battles.items():
            rounds = []
            for _ in range(bench.size(4, 2)):
                inputs, appends = [], []
                for game in islice(cycle(games), bench.size(CLIENTS, 2)):
                    new, records = service.new(scenario, game.seed), game.records(0)
                    inputs.append(
                        [_input(new.id, new.tokens[r.seat], r.input, r.seq - 1) for r in records]
                    )
                    entries = enumerate(stored_bytes(game)[1:])
                    appends.append([_request(f"/{new.id}/{n}", body=data) for n, data in entries])
                times = asyncio.run(_clients(ours, inputs)), asyncio.run(_clients(theirs, appends))
                rounds.append((sum(map(len, inputs)), *times))
            # The first round only warms both up.
            sent, here, there = map(sum, zip(*rounds[1:], strict=True))
            rates = (f"{sent / seconds:,.0f} a second" for seconds in (here, there))
            work = f"POST an input, {CLIENTS} clients: {scenario}"
            yield Row(work, next(rates), next(rates), there / here, least=0.5)


def _copy(id: str, game: Game, batch: Batch) -> dict[str, str]:
    """All but its last few records, so that it is still in play."""
    metadata = batch.open(id, game.seed)
    batch.add(id, 0, game.entries(upto=game.seq - 3))
    return access.issue(batch, metadata, game.state().all_seats)


def memory(bench: Bench) -> Iterator[Row]:
    """Streams send their games whole and stay open. Then every seat looks at every game."""
    if sys.platform != "linux":
        print("Leaving out memory: it takes Linux.", file=sys.stderr)
        return
    count, streams = bench.size(1000, 4), bench.size(200, 2)
    played = cycle(game for games in zip(*bench.battles.values(), strict=True) for game in games)
    service, note = Service(None), {"type": "note", "text": "The last word"}
    listening, work = [], []
    for n, game in enumerate(islice(played, count)):
        tokens = service.write(partial(_copy, id := f"game-{n}", game))
        listening.append(_request(f"/api/games/{id}/stream", tokens["spectator"]))
        work.append([_request(f"/api/games/{id}", token) for token in tokens.values()])
        work[-1].append(_input(id, tokens["umpire"], note, game.seq - 3))

    async def listen(port: int, request: bytes) -> asyncio.StreamWriter:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**26)
        writer.write(request)
        await reader.readuntil(note["text"].encode())
        return writer

    async def serve(server: Server) -> int:
        shares = [[r for game in work[n::CLIENTS] for r in game] for n in range(CLIENTS)]
        heard = asyncio.gather(*(listen(server.port, each) for each in listening[:streams]))
        await _clients(server, shares)
        writers = await heard
        status = Path(f"/proc/{server.pid}/status").read_text()
        for writer in writers:
            writer.close()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024

    with serving(bench, hongo_serve(bench.saved(service))) as server:
        peak = asyncio.run(serve(server)) / 1e6
    row = f"Peak memory in MB, with {count:,} games and {streams} streams"
    yield Row(row, f"{peak:.0f} MB", "", peak, most=300)
