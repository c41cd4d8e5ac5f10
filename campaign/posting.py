"""Adding a photograph or a written report to a game's album, rewording it, and removing it."""

import secrets
from typing import Literal

import msgspec
from msgspec.structs import replace

from battles.engine.schema.errors import Malformed, NotFound, NotYours, Refused
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import capital
from battles.engine.umpire.referee import refuse_a_spectator
from campaign import limits
from campaign.battle_games import campaign_of, refuse_if_archived
from campaign.files.pictures import PHOTOGRAPH_SIDE, described, taken_in
from campaign.kit.audiences import audience
from campaign.picturing import check_room_for
from campaign.reading.album import SeenPost, is_sender, own_album, visible_posts
from campaign.reading.pictures import map_pictures
from campaign.reading.sight import Sight
from campaign.reading.subjects import subject
from campaign.service import Service
from campaign.store.albums import ALBUMS, Post, ShownTo, album_length, erase_words, posts_of
from campaign.store.batch import Batch
from campaign.store.games import Game
from campaign.store.metadata import digest

_LEVELS: dict[ShownTo, Literal["all", "team", "owner"]] = {
    "all": "all",
    "team": "team",
    "sender": "owner",
}


def add_post(
    service: Service,
    sight: Sight,
    on: str,
    text: str,
    *,
    file: bytes | None = None,
    shown_to: ShownTo = "all",
    key: str | None = None,
) -> SeenPost:
    """With a `file` it is a photograph. A `key` sent again gets the post that it first made."""
    game, seat = sight.game, sight.seat
    refuse_a_spectator(seat)
    refuse_if_archived(game)
    post = Post(
        id=digest(f"{game.id} {seat} {key}")[:12] if key else secrets.token_hex(6),
        at=service.now(),
        seq=game.seq,
        turn=(campaign_of(game) or game).state().round,
        seat=seat,
        by=capital(sight.state.name(seat))[:120],
        on=subject(sight, on),
        text=_checked(text, is_caption=file is not None),
        shown_to=shown_to,
        seen_by=audience(game.state(), _LEVELS[shown_to], seat),
    )
    data = None if file is None else taken_in(file, PHOTOGRAPH_SIDE)
    if data:
        picture = described(data)
        post = replace(post, picture=picture.hash, size=(picture.width, picture.height))

    def change(batch: Batch) -> None:
        version = album_length(game)
        if first := posts_of(game).get(post.id):
            if _as_sent(first) != _as_sent(post):
                raise Refused("This Idempotency-Key was first used with another body.")
            return
        _check_room(game, post)
        if data and post.picture:
            check_room_for(game, post.picture, len(data))
            batch.put_picture(game.id, post.picture, data)
        # News goes by a post's time, and another may have come while this picture was scaled.
        batch.keep(ALBUMS.row(game.id, version, replace(post, at=service.now())))

    service.write(change, game.id)
    return _seen(sight, post.id)


def reword_post(service: Service, sight: Sight, id: str, text: str) -> SeenPost:
    """Give a photograph another caption, or a report other words."""
    refuse_if_archived(game := sight.game)

    def change(batch: Batch) -> None:
        version, post = album_length(game), _found(sight, id)
        if not is_sender(sight, post):
            raise NotYours("Only its sender may reword a photograph or a report.")
        if post.removed:
            raise Refused("It has been removed.")
        if (words := _checked(text, is_caption=bool(post.picture))) != post.text:
            _check_room(game, post := replace(post, text=words, edits=post.edits + 1))
            batch.keep(ALBUMS.row(game.id, version, post))

    service.write(change, game.id)
    return _seen(sight, id)


def remove_post(service: Service, sight: Sight, id: str) -> SeenPost:
    """Even an archived game lets this be done, since a picture may show what it should not."""
    game = sight.game

    def change(batch: Batch) -> None:
        version, post = album_length(game), _found(sight, id)
        if not (sight.seat == UMPIRE or is_sender(sight, post)):
            raise NotYours("Only its sender or the umpire may remove a photograph or a report.")
        _delete_picture(batch, game, post)
        erase_words(batch, game.id, {post.id})
        if not post.removed:
            batch.keep(ALBUMS.row(game.id, version, replace(post, text="", removed=True)))

    service.write(change, game.id)
    return _seen(sight, id)


def _delete_picture(batch: Batch, game: Game, post: Post) -> None:
    """It stays if another post shows the very same picture, or the map lies over it."""
    others = (each for each in posts_of(game).values() if each.id != post.id)
    wanted = {each.picture for each in others if not each.removed}
    if post.picture and post.picture not in wanted | map_pictures(Sight(game, UMPIRE)):
        batch.delete_picture(game.id, post.picture)


def _as_sent(post: Post) -> object:
    return post.on.id, post.text, post.picture, post.shown_to


def _found(sight: Sight, id: str) -> Post:
    refuse_a_spectator(sight.seat)
    if post := next((post for post in visible_posts(sight) if post.id == id), None):
        return post
    raise NotFound(f"Game {sight.game.id} has no photograph or report {id[:80]!r}.")


def _seen(sight: Sight, id: str) -> SeenPost:
    return next(post for post in own_album(sight) if post.id == id)


def _checked(text: str, *, is_caption: bool) -> str:
    what, most = (
        ("caption", limits.LONGEST_CAPTION) if is_caption else ("report", limits.LONGEST_REPORT)
    )
    if len(text) > most:
        raise Malformed(f"A {what} is at most {most:,} characters, and this has {len(text):,}.")
    if not (is_caption or text.strip()):
        raise Malformed("A report needs some words.")
    if text != text.encode(errors="replace").decode():
        raise Malformed(f"This {what} is not valid Unicode text.")
    # Spaces at the start of a report mean something in Markdown.
    return " ".join(text.split()) if is_caption else text.rstrip()


def _check_room(game: Game, post: Post) -> None:
    rows = [post, *(row for _, row in ALBUMS.read(game.store.database, game.id))]
    if len(msgspec.json.encode(rows)) > limits.MOST_ALBUM_BYTES:
        most = limits.MOST_ALBUM_BYTES // limits.MB
        raise Refused(f"A game holds at most {most} MB of reports and captions.")
