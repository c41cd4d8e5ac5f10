"""A game's album and pictures, as they go into a whole export and come out of one."""

import os
import weakref
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from tempfile import TemporaryFile
from typing import IO

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from battles.engine.schema.errors import HongoError, Malformed
from battles.engine.schema.types import UMPIRE, Json
from campaign.battle_games import refuse_if_archived
from campaign.files.pictures import described, map_picture_in
from campaign.reading.album import visible_posts
from campaign.reading.pictures import map_pictures
from campaign.reading.sight import Sight
from campaign.store.albums import ALBUMS, Hash, Post, erase_words, posts_of
from campaign.store.batch import Batch
from campaign.store.games import Game


class _PostLine(Struct, frozen=True):
    post: Post


class _PictureLine(Struct, frozen=True):
    picture: Hash
    data: bytes


class Spool:
    """A file's pictures, which wait on disk until the whole file has been checked."""

    def __init__(self) -> None:
        self._places: dict[str, tuple[int, int]] = {}

    @cached_property
    def _file(self) -> IO[bytes]:
        file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def put(self, line: _PictureLine) -> None:
        """One with no data has been put here already, by `lighten`."""
        if not line.data and line.picture in self._places:
            return
        try:
            is_sound = described(line.data).hash == line.picture
        except HongoError:
            is_sound = False
        if not is_sound:
            raise ValueError("its picture is not the one that its hash names")
        self._places[line.picture] = self._file.seek(0, os.SEEK_END), len(line.data)
        self._file.write(line.data)

    def get(self, hash: str) -> bytes:
        start, size = self._places[hash]
        self._file.seek(start)
        return self._file.read(size)

    def lighten(self, line: bytes) -> bytes:
        """A file's line without its picture's data. A faulty one is left for the reader to name."""
        if line.startswith(b'{"picture"'):
            with suppress(ValueError, RecursionError, msgspec.MsgspecError):
                self.put(picture := msgspec.json.decode(line, type=_PictureLine))
                return msgspec.json.encode(replace(picture, data=b"")) + b"\n"
        return line


@dataclass
class Album:
    """What a file has beside one game's records. `pictures` are hashes in the `spool`."""

    spool: Spool = field(default_factory=Spool, compare=False)
    posts: dict[str, Post] = field(default_factory=dict)
    pictures: list[str] = field(default_factory=list)

    def take(self, line: Json) -> bool:
        """False if the line is none of an album's."""
        if "post" in line:
            post = msgspec.convert(line, _PostLine).post
            # This fails for text that no database could hold.
            msgspec.json.encode(post)
            self.posts[post.id] = post
        elif "picture" in line:
            self.spool.put(picture := msgspec.convert(line, _PictureLine))
            self.pictures.append(picture.picture)
        return "post" in line or "picture" in line


def has_an_album(game: Game) -> bool:
    """Whether a whole export would hold more than its log."""
    return bool(posts_of(game) or map_picture_in(game.state().scenario))


def album_lines(game: Game, seat: str | None) -> Iterator[Struct]:
    """With no seat, all of it."""
    sight, pictures = Sight(game, seat or UMPIRE, whole=not seat), game.store.pictures
    posts = visible_posts(sight) if seat else list(posts_of(game).values())
    # When a piece was made may be a secret, though the piece no longer is.
    is_open = sight.lens == UMPIRE
    yield from (_PostLine(p if is_open else replace(p, on=replace(p.on, made=None))) for p in posts)
    owners: dict[str, str | None] = {
        p.picture: game.id for p in posts if p.picture and not p.removed
    }
    for hash, owner in (owners | dict.fromkeys(sorted(map_pictures(sight)))).items():
        if data := pictures.get(hash, owner):
            yield _PictureLine(hash, data)


def check_album(game: Game, album: Album) -> None:
    """A post is outside the hash chain, so what it says of its game is checked here."""
    for post in album.posts.values():
        if post.seq > game.seq or bool(post.picture) != bool(post.size):
            raise Malformed(f"Post {post.id} of its album does not fit it.")


def store_albums(batch: Batch, albums: dict[str, Album]) -> int:
    """Add what each game's album lacks, and give how many posts or pictures that was."""
    changes = {id: _take_posts(batch, id, album) for id, album in albums.items()}
    # The pictures are too large for one transaction. They go first, once nothing can be refused.
    for id, (_, missing) in changes.items():
        for hash in missing:
            batch.store.pictures.put(id, hash, albums[id].spool.get(hash))
    return sum(count for count, _ in changes.values())


def _take_posts(batch: Batch, id: str, album: Album) -> tuple[int, list[str]]:
    """Gives the count of its changes, and the pictures that the game lacks.

    A removal always stands, so an older file brings nothing back. It is all that an archived game
    takes.
    """
    rows, pictures = ALBUMS.read(batch.store.database, id), batch.store.pictures
    here = {post.id: post for _, post in rows}
    new = [post for post in album.posts.values() if _is_later(post, here.get(post.id))]
    for version, post in enumerate(new, len(rows)):
        batch.keep(ALBUMS.row(id, version, post))
    posts = (here | {post.id: post for post in new}).values()
    gone = {p.picture for p in posts if p.removed} - {p.picture for p in posts if not p.removed}
    held = pictures.sizes(id)
    for hash in gone.intersection(held):
        batch.delete_picture(id, str(hash))
    if removed := {post.id for post in new if post.removed and post.id in here}:
        erase_words(batch, id, removed)
    posted = {post.picture for post in posts}
    missing = [
        hash
        for hash in album.pictures
        if hash not in gone and hash not in held and (hash in posted or not pictures.get(hash))
    ]
    if (missing or not all(post.removed for post in new)) and (game := batch.store.find(id)):
        refuse_if_archived(game)
    return len(new) + len(set(missing) - {post.picture for post in new}), missing


def _is_later(post: Post, here: Post | None) -> bool:
    return here is None or (post.removed, post.edits) > (here.removed, here.edits)
