"""Log files, and checking games."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from battles.engine.schema.errors import Damaged, Malformed
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import listed, plural
from campaign.files.text import at_home
from campaign.limits import check_file_size
from campaign.logfiles import jsonl
from campaign.logfiles.albums import has_an_album
from campaign.service import Service
from campaign.store.locations import locate
from cli.common import AsJson, Battle, Db, GameId, existing, opened, saving
from cli.display import print_started
from cli.output import print_json, progress, safe_in_a_pipe, say, write

if TYPE_CHECKING:
    from campaign.logfiles.verify import Verdict

app = typer.Typer()

_STYLES = {"ok": "green", "failed": "bold red", "skipped": "yellow"}


@app.command()
def export(
    id: GameId,
    seat: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="Only what it may see, and no secret seed."),
    ] = None,
    html: Annotated[
        bool, typer.Option("--html", help="A replay that opens in a browser, with no server.")
    ] = False,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="A battle's after-action report.")
    ] = False,
    battle: Battle = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="With its photographs, reports and map's picture.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write this file instead.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="A log file is JSON Lines anyway.")] = False,
    db: Db = None,
) -> None:
    """Write a game's log file, with its battles, to standard output."""
    if markdown and (html or whole):
        raise typer.BadParameter("--markdown goes with neither --html nor --whole.")
    if battle is not None and not markdown:
        raise typer.BadParameter("--battle goes with --markdown.")
    with opened(db, id) as (_, game):
        parts: Iterable[bytes]
        if markdown:
            from campaign.reading.recap.markdown import after_action_report
            from campaign.reading.recap.reported import summary
            from campaign.reading.sight import Sight

            parts = [after_action_report(summary(Sight(game, seat or UMPIRE), battle)).encode()]
        elif html:
            from api.pages.saved import saved_replay

            parts = [saved_replay(game, seat or UMPIRE).encode()]
        else:
            parts = jsonl.export(game, seat, whole=whole)
        if output:
            with saving(output, game) as file:
                file.writelines(parts)
        else:
            for part in parts:
                write(part if html or markdown else safe_in_a_pipe(part))
        is_bare_log = not (html or markdown or whole or seat)
        if is_bare_log and any(map(has_an_album, jsonl.with_battles(game))):
            say("This is the log alone. For its pictures and reports, use --whole.", stderr=True)


@contextmanager
def _reading(file: str) -> Iterator[IO[bytes]]:
    try:
        if file != "-":
            check_file_size(at_home(file).stat().st_size)
        with nullcontext(sys.stdin.buffer) if file == "-" else at_home(file).open("rb") as stream:
            yield stream
    except OSError as error:
        raise Malformed(f"Cannot read {file}: {error.strerror}.") from None


@app.command("import")
def import_(
    file: Annotated[str, typer.Argument(help="A log file, or - for standard input.")],
    as_new: Annotated[bool, typer.Option("--as-new", help="Give it a new id.")] = False,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Store a log file's game, or add the records that the file has more."""
    from campaign.logfiles.importing import check_file, store_file

    with _reading(file) as stream:
        checked = check_file(stream)
    with Service(locate(db)) as service:
        stored = store_file(service, checked, as_new=as_new)
    if json:
        print_json(stored)
    elif stored.outcome == "imported":
        print_started(stored, "Imported")
    else:
        say(stored.message)
        if stored.tokens:
            print_started(stored, "The old links still work, and there are more for")


@app.command()
def verify(
    what: Annotated[
        str | None, typer.Argument(metavar="ID_OR_FILE", help="A game, or a log file.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every game, snapshot and read table.")
    ] = False,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Check a game's hash chain, its dice, its replay from the seed, and its battles."""
    from campaign.logfiles.verify import CHECKS

    if everything == (what is not None):
        raise typer.BadParameter("Give a game, a log file, or --all.")
    verdict, games = _verify_all(db) if what is None else _verify(what, db)
    if json:
        print_json(verdict)
    else:
        say(f"{plural(verdict.records, 'record')} in {plural(games, 'game')}.")
        for check in CHECKS:
            result = getattr(verdict, check)
            is_partial = check == "rules" and result == "skipped" and bool(verdict.differ)
            aside = " in part, and no fault was found in the rest" * is_partial
            say(f"{check:<5} ", (result, _STYLES[result]), aside, indent=2)
        for note in verdict.notes:
            say(note)
    for problem in verdict.problems:
        say(problem, stderr=True)
    if verdict.failed:
        raise typer.Exit(1)


def _verify(what: str, db: str | None) -> tuple["Verdict", int]:
    from campaign.logfiles.verify import CHECKS, Verdict, sections_of, verify

    if what == "-" or any(sign in what for sign in "./\\") or os.path.isfile(what):  # noqa: PTH113
        try:
            with _reading(what) as stream:
                sections = jsonl.read_sections(stream)
        except Damaged as error:
            verdict = Verdict(chain="failed", seq=0, problems=[error.message])
            verdict.skip(*CHECKS)
            return verdict, 0
    else:
        with opened(db, what) as (_, game):
            sections = sections_of(game)
    with progress("Replaying", sum(len(section.entries) for section in sections)) as advance:
        return verify(sections, progress=advance), len(sections)


def _verify_all(db: str | None) -> tuple["Verdict", int]:
    from campaign.between.notices.destinations import DELIVERIES, DESTINATIONS
    from campaign.logfiles.verify_all import verify_database

    with existing(db) as service, progress("Replaying", len(service.store.ids())) as advance:
        found = verify_database(service.store, advance, (DESTINATIONS, DELIVERIES))
    if found.snapshots_rebuilt:
        found.notes.append(f"Rebuilt {plural(found.snapshots_rebuilt, 'snapshot')}.")
    if found.tables_rebuilt:
        found.notes.append(f"Rebuilt the read tables, for {listed(found.tables_rebuilt)}.")
    if not (found.snapshots_rebuilt or found.tables_rebuilt or found.failed):
        found.notes.append("The snapshots and the read tables agree with the logs.")
    return found, found.games
