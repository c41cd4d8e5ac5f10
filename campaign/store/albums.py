"""A game's album: its photographs and written reports, in a log beside the game's own.

No rule reads them. So they make no input stale, come between no move and its taking back, and
are neither voided nor sent again when the umpire goes back.
"""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from battles.engine.schema.types import Id, Name, Seq
from campaign.limits import LONGEST_REPORT
from campaign.store.batch import Batch
from campaign.store.games import Game
from campaign.store.side_logs import SideLogs

Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
# The umpire sees every post, and `sender` is nobody else.
ShownTo = Literal["all", "team", "sender"]


class Subject(Struct, frozen=True):
    """What a post is on, as it then was. Going back may give its id to something else.

    `made` is the record that first placed it, if it is a piece.
    """

    id: Id
    name: Name
    kind: Literal["game", "force", "warrior", "battle"]
    sides: list[Id] = []
    made: Seq | None = None


class Post(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A photograph, whose `text` is its caption, or else a report in Markdown.

    The game then stood at record `seq`, and its campaign in that `turn`. A later row with the same
    id rewords or removes it.
    """

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]
    at: Annotated[datetime, Meta(tz=True)]
    seq: Seq
    seat: Id
    by: Name
    on: Subject
    text: Annotated[str, Meta(max_length=LONGEST_REPORT)] = ""
    picture: Hash | None = None
    size: tuple[int, int] | None = None
    shown_to: ShownTo = "all"
    seen_by: list[Id] | None = None
    turn: Seq = 0
    edits: Seq = 0
    removed: bool = False


ALBUMS = SideLogs[Post]("album", Post, is_shown=True)


def posts_of(game: Game) -> dict[str, Post]:
    """Each post as it now is, oldest first, whoever may see it."""
    return {post.id: post for _, post in ALBUMS.read(game.store.database, game.id)}


def album_length(game: Game) -> int:
    return ALBUMS.latest(game.store.database, game.id)[0]


def erase_words(batch: Batch, game: str, ids: set[str]) -> None:
    """Every wording that these posts have had."""

    def blank(post: Post) -> Post:
        return replace(post, text="") if post.id in ids else post

    batch.erase(ALBUMS.blanked(batch.store.database, game, blank))
