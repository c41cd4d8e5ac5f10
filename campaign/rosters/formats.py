"""Telling a roster's format by what is in the file, since names are often wrong."""

import io
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import PureWindowsPath

from battles.engine.play.rosters import Roster
from battles.engine.schema.errors import Malformed
from battles.engine.schema.types import Json
from campaign.files.grids import is_markdown
from campaign.files.text import as_text
from campaign.rosters import (
    army_builder,
    battlescribe,
    corrections,
    gangs,
    grids,
    lists,
    selections,
    spreadsheet,
)
from campaign.rosters.entries import read_entries
from campaign.rosters.limits import LARGEST_FILE, LARGEST_UNZIPPED, MB, MOST_MEMBERS
from campaign.rosters.shapes import is_sheet
from campaign.rosters.tally import tidy

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or locked Excel workbook. Save it as .xlsx with no password",
    b"%PDF": "a PDF. Paste its text, or export the roster as .ros, .json, .csv or .xlsx",
}


def read_roster(data: bytes, filename: str) -> Roster:
    """The file's name only names a roster that has no name of its own."""
    path = PureWindowsPath(filename)
    try:
        if len(data) > LARGEST_FILE:
            raise Malformed(f"A roster file is at most {LARGEST_FILE // MB} MB.")
        for start, what in _OTHER_FORMATS.items():
            if data.startswith(start):
                raise Malformed(f"This is {what}.")
        read = _zipped if data.startswith((b"PK\3\4", b"PK\5\6")) else _plain
        return read(data, tidy(path.stem) or "Roster")
    except Malformed as error:
        raise Malformed(f"{tidy(path.name) or 'The roster'}: {error.message}") from None


def _plain(data: bytes, name: str) -> Roster:
    # A list that was pasted from a chat still has its fence. Emptied, it keeps the lines' numbers.
    text = re.sub(r"(?m)^```\w*$", "", as_text(data))
    # One that was copied from a terminal may have its colours.
    text = re.sub(r"\x1b\[[\d;]{0,20}m", "", text)
    start = text.lstrip("\ufeff \t\n")
    if not start:
        raise Malformed("The file is empty.")
    if start.startswith("<"):
        return battlescribe.roster(selections.from_xml(text), name)
    if re.match(r'\{|\[\s*[{\["\]]', start) or re.search(r'"\w+"\s*:\s*[{\[]', start[:1000]):
        return _from_json(selections.read_json(text), name)
    if army_builder.is_table(text):
        return army_builder.roster(text, name)
    if is_markdown(text):
        return _from_markdown(text, name)
    if is_sheet(text):
        return spreadsheet.roster(grids.from_csv(text), name)
    return lists.roster(read_entries(text), name)


def _from_markdown(text: str, name: str) -> Roster:
    tables = grids.from_markdown(text)
    with suppress(Malformed):
        return spreadsheet.roster(tables, name, only_if_sure=True)
    # A list may have a table of rules or profiles among its lines.
    with suppress(Malformed):
        return lists.roster(read_entries(re.sub(r"(?m)^ ?\|.*", "", text)), name)
    return spreadsheet.roster(tables, name)


def _from_json(top: Json, name: str) -> Roster:
    if (gang := gangs.gang_in(top)) is not None:
        return gangs.roster(gang, name)
    if corrections.is_own(top):
        return corrections.roster(top, name)
    return battlescribe.roster(selections.from_json(top), name)


def _zipped(data: bytes, name: str) -> Roster:
    members = _unzip(data)
    if "[Content_Types].xml" in members:
        return spreadsheet.roster(grids.from_workbook(members), name)
    if "content.xml" in members:
        raise Malformed("This is an OpenDocument file. Save it as .xlsx or CSV.")
    found = [m for m in members if m.lower().endswith((".ros", ".json", ".xml", ".csv"))]
    if len(found := found or list(members)) != 1:
        raise Malformed(f"A zip must hold one roster, and this holds {len(found)} files.")
    return _plain(members[found[0]], name)


def _unzip(data: bytes) -> dict[str, bytes]:
    """The sizes that a zip declares can be false, so what comes out is counted."""
    members, room = {}, LARGEST_UNZIPPED
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.infolist()) > MOST_MEMBERS:
                raise Malformed(f"A zip holds at most {MOST_MEMBERS} files.")
            for member in filter(_is_content, archive.infolist()):
                if member.flag_bits & 1:
                    raise Malformed("The zip has a password. Save it without one.")
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Malformed("The zip is compressed in an unusual way. Unzip it first.")
                with archive.open(member) as file:
                    members[member.filename] = content = file.read(room + 1)
                if (room := room - len(content)) < 0:
                    raise Malformed(f"A zip unpacks to at most {LARGEST_UNZIPPED // MB} MB.")
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError):
        raise Malformed("The zip is damaged or cut short.") from None
    return members


def _is_content(member: zipfile.ZipInfo) -> bool:
    last = member.filename.rpartition("/")[2]
    return bool(last) and not last.startswith(("._", ".DS_Store"))
