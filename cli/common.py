"""The options that commands share, and opening what they name."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from battles.engine.schema.errors import Malformed, NotFound, Refused
from campaign.files.text import at_home
from campaign.limits import Deadline, seconds_for
from campaign.service import Service
from campaign.store.games import Game
from campaign.store.locations import locate
from cli.output import say

Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="HONGO_DB",
        metavar="PATH",
        help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]
GameId = Annotated[str, typer.Argument(metavar="ID", help="A game's id, or the start of it.")]
As = Annotated[str, typer.Option("--as", metavar="SEAT", help="The seat to act or look as.")]
At = Annotated[int | None, typer.Option(metavar="SEQ", help="What stood at this record.")]
Turn = Annotated[
    int | None, typer.Option(metavar="N", help="The start of this turn, in the amended history.")
]
Battle = Annotated[
    str | None, typer.Option(metavar="NAME", help="In a campaign, one battle, such as battle-2.")
]
Side = Annotated[
    str | None, typer.Option(metavar="SEAT", help="In a closed game, only what this seat saw.")
]
Seed = Annotated[
    str | None, typer.Option(metavar="TEXT", help="The same seed gives the same dice.")
]
After = Annotated[int, typer.Option(min=-1, metavar="SEQ", help="Start after it.")]
Since = Annotated[
    str | None, typer.Option(metavar="DATE", help="From this day or time, in UTC: 2030-03-10.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. Everybody can read it.")]
Previewing = Annotated[
    bool, typer.Option("--preview", help="Show what it would do, and write nothing.")
]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "--option", "-o", metavar="K=V", help="Set an option, or any key of the scenario."
    ),
]


@contextmanager
def existing(db: str | None, and_so: str = "") -> Iterator[Service]:
    """Only commands that start games make a database, so a mistyped path leaves nothing."""
    path = locate(db)
    if not path.exists():
        raise NotFound(f"There is no database at {path}{and_so}.")
    with Service(path) as service:
        yield service


@contextmanager
def saving(path: Path, game: Game) -> Iterator[BinaryIO]:
    """A file made from a game, which may hold its seed or its links."""
    from campaign.files.saving import private_file
    from campaign.store.copying import own_files

    if (path := at_home(path)).resolve() in own_files(game.store):
        raise Refused(f"{path} belongs to the database. Give the file another name.")
    try:
        with private_file(path) as file:
            yield file
    except OSError as error:
        raise Malformed(f"Cannot write {path}: {error.strerror}.") from None
    say(f"Wrote {path}.", stderr=True)


@contextmanager
def opened(db: str | None, id: str) -> Iterator[tuple[Service, Game]]:
    with existing(db, f", and so no game {id!r}") as service:
        game = service.game(service.store.resolve(id))
        try:
            with Deadline(seconds_for(game.seq) * 6 if game.metadata.imported else math.inf):
                yield service, game
        except (typer.Exit, typer.Abort, typer.BadParameter, OSError):
            raise
        except Exception as error:
            from campaign.logfiles.untrusted import blame

            if (blamed := blame(service.store, game.id, error)) is error:
                raise
            raise blamed from error
