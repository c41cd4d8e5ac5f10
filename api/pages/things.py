"""What the pages of a campaign's forces, warriors, battles and standings ask for."""

from collections.abc import Collection
from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import Struct

from api.bodies import answer
from api.callers import AnyRequest
from api.reading import Turn, sight_of
from battles.engine.schema.types import Json
from campaign.reading.album import album_page
from campaign.reading.careers import Chapter, career
from campaign.reading.forces import fixtures, force, sides_of
from campaign.reading.sheets import sheet, sheet_names
from campaign.reading.sight import Sight


class Career(Struct, frozen=True):
    """A thing's `rows` in any sheet, and the rows of the `battles` that its chapters name."""

    rows: list[Json]
    chapters: list[Chapter]
    battles: list[Json]


class Standings(Struct, frozen=True):
    """`explained` are the columns whose figures `why` can account for."""

    sheets: dict[str, list[Json]]
    explained: list[str]


def _sheets(sight: Sight, names: Collection[str]) -> dict[str, list[Json]]:
    """One that this game does not have is left out."""
    return {name: sheet(sight, name) for name in sheet_names(sight) if name in names}


@get("/{id:str}/standings", sync_to_thread=True)
def read_standings(request: AnyRequest, id: FromPath[str], turn: Turn = None) -> Response[bytes]:
    sight = sight_of(request, id, turn=turn)
    workings = (
        sight.ruleset.extras.workings(sight.ruleset.board(sight.state, sight.lens))
        if sight.ruleset
        else {}
    )
    sheets = _sheets(sight, ("standings", "teams", "awards", "holdings", "seats"))
    return answer(Standings(sheets, sorted({path.name for path in workings})))


@get("/{id:str}/sheets", sync_to_thread=True)
def read_sheets(
    request: AnyRequest, id: FromPath[str], names: FromQuery[str], turn: Turn = None
) -> Response[bytes]:
    return answer(_sheets(sight_of(request, id, turn=turn), names.split(",")))


@get("/{id:str}/force", sync_to_thread=True)
def read_force(
    request: AnyRequest, id: FromPath[str], whose: FromQuery[str], turn: Turn = None
) -> Response[bytes]:
    return answer(force(sight_of(request, id, turn=turn), whose))


@get("/{id:str}/battles", sync_to_thread=True)
def read_battles(
    request: AnyRequest,
    id: FromPath[str],
    most: Annotated[int, QueryParameter(ge=1)],
    whose: FromQuery[str | None] = None,
    turn: Turn = None,
) -> Response[bytes]:
    return answer(fixtures(sight_of(request, id, turn=turn), whose, most))


@get("/{id:str}/career", sync_to_thread=True)
def read_career(
    request: AnyRequest, id: FromPath[str], of: FromQuery[str], turn: Turn = None
) -> Response[bytes]:
    sight = sight_of(request, id, turn=turn)
    sheets = _sheets(sight, ("battles", "leaders", "roster"))
    battles = {row["id"]: row for row in sheets["battles"] if "id" in row}
    chapters = career(sight, of, {id: sides_of(row, sight.state) for id, row in battles.items()})
    own = [row for rows in sheets.values() for row in rows if row.get("id") == of]
    named = [battles[id] for each in chapters for id in each.battles if id in battles]
    return answer(Career(own, chapters, named))


@get("/{id:str}/album", sync_to_thread=True)
def read_album(
    request: AnyRequest,
    id: FromPath[str],
    most: Annotated[int, QueryParameter(ge=1)],
    on: FromQuery[str | None] = None,
) -> Response[bytes]:
    return answer(album_page(sight_of(request, id), on, most))


ROUTES = [read_album, read_standings, read_sheets, read_force, read_battles, read_career]
