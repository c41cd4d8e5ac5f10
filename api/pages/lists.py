"""The long lists, a page at a time."""

from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, FromQuery, QueryParameter

from api.bodies import answer
from api.callers import AnyRequest
from api.reading import sight_of
from campaign.reading.paging import chronicle_page, ledger_page

UpTo = Annotated[int | None, QueryParameter(ge=0)]


@get("/{id:str}/chronicle", sync_to_thread=True)
def read_chronicle(
    request: AnyRequest, id: FromPath[str], upto: UpTo = None, by: FromQuery[str | None] = None
) -> Response[bytes]:
    return answer(chronicle_page(sight_of(request, id), upto, by))


@get("/{id:str}/ledger", sync_to_thread=True)
def read_ledger(
    request: AnyRequest,
    id: FromPath[str],
    upto: UpTo = None,
    holder: FromQuery[str | None] = None,
    resource: FromQuery[str | None] = None,
) -> Response[bytes]:
    return answer(ledger_page(sight_of(request, id), upto, holder, resource))


ROUTES = [read_chronicle, read_ledger]
