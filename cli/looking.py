"""Reading games."""

from typing import Annotated

import typer

from battles.engine.schema.types import UMPIRE
from battles.engine.story.labels import called
from campaign.reading import sheets
from campaign.reading.changed import changed_since
from campaign.reading.sight import Sight
from campaign.reading.story import story
from campaign.reading.views import list_games, view
from campaign.reading.why import why as explain
from campaign.service import Service
from cli.common import As, AsCsv, AsJson, At, Db, GameId, Turn, database_path, opened
from cli.display import print_changed, print_club, print_sheet, print_story, print_view
from cli.output import print_json, print_rows, say

app = typer.Typer()

Side = Annotated[
    str | None, typer.Option(metavar="SEAT", help="In a closed game, only what this seat saw.")
]


@app.command()
def games(
    archived: Annotated[bool, typer.Option("--archived", help="Archived ones too.")] = False,
    json: AsJson = False,
    csv: AsCsv = False,
    db: Db = None,
) -> None:
    """List the games."""
    path, rows = database_path(db), []
    if path.exists():
        with Service(path) as service:
            rows = list_games(service.store, archived=archived)
    only: tuple[str, ...] = (
        "id",
        "name",
        "scenario",
        "turn",
        "seq",
        "status",
        "waiting_for",
        "campaign",
    )
    only += ("void",) * any(row.void for row in rows) + ("archived",) * archived
    empty = f"There are no games in {path}. Start one with: hongo new SCENARIO"
    print_rows(rows, json=json, csv=csv, empty=empty, only=only)


@app.command()
def show(
    id: GameId,
    seat: As = UMPIRE,
    at: At = None,
    turn: Turn = None,
    side: Side = None,
    everything: Annotated[
        bool, typer.Option("--all", help="In a league, every form and every force.")
    ] = False,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Show a game: how it stands, who is to act, and what they may type.

    It starts with what amendments and rewinds have changed for that seat since it last acted.
    """
    with opened(db, id) as (_, game):
        sight = Sight(game, seat, at=at, turn=turn, side=side)
        seen = view(sight)
        if json:
            print_json(seen)
            return
        print_changed(changed_since(sight) if at is None and turn is None else ())
        if seen.usual and not everything and "standings" in sheets.sheet_names(sight):
            print_club(seen, sight)
        else:
            print_view(seen, sight, sheets.sheet(sight, "roster"))


@app.command()
def log(
    id: GameId,
    seat: As = UMPIRE,
    after: Annotated[int, typer.Option(min=-1, metavar="SEQ", help="Start after it.")] = -1,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="The last N.")] = None,
    rules: Annotated[bool, typer.Option("--rules", help="Cite each sentence's rule.")] = False,
    side: Side = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Tell a game's story."""
    with opened(db, id) as (_, game):
        entries = story(
            Sight(game, seat, side=side), max(after, game.seq - last) if last else after
        )
    if json:
        print_json(entries)
    else:
        print_story(entries, rules=rules, times=True)


@app.command()
def sheet(
    id: GameId,
    name: Annotated[str, typer.Argument(help="ledger, roster, baggage, leaders or battles.")],
    seat: As = UMPIRE,
    at: At = None,
    turn: Turn = None,
    json: AsJson = False,
    csv: AsCsv = False,
    db: Db = None,
) -> None:
    """Print one of a campaign's sheets."""
    with opened(db, id) as (_, game):
        sight = Sight(game, seat, at=at, turn=turn)
        if (rows := sheets.sheet(sight, name)) and not (json or csv):
            print_sheet(sight, rows)
            return
    empty = f"There is nothing on the {name} sheet."
    print_rows(rows, json=json, csv=csv, empty=empty, header=sheets.header(name))


@app.command()
def why(
    id: GameId,
    value: Annotated[str, typer.Argument(help="Such as food, sikhs.discipline or ali.fate.")],
    seat: As = UMPIRE,
    at: At = None,
    turn: Turn = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Give the records and rules that made a value what it is."""
    with opened(db, id) as (_, game):
        sight = Sight(game, seat, at=at, turn=turn)
        answer, round = explain(sight, value), called(sight.labels, "turn")
    if json:
        print_json(answer)
        return
    say((f"{answer.label}: {answer.text}", "bold"))
    for cause in answer.causes:
        lapsed = " (lapsed)" if cause.lapsed else ""
        reason = f" Reason: {cause.reason}" if cause.reason else ""
        where = f"record {cause.seq}, {round} {cause.turn}: "
        say((where, "dim"), cause.text + lapsed + reason, (f"  [{cause.rule}]", "dim"), indent=2)
