"""Where a game's notices go."""

import sys
from concurrent.futures import wait
from typing import Annotated

import typer
from msgspec.structs import asdict

from battles.engine.schema.errors import NotFound
from campaign.between.notices import channels, destinations
from campaign.reading.deadlines import deadlines
from campaign.timing import time_in_words
from cli.common import AsJson, Db, GameId, opened
from cli.output import print_json, print_table, say

app = typer.Typer()
notices = typer.Typer(no_args_is_help=True)
app.add_typer(notices, name="notices", help="Send a game's notices to a channel, seat or script.")

Which = Annotated[str, typer.Argument(metavar="DESTINATION", help="Its id, from `notices list`.")]


@notices.command()
def add(
    id: GameId,
    url: Annotated[
        str,
        typer.Argument(
            metavar="URL",
            help="An Apprise URL, or a script's https:// one. - reads it.",
        ),
    ],
    seat: Annotated[
        str | None,
        typer.Option("--seat", metavar="SEAT", help="Send this seat's, and not the public ones."),
    ] = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Send a game's notices to a URL from now on. The URL is never shown again."""
    destinations.refuse_a_url(id)
    with opened(db, id) as (service, game):
        new = destinations.add(service, game.id, sys.stdin.readline() if url == "-" else url, seat)
    if json:
        print_json(new)
        return
    say(f"Destination {new.id}: {new.reader} will be told by {new.service}.")
    if new.secret:
        say("Its signing secret, which is shown only now: ", (new.secret, "bold"))
    say((f"Try it with: hongo notices test {new.game} {new.id}", "dim"))


@notices.command("list")
def list_destinations(id: GameId, json: AsJson = False, db: Db = None) -> None:
    """List where a game's notices go, and whether they arrive."""
    destinations.refuse_a_url(id)
    with opened(db, id) as (service, game):
        found, zone = destinations.statuses(service, game.id), deadlines(game).zone or "UTC"
    if json:
        print_json(found)
    elif found:
        columns = ("id", "reader", "service", "status", "problem", "next_try")
        rows = [
            asdict(it) | {"next_try": it.next_try and time_in_words(it.next_try, zone)}
            for it in found
        ]
        print_table(rows, columns)
    else:
        say("Its notices go nowhere yet. Use: hongo notices add ID URL")


@notices.command()
def test(
    id: GameId,
    which: Annotated[
        str | None, typer.Argument(metavar="DESTINATION", help="By default, every one.")
    ] = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Send a test notice now. It exits with 1 if one does not arrive."""
    destinations.refuse_a_url(id)
    with opened(db, id) as (service, game):
        every = destinations.destinations_of(service.store, game.id)
        if not (chosen := [destinations.find(service.store, game.id, which)] if which else every):
            raise NotFound(f"Game {game.id} has no destinations. Use: hongo notices add ID URL")
        tests = [destinations.start_test(service, each) for each in chosen]
        wait(tests, channels.SEND_SECONDS)
        results = [
            destinations.end_test(service, each, sent)
            for each, sent in zip(chosen, tests, strict=True)
        ]
    if json:
        print_json(results)
    for each in () if json else results:
        say(f"{each.id}: {each.problem or 'It arrived.'}")
    if not all(each.arrived for each in results):
        raise typer.Exit(1)


@notices.command()
def remove(id: GameId, which: Which, json: AsJson = False, db: Db = None) -> None:
    """Stop sending to a destination. A notice that it has yet to take is dropped."""
    destinations.refuse_a_url(id)
    with opened(db, id) as (service, game):
        destinations.remove(service, game.id, which)
    if json:
        print_json({"removed": which})
    else:
        say(f"Destination {which} is removed.")
