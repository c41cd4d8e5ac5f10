"""Log files, and checking games."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from campaign import logfiles
from campaign.files import read_file
from campaign.service import Service
from cli.common import AsJson, Db, GameId, database_path, opened
from cli.display import print_started
from cli.output import print_json, progress, say, write

app = typer.Typer()

_STYLES = {"ok": "green", "failed": "bold red", "skipped": "yellow"}


@app.command()
def export(
    id: GameId,
    seat: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="Only what it may see, and no secret seed."),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="A log file is JSON Lines anyway.")] = False,
    db: Db = None,
) -> None:
    """Write a game's log file, with its battles, to standard output."""
    with opened(db, id) as (_, game):
        write(b"".join(logfiles.export(game, seat)))


def _read(file: str) -> bytes:
    return sys.stdin.buffer.read() if file == "-" else read_file(Path(file))


@app.command("import")
def import_(
    file: Annotated[str, typer.Argument(help="A log file, or - for standard input.")],
    as_new: Annotated[bool, typer.Option("--as-new", help="Give it a new id.")] = False,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Store a log file's game, or add the records that the file has more."""
    from campaign.importing import check_file, store_file

    checked = check_file(_read(file))
    with Service(database_path(db)) as service:
        started = store_file(service, checked, as_new=as_new)
    if json:
        print_json(started)
    else:
        print_started(started, "Imported")


@app.command()
def verify(
    what: Annotated[str, typer.Argument(metavar="ID_OR_FILE", help="A game, or a log file.")],
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Check a game's hash chain, its dice, and its replay from the seed."""
    from campaign import verify as checks

    if what == "-" or Path(what).is_file() or any(sign in what for sign in "./\\"):
        sections = logfiles.read_sections(_read(what))
    else:
        with opened(db, what) as (_, game):
            sections = checks.sections_of(game)
    with progress("Replaying", sum(len(section.entries) for section in sections)) as advance:
        verdict = checks.verify(sections, progress=advance)
    if json:
        print_json(verdict)
    else:
        games = "1 game" if len(sections) == 1 else f"{len(sections)} games"
        say(f"{verdict.records} records in {games}.")
        for check in checks.CHECKS:
            result = getattr(verdict, check)
            say(f"{check:<6}", (result, _STYLES[result]), indent=2)
        for note in verdict.notes:
            say(note)
    for problem in verdict.problems:
        say(problem, stderr=True)
    if verdict.failed:
        raise typer.Exit(1)
