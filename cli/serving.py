"""Serving."""

import os
import sqlite3
from pathlib import Path
from typing import Annotated

import typer

from battles.engine.schema.errors import HongoError
from campaign import hosting
from campaign.logfiles.jsonl import with_battles
from campaign.service import Service, Started
from campaign.store.database import Database, cause_of
from campaign.store.locations import Location, locate
from cli.common import AsJson, Db
from cli.output import print_json, progress, say

app = typer.Typer()

Host = Annotated[str, typer.Option(help="Use 0.0.0.0 to let in other devices on your network.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]

_OLD_SQLITE = (
    f"Python has SQLite {sqlite3.sqlite_version}, in which several writing processes can, very "
    "rarely, damage a file. Use one worker, PostgreSQL, or SQLite 3.51.3 or later."
)
_TOUR_ENDS = (
    "That link opens the tour only while `hongo demo` runs. "
    "Under `hongo serve` it opens the expedition, and the three games are on the desk."
)


def _own_key(database: Database, replace: bool) -> tuple[str, str]:
    """The key, and how long it lasts."""
    try:
        key = hosting.kept_key(database, replace=replace)
    except OSError as error:
        cause = f"{database.beside(hosting.KEY_FILE)} cannot be used ({cause_of(error)})"
        if replace:
            # The old key would come back at the next start.
            raise HongoError(f"The key was not replaced, since {cause}.") from None
        return hosting.new_key(), f"This key lasts only until the server stops, since {cause}."
    if replace:
        return key, "The key is new, and the old one no longer works."
    return key, "The key is the same at every start. To replace it, use --new-key."


def _tell_of_archiving(id: str) -> None:
    say(f"The demo has a fresh copy of {id}. The earlier one is archived, and kept.", stderr=True)


def _serve(
    path: Location,
    host: str,
    port: int,
    workers: int = 1,
    demo: Started | None = None,
    new_key: bool = False,
) -> None:
    from api.limits import Limits
    from api.server import listen, run
    from campaign.bots.demo import make_tour
    from campaign.store.sqlite import has_wal_reset_fault

    # A worker that met a bad setting would only be started again.
    Limits.from_environment()
    if (given := os.environ.get("HONGO_ADMIN_KEY")) and new_key:
        raise typer.BadParameter("HONGO_ADMIN_KEY is set, so change that.", param_hint="--new-key")
    with Service(path) as service:
        listener, _ = listen(host, port, or_any=demo is not None)
        tour = make_tour(service, demo.id, _tell_of_archiving) if demo else None
        at = hosting.Listening(host, listener.getsockname()[1], os.environ.get("HONGO_URL", ""))
        hosting.note_listening(service.store.database, at)
        key, about_key = (given, "") if given else _own_key(service.store.database, new_key)
    here = at.for_this_machine()
    url = at.for_others() or here
    say("Serving ", (url, "bold"), f" from {path}. Stop it with Ctrl+C.", stderr=True)
    # A key that was given is somebody's secret, and this may be a log that others read.
    desk = f"/join/{'YOUR_ADMIN_KEY' if given else key}"
    say(f"The umpire's desk: {url}{desk}", stderr=True)
    if not given:
        say(f"Admin key, for scripts: {key}", stderr=True)
        say(about_key, stderr=True)
    if not at.public and url != here:
        say(f"The desk from this computer, on any network: {here}{desk}", stderr=True)
    if workers > 1 and isinstance(path, Path) and has_wal_reset_fault():
        say(_OLD_SQLITE, stderr=True)
    if tour:
        say("Open the demo: ", (f"{url}/join/{tour.expedition}", "bold"), stderr=True)
        say(_TOUR_ENDS, stderr=True)
    run(listener, path, key, workers, tour)


@app.command()
def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes.")] = 1,
    new_key: Annotated[
        bool, typer.Option("--new-key", help="Replace the admin key, and so the desk's link.")
    ] = False,
    db: Db = None,
) -> None:
    """Serve the web page and the API. Without HONGO_ADMIN_KEY, a key is made, kept and printed."""
    _serve(locate(db), host, port, workers, new_key=new_key)


@app.command()
def demo(
    serve: Annotated[bool, typer.Option(help="Without it, only the expedition is made.")] = True,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Have bots play a sample expedition, and serve it with a league and a map campaign to try."""
    from campaign.bots.demo import make_demo

    path = locate(db)
    with Service(path) as service, progress("Playing", None) as advance:
        started = make_demo(service, advance, _tell_of_archiving)
        campaign, *battles = with_battles(service.game(started.id))
        state = campaign.state()
        names = {battle.id: battle.state().scenario["name"] for battle in battles}
    if json:
        print_json({"campaign": campaign.id, "battles": [*names], "tokens": started.tokens})
    else:
        say((state.scenario["name"], "bold"), f": {state.round} turns. {state.ending}")
        say(f"The campaign:  hongo log {campaign.id}", indent=2)
        say(f"Its ledger:    hongo sheet {campaign.id} ledger", indent=2)
        for id, name in names.items():
            say(f"A battle:      hongo log {id}", (f"  # {name}", "dim"), indent=2)
        say(f"Check it all:  hongo verify {campaign.id}", indent=2)
    if serve:
        _serve(path, host, port, demo=started)
