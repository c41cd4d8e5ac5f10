"""The log file: JSON Lines, a header and then the entries, for a game and each of its battles."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from io import BytesIO
from typing import IO, Annotated, Any

import msgspec
from msgspec import Meta, Raw

from battles.engine.log.records import FORMAT, Entry
from battles.engine.log.secrecy import seen
from battles.engine.log.seeds import canonical, commitment
from battles.engine.schema.errors import Damaged, Malformed, Refused
from battles.engine.schema.types import UMPIRE
from campaign import limits, registry
from campaign.access import open_to
from campaign.disclosure import is_public
from campaign.files.text import as_text, unfenced
from campaign.logfiles.albums import Album, Spool, album_lines, has_an_album
from campaign.store.games import Game
from campaign.store.metadata import battle_id

# A stored picture's line is shorter than this.
_LONGEST_PART = 32 * limits.MB


class Header(msgspec.Struct, frozen=True):
    format: int
    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]
    commitment: str
    seed: Annotated[str, Meta(min_length=1)] | None
    head: str


@dataclass
class Section:
    """One game's part of a file. `broken` says why its next entry could not be read."""

    header: Header
    entries: list[Entry] = field(default_factory=list)
    broken: str = ""
    album: Album = field(default_factory=Album)


def with_battles(game: Game) -> list[Game]:
    numbers = range(1, game.state().battles_opened + 1)
    return [game, *(game.store.game(battle_id(game.id, n)) for n in numbers)]


def export(game: Game, seat: str | None = None, *, whole: bool = False) -> Iterator[bytes]:
    """A file's lines. With no seat it is the administrator's, which has the seed and all.

    A `whole` one has albums and pictures too. They come before the entries, so that a file which
    is cut short fails its hash chain.
    """
    if seat:
        game.state().check_seat(seat)
    games = with_battles(game)
    # No version appends to a newer one's game, so each game's last record has its highest format.
    format = max(each.record(each.seq).format for each in games)
    if whole and any(map(has_an_album, games)):
        format = max(format, 2)
    for each, own in open_to(games, seat) if seat else ((each, UMPIRE) for each in games):
        public = seat is None or is_public(each)
        seed = each.seed if public else None
        yield _line(Header(format, each.id, commitment(each.seed), seed, each.head))
        if whole:
            yield from map(_line, album_lines(each, seat and own))
        lens = UMPIRE if public else registry.lens_of(each.state(), own)
        for after in range(-1, each.seq, 1000):
            entries = each.entries(after, after + 1000)
            if lens != UMPIRE:
                records = (seen(record, lens) for record in each.records(after, after + 1000))
                pairs = zip(entries, records, strict=True)
                entries = [Entry(e.at, e.hash, Raw(canonical(record))) for e, record in pairs]
            yield from map(_line, entries)


def write_export(file: IO[bytes], game: Game, seat: str | None, *, whole: bool) -> None:
    """An export that can be imported again. A larger one would only seem to be a backup."""
    for line in export(game, seat, whole=whole):
        file.write(line)
        if file.tell() > limits.LARGEST_LOG_FILE:
            raise Refused(
                f"This game's log is past the {limits.LARGEST_LOG_FILE // limits.MB:,} MB that a "
                "log file may be, so it could not be imported. Use `hongo backup` instead."
            )


def _line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


class _Line(msgspec.Struct):
    at: str
    hash: str
    record: dict[str, Any]


def read_sections(file: bytes | IO[bytes]) -> list[Section]:
    """Read as far as the file makes sense. Spacing does not matter, nor a JSON list around it."""
    spool = Spool()
    text = unfenced(as_text(_lightened(BytesIO(file) if isinstance(file, bytes) else file, spool)))
    sections: list[Section] = []
    decode = json.JSONDecoder(parse_float=_no_floats, parse_constant=_no_floats).raw_decode
    at = _skip(text, 0)
    while at < len(text):
        try:
            value, end = decode(text, at)
            if isinstance(value, dict) and "format" in value:
                sections.append(Section(_header(value), album=Album(spool)))
            elif not sections:
                break
            elif not (isinstance(value, dict) and sections[-1].album.take(value)):
                line = msgspec.convert(value, _Line)
                entry = Entry(_in_utc(line.at), line.hash, Raw(canonical(line.record)))
                sections[-1].entries.append(entry)
        except (ValueError, RecursionError, msgspec.MsgspecError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else error
            if text[at] != "{":
                cause = f"it starts with {text[at : at + 20].splitlines()[0]!r}, and not with {{"
            problem = f"line {text.count(chr(10), 0, at) + 1} is damaged or cut short ({cause})"
            if not sections:
                raise Damaged(f"This is not a hongo log file: {problem}.") from None
            sections[-1].broken = problem
            break
        at = _skip(text, end)
    if not sections:
        raise Damaged("This is not a hongo log file: it does not start with a header.")
    return sections


def _lightened(file: IO[bytes], spool: Spool) -> bytes:
    """It reads no more than it takes to tell that a file is too large."""
    kept, size = BytesIO(), 0
    while line := file.readline(_LONGEST_PART):
        limits.check_file_size(size := size + len(line))
        kept.write(spool.lighten(line))
    return kept.getvalue()


def _header(value: dict[str, Any]) -> Header:
    if (format := value["format"]) not in range(1, FORMAT + 1):
        raise Malformed(f"This file has format {format!r}, and this hongo reads 1 to {FORMAT}.")
    header = msgspec.convert(value, Header)
    canonical(header)
    return header


_SPACE = re.compile(r"[\s\ufeff,\[\]]*")


def _skip(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at


def _no_floats(text: str) -> None:
    raise ValueError(f"a log holds no fractions, and this has {text[:20]}")


def _in_utc(time: str) -> str:
    """A time is outside the hash, and a tool that saved the file may have spelt it its own way."""
    with suppress(ValueError, OverflowError):
        if (moment := datetime.fromisoformat(time)).tzinfo:
            return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")
    raise ValueError(f"{time[:40]!r} is not a time such as 2026-12-25T19:30:00Z")
