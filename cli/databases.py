"""Whole databases: backing up, restoring and moving."""

from pathlib import Path
from typing import Annotated

import typer

from battles.engine.schema.errors import Damaged
from battles.engine.schema.wording import plural
from campaign.service import Service
from campaign.store import copying
from cli.common import AsJson, Db, database_path, existing
from cli.output import print_json, say

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The SQLite file to write.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Copy every game and link to one file. It is safe while others write."""
    with existing(db) as service:
        games = copying.backup(service.store, file, replace=replace)
    if json:
        print_json({"path": str(file), "games": games})
    else:
        say(f"Wrote {plural(games, 'game')} to {file}. Keep it private: it holds the seeds.")


@app.command()
def restore(
    file: Annotated[str, typer.Argument(help="A backup.")], json: AsJson = False, db: Db = None
) -> None:
    """Fill a new or empty database from a backup."""
    if (path := Path(file)).is_file() and not path.stat().st_size:
        raise Damaged(f"{file} is empty, and so is no backup.")
    _transfer(file, db, json=json)


@app.command()
def transfer(
    to: Annotated[str, typer.Argument(metavar="URL_OR_PATH", help="An empty database.")],
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Copy every game and link to another database, such as from SQLite to PostgreSQL."""
    _transfer(db, to, json=json)


def _transfer(source: str | None, target: str | None, *, json: bool) -> None:
    location = database_path(target)
    with existing(source) as old, Service(location) as new:
        copying.transfer(old.store, new.store)
        games = len(new.store.ids())
        behind = old.store.database.last_write() > new.store.database.last_write()
    if json:
        print_json({"database": str(location), "games": games, "behind": behind})
        return
    say(f"{location} now holds {plural(games, 'game')}, and their links work there.")
    if behind:
        say("More was written meanwhile. Stop the old server and run this again.", stderr=True)
