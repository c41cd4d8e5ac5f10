"""Reading games."""

from typing import Annotated

import typer

from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import plural
from battles.engine.story.labels import called
from campaign.reading import sheets
from campaign.reading.changed import changed_since
from campaign.reading.dates import span
from campaign.reading.sight import Sight
from campaign.reading.story import story
from campaign.reading.views import list_games, view
from campaign.reading.why import why as explain
from campaign.service import Service
from campaign.store.locations import locate
from cli.common import (
    After,
    As,
    AsCsv,
    AsJson,
    At,
    Battle,
    Db,
    GameId,
    Side,
    Since,
    Turn,
    opened,
)
from cli.display import print_changed, print_club, print_sheet, print_story, print_view
from cli.output import print_json, print_rows, say

app = typer.Typer()


@app.command()
def games(
    archived: Annotated[bool, typer.Option("--archived", help="Archived ones too.")] = False,
    json: AsJson = False,
    csv: AsCsv = False,
    db: Db = None,
) -> None:
    """List the games."""
    path, rows = locate(db), []
    if path.exists():
        with Service(path) as service:
            rows = list_games(service.store, archived=archived)
    only = ["id", "name", "scenario", "turn", "seq", "status", "waiting_for", "campaign"]
    only += ["void"] * any(row.void for row in rows) + ["archived"] * archived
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
    after: After = -1,
    since: Since = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Up to the end of this day, or this time.")
    ] = None,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="The last N.")] = None,
    rules: Annotated[bool, typer.Option("--rules", help="Cite each sentence's rule.")] = False,
    side: Side = None,
    brief: Annotated[bool, typer.Option("--brief", help="Of a battle, what mattered.")] = False,
    piece: Annotated[
        str | None, typer.Option(metavar="ID", help="In brief, this piece's own story.")
    ] = None,
    dice: Annotated[
        bool, typer.Option("--dice", help="In brief, with the lines that each stands for.")
    ] = False,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Tell a game's story."""
    with opened(db, id) as (_, game):
        sight, (start, end) = Sight(game, seat, side=side), span(game, since, until)
        after = max(start, after, end - last if last else -1)
        if brief or dice or piece is not None:
            _log_in_brief(sight, piece, after, end, dice=dice or rules, rules=rules, json=json)
            return
        entries = story(sight, after, end - after)
    if json:
        print_json(entries)
    else:
        print_story(entries, rules=rules, times=True)


def _log_in_brief(
    sight: Sight, piece: str | None, after: int, end: int, *, dice: bool, rules: bool, json: bool
) -> None:
    from campaign.reading.recap.brief import brief

    told = brief(sight, piece, after, end)
    if json:
        print_json(told)
        return
    whole = {each.seq: each.story for each in story(sight, after, changes=False)} if dice else {}

    def print_lines(lines: list[tuple[int, int]]) -> None:
        for line in (whole[seq][n] for seq, n in lines if dice):
            say((line.text + f"  [{line.rule}]" * rules, "dim"), indent=13)

    for chapter in told.chapters:
        if chapter.lines or dice:
            say((chapter.title, "bold"))
        for line in chapter.lines:
            say((f"{line.at:>8} ", "dim"), line.text)
            print_lines(line.stands_for)
        if dice and chapter.routine:
            say("And the routine:", indent=9)
            print_lines(chapter.routine)
    if not dice:
        say((f"That is {plural(told.told, 'line')} for {told.of}. --dice gives them all.", "dim"))


@app.command()
def summary(
    id: GameId,
    seat: As = UMPIRE,
    battle: Battle = None,
    side: Side = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Give a battle in brief: who won and why, what it cost, and the moments that mattered."""
    from campaign.reading.recap import reported

    with opened(db, id) as (_, game):
        told = reported.summary(Sight(game, seat, side=side), battle)
    if json:
        print_json(told)
        return
    for line in told.text.split("\n"):
        say(line.lstrip(), indent=len(line) - len(line.lstrip()))


@app.command()
def sheet(
    id: GameId,
    name: Annotated[str, typer.Argument(help="Such as standings, roster, ledger or armies.")],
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
