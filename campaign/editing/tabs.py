"""Which grids each of the editor's tabs has, and making an edit in one of them."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import inspect as mi
from msgspec.structs import replace

from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import part_type, type_info
from battles.engine.schema.errors import Malformed
from battles.engine.schema.types import Json
from battles.engine.schema.wording import capital, spoken
from campaign.editing.document import Document, Path
from campaign.editing.grids import Edit, Entries, Rolls, Settings, Sheet
from campaign.editing.map_grids import map_grids
from campaign.editing.seat_grids import seat_grids
from campaign.files.cells import entries, member
from campaign.setting_up.set_up_notes import notes_of


def tabs_of(ruleset: AnyRuleset) -> dict[str, str]:
    return {key: capital(spoken(key)) for key in notes_of(ruleset).grids if "." not in key}


def grids_of(ruleset: AnyRuleset, data: Json, tab: str) -> Iterator[Sheet]:
    """One of the file's tables, and then the rows of each of its entries that has them."""
    if tab not in tabs_of(ruleset):
        return
    kind = part_type(type_info(ruleset.scenario), tab)
    if tab == "map":
        yield _naming(ruleset, data)
        yield from map_grids(ruleset, data, member(kind, mi.StructType))
        yield from grids_of(ruleset, data, "seats")
    elif tab == "seats":
        yield from seat_grids(ruleset, data, kind)
    elif table := member(kind, mi.DictType):
        yield (sheet := Entries(ruleset, data, (tab,), member(table.value_type, mi.StructType)))
        for id, name in entries(data, [tab]).items() if sheet.rows_type else ():
            yield Rolls(ruleset, data, (tab, id, "rows"), sheet.rows_type, capital(name))
    else:
        yield Settings(ruleset, data, (tab,), member(kind, mi.StructType))
        yield _naming(ruleset, data)


def _naming(ruleset: AnyRuleset, data: Json) -> Sheet:
    top = member(type_info(ruleset.scenario), mi.StructType)
    own = tuple(field for field in top.fields if field.encode_name in ("name", "about"))
    return Settings(ruleset, data, (), replace(top, fields=own), "The campaign's name")


@contextmanager
def changing(text: str) -> Iterator[Document]:
    """A change that would leave the text unreadable is refused."""
    yield (document := Document(text))
    try:
        document.data()
    except Malformed:
        raise Malformed("As this part is laid out, it can be changed only in the text.") from None


def edited(ruleset: AnyRuleset, document: Document, edit: Edit) -> tuple[str, Path]:
    """What should be said of the change, and the key that it was made at."""
    sheets = grids_of(ruleset, document.data(), next(iter(edit.grid), "options"))
    sheet = next((each for each in sheets if list(map(str, each.path)) == edit.grid), None)
    if sheet is None:
        raise Malformed("The text no longer has that grid.")
    return sheet.change(document, edit)
