"""The page's scripts and styles, under a prefix made from their content, and so cached for good."""

import re
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cachetools.func import ttl_cache
from litestar import Response, get
from litestar.params import FromPath

from battles.engine.schema.errors import NotFound

FOLDER = Path(__file__).parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_UNREAD = re.compile(r"^ *(//[^\n]*|/\*.*?\*/)|^ +", re.MULTILINE | re.DOTALL)
_FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}


class Assets(NamedTuple):
    prefix: str
    files: dict[str, str]


@ttl_cache(1, ttl=1)
def assets() -> Assets:
    """The files as they now stand, so that an edit shows when the page is next loaded."""
    paths = sorted(path for path in FOLDER.rglob("*") if path.suffix in _TYPES)
    return _read(tuple((path, path.stat().st_mtime_ns) for path in paths))


@lru_cache(1)
def _read(stamps: tuple[tuple[Path, int], ...]) -> Assets:
    texts = {path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path, _ in stamps}
    files = {name: lighter(text) for name, text in texts.items()}
    return Assets(f"/static/{sha256(repr(files).encode()).hexdigest()[:12]}", files)


def lighter(text: str) -> str:
    """Without its indents, or the comments that start a line. Every line keeps its number."""
    light = _UNREAD.sub(lambda found: "\n" * found[0].count("\n"), text)
    # In a template literal that runs over several lines, these would be part of a value.
    return text if any(line.count("`") % 2 for line in light.splitlines()) else light


@get("/static/{version:str}/{file_path:path}", sync_to_thread=True, include_in_schema=False)
def read_asset(version: FromPath[str], file_path: FromPath[str]) -> Response[str]:
    """Another version's address gives nothing, so a page never mixes two versions' scripts."""
    now, name = assets(), file_path.removeprefix("/")
    if now.prefix != f"/static/{version}" or name not in now.files:
        raise NotFound("This version of the page has no such file. Reload the page.")
    return Response(now.files[name], media_type=_TYPES[Path(name).suffix], headers=_FOR_GOOD)
