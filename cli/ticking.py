"""What happens between meetings."""

from typing import Annotated

import typer

from campaign.between import timetables
from campaign.between.tick import tick as run_jobs
from campaign.reading.deadlines import deadline_in_words, deadlines
from campaign.timing import time_in_words
from cli.common import AsJson, Db, GameId, existing, opened
from cli.output import print_json, say

app = typer.Typer()


@app.command()
def tick(json: AsJson = False, db: Db = None) -> None:
    """Do once all that is due: bots' moves, deadlines and notices. `serve` does so by itself."""
    with existing(db) as service:
        ticked = run_jobs(service)
    if json:
        print_json(ticked)
    else:
        for each in ticked.done:
            say((f"{each.game}  ", "dim"), each.text)
        if not (ticked.done or ticked.failed):
            say("Nothing was due.")
    for each in ticked.failed:
        say(("Error: ", "bold red"), f"{each.game or each.job}: {each.text}", stderr=True)
    if ticked.failed:
        raise typer.Exit(1)


@app.command()
def deadline(
    id: GameId,
    at: Annotated[
        str | None, typer.Argument(metavar="[WHEN]", help="Set it, as in '2027-01-07 20:00'.")
    ] = None,
    zone: Annotated[
        str, typer.Option(metavar="NAME", help="The club's time zone, such as Europe/London.")
    ] = "",
    every: Annotated[str, typer.Option(metavar="SPAN", help="Repeat it, as in 1w or 3d.")] = "",
    extend: Annotated[
        str | None, typer.Option(metavar="SPAN", help="Put the next one back, as in 2d or 12h.")
    ] = None,
    pause: Annotated[
        bool | None, typer.Option("--pause/--resume", help="Stop it for now, or start it again.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Have no deadline.")] = False,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Show or change a campaign's deadline. When it passes, the round waits for nobody."""
    if sum(each is not None for each in (at, extend, pause, clear or None)) > 1:
        raise typer.BadParameter("Give one of WHEN, --extend, --pause, --resume and --clear.")
    if at is None and (zone or every):
        raise typer.BadParameter("--zone and --every go with WHEN, such as '2027-01-07 20:00'.")
    with opened(db, id) as (service, game):
        if at is not None:
            timetables.set_deadline(service, game.id, at, zone, every)
        elif extend is not None:
            timetables.extend_deadline(service, game.id, extend)
        elif pause is not None:
            timetables.pause_deadline(service, game.id, pause)
        elif clear:
            timetables.clear_deadline(service, game.id)
        now = deadlines(service.game(game.id))
    if json:
        print_json(now)
        return
    if now.last:
        say((f"{time_in_words(now.last.at, now.zone)}: {now.last.text}", "dim"))
    say(deadline_in_words(now.next) if now.next else "There is no deadline.")
    if at is not None:
        say("It acts while `hongo serve` is running, or at the next `hongo tick`.")
