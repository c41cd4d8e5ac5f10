"""A game's album: photographs and written reports."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from battles.engine.log.pieces import GAME
from battles.engine.schema.errors import Malformed
from battles.engine.schema.types import UMPIRE
from campaign import limits, posting
from campaign.access import seat_in
from campaign.files.pictures import read_picture
from campaign.files.text import as_text, at_home, read_file
from campaign.reading.album import SeenPost
from campaign.reading.album import album as album_of
from campaign.reading.pictures import picture
from campaign.reading.sight import Sight
from campaign.reading.subjects import subject
from campaign.store.albums import ShownTo
from campaign.store.games import Game
from cli.common import As, AsJson, Db, GameId, opened
from cli.output import print_json, say

app = typer.Typer()

_ON = typer.Option(metavar="THING", help="The id of a battle, a force or a warrior.")
Shown = Annotated[ShownTo, typer.Option(help="Who sees it, beside the umpire.")]
Words = Annotated[str, typer.Argument(metavar="FILE", help="Its text, or - for standard input.")]
PostId = Annotated[str, typer.Argument(metavar="POST", help="Its id, from `hongo album`.")]

_ONLY = {"all": "", "team": ", for one team only", "sender": ", for the sender and the umpire only"}


def _words(file: str) -> str:
    data = (
        sys.stdin.buffer.read(limits.MB + 1)
        if file == "-"
        else read_file(Path(file), limits.MB + 1)
    )
    if len(data) > limits.MB:
        raise Malformed(f"A report is at most {limits.LONGEST_REPORT:,} characters.")
    return as_text(data)


def _kind(post: SeenPost) -> str:
    return "photograph" if post.size else "report"


def _tell(did: str, post: SeenPost, *, json: bool) -> None:
    if json:
        print_json(post)
    else:
        say(f"{did} the {_kind(post)} {post.id}, on {post.on_name}{_ONLY[post.shown_to]}.")


def _holding(game: Game, seat: str, post: str) -> Sight:
    """A campaign's album shows its battles' posts too."""
    sight = Sight(game, seat)
    holder = next((each.game for each in album_of(sight) if each.id == post), game.id)
    if holder == game.id:
        return sight
    return Sight(other := game.store.game(holder), seat_in(other, seat))


@app.command()
def add_photo(
    id: GameId,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A JPEG, PNG, WebP or GIF.")],
    seat: As = UMPIRE,
    on: Annotated[str, _ON] = GAME,
    caption: Annotated[str, typer.Option(metavar="TEXT", help="What it shows.")] = "",
    shown_to: Shown = "all",
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Add a photograph to a game's album, upright, scaled and without its metadata."""
    with opened(db, id) as (service, game):
        sight, data = Sight(game, seat), read_picture(file)
        post = posting.add_post(service, sight, on, caption, file=data, shown_to=shown_to)
    _tell("Added", post, json=json)


@app.command()
def add_report(
    id: GameId,
    file: Words,
    seat: As = UMPIRE,
    on: Annotated[str, _ON] = GAME,
    shown_to: Shown = "all",
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Add a written report, in Markdown, to a game's album."""
    with opened(db, id) as (service, game):
        post = posting.add_post(service, Sight(game, seat), on, _words(file), shown_to=shown_to)
    _tell("Added", post, json=json)


@app.command()
def album(
    id: GameId,
    seat: As = UMPIRE,
    on: Annotated[str | None, _ON] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write each photograph there.")
    ] = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Show a game's photographs and written reports, newest first."""
    with opened(db, id) as (_, game):
        sight = Sight(game, seat)
        if on:
            subject(sight, on)
        posts = album_of(sight, on)
        if save:
            (folder := at_home(save)).mkdir(parents=True, exist_ok=True)
            for post in posts:
                if post.picture:
                    (folder / f"{post.id}.jpg").write_bytes(picture(sight, post.picture))
    if json:
        return print_json(posts)
    for post in posts:
        undone = "" if post.on else " (since undone)"
        about = f"A {_kind(post)} by {post.by}, on {post.on_name}{undone}{_ONLY[post.shown_to]}"
        say((about, "bold"), (f"  {post.at:%Y-%m-%d}  {post.id}", "dim"))
        if words := "It was removed." if post.removed else post.text:
            say(words, indent=2)
    return None if posts else say("There are no photographs or reports.")


@app.command()
def edit_post(
    id: GameId, post: PostId, file: Words, seat: As = UMPIRE, json: AsJson = False, db: Db = None
) -> None:
    """Change your own report, or your own photograph's caption."""
    with opened(db, id) as (service, game):
        changed = posting.reword_post(service, _holding(game, seat, post), post, _words(file))
    _tell("Changed", changed, json=json)


@app.command()
def remove_post(
    id: GameId, post: PostId, seat: As = UMPIRE, json: AsJson = False, db: Db = None
) -> None:
    """Remove a report, or delete a photograph for good."""
    with opened(db, id) as (service, game):
        removed = posting.remove_post(service, _holding(game, seat, post), post)
    _tell("Removed", removed, json=json)
