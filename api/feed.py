"""Every game's entries in one order, for a script that keeps up with them all."""

from typing import Annotated

from litestar import Response, get
from litestar.params import QueryParameter

from api.bodies import answer
from api.callers import AnyRequest, check_admin, service_of
from api.reading import LONGEST_PAGE
from campaign.store.feed import Page, feed


@get("/api/feed", sync_to_thread=True, opt={"gives": Page})
def read_feed(
    request: AnyRequest,
    after: Annotated[int, QueryParameter(ge=0, le=2**53, description="The last cursor.")] = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=10**9)] = LONGEST_PAGE,
) -> Response[bytes]:
    """Up to 1,000 entries of any games, in the order written. It takes the admin key."""
    check_admin(request)
    return answer(feed(service_of(request).store, after, min(limit, LONGEST_PAGE)))
