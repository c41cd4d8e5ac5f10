"""A Litestar handler that only appends its body: python -m benchmarks.bare DB"""

import sys
import threading
from pathlib import Path

import uvicorn
from litestar import Litestar, post
from litestar.params import FromPath, RawBody

from api.server import listen
from benchmarks.bench import RawLog


def main(path: Path) -> None:
    log, turn = RawLog(path), threading.Lock()

    @post("/{id:str}/{seq:int}", status_code=200, sync_to_thread=True)
    def append(id: FromPath[str], seq: FromPath[int], body: RawBody) -> dict[str, int]:
        with turn:
            log.append(id, seq, body)
        return {"seq": seq}

    listener, url = listen("127.0.0.1", 0)
    print("Serving", url, file=sys.stderr, flush=True)
    uvicorn.Server(uvicorn.Config(Litestar([append]), log_level="warning")).run([listener])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
