"""Whole databases: backing up, restoring and moving."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from battles.engine.schema.wording import plural
from campaign.files.text import at_home
from campaign.service import Service
from campaign.store import copying
from campaign.store.games import Store
from campaign.store.locations import locate
from cli.common import AsJson, Db, existing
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
        games = copying.backup(service.store, at_home(file), replace=replace)
    if json:
        print_json({"path": str(file), "games": games})
    else:
        say(f"Wrote {plural(games, 'game')} to {file}. Keep it private: it holds the seeds.")


@app.command()
def restore(
    file: Annotated[str, typer.Argument(help="A backup.")], json: AsJson = False, db: Db = None
) -> None:
    """Fill a new or empty database from a backup."""
    if isinstance(path := locate(file), Path) and path.is_file():
        with closing(copying.open_backup(path)) as database:
            _transfer(Store(database), db, json=json)
    else:
        with existing(file) as service:
            _transfer(service.store, db, json=json)


@app.command()
def transfer(
    to: Annotated[str, typer.Argument(metavar="URL_OR_PATH", help="An empty database.")],
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Copy every game and link to another database, such as from SQLite to PostgreSQL."""
    with existing(db) as service:
        _transfer(service.store, to, json=json)


def _transfer(source: Store, target: str | None, *, json: bool) -> None:
    location = locate(target)
    with Service(location) as new:
        copying.transfer(source, new.store)
        games = len(new.store.ids())
        behind = source.database.last_write() > new.store.database.last_write()
    if json:
        print_json({"database": str(location), "games": games, "behind": behind})
        return
    say(f"{location} now holds {plural(games, 'game')}, and their links work there.")
    if behind:
        say("More was written meanwhile. Stop the old server and run this again.", stderr=True)
