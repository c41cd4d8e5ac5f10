"""The routes that tell a battle afterwards."""

from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, QueryParameter

from api.bodies import answer
from api.callers import AnyRequest
from api.reading import Side, sight_of
from campaign.reading.fortunes import Fortunes, fortunes
from campaign.reading.recap.brief import Brief, brief
from campaign.reading.recap.markdown import after_action_report
from campaign.reading.recap.reported import summary
from campaign.reading.recap.summary import Summary

Battle = Annotated[str | None, QueryParameter(description="In a campaign, one battle's id.")]
Followed = Annotated[str | None, QueryParameter(description="Only this piece's own story.")]


@get("/api/games/{id:str}/summary", sync_to_thread=True, opt={"gives": Summary})
def read_summary(
    request: AnyRequest, id: FromPath[str], battle: Battle = None, side: Side = None
) -> Response[bytes]:
    """A battle in brief: who won and why, what it cost, and the moments that mattered."""
    return answer(summary(sight_of(request, id, side=side), battle))


@get("/api/games/{id:str}/brief", sync_to_thread=True, opt={"gives": Brief})
def read_brief(
    request: AnyRequest, id: FromPath[str], piece: Followed = None, side: Side = None
) -> Response[bytes]:
    """A battle's short story. Each line lists the lines of the log that it stands for."""
    return answer(brief(sight_of(request, id, side=side), piece))


@get("/api/games/{id:str}/luck", sync_to_thread=True, opt={"gives": Fortunes})
def read_luck(request: AnyRequest, id: FromPath[str], side: Side = None) -> Response[bytes]:
    """Each side's rolls against what they needed, and how unusual they were."""
    return answer(fortunes(sight_of(request, id, side=side)))


@get(
    "/api/games/{id:str}/after-action",
    sync_to_thread=True,
    opt={"gives": bytes, "media": "text/markdown"},
)
def read_after_action(
    request: AnyRequest, id: FromPath[str], battle: Battle = None, side: Side = None
) -> Response[bytes]:
    """An after-action report in Markdown."""
    told = summary(sight_of(request, id, side=side), battle)
    return Response(
        after_action_report(told).encode(),
        media_type="text/markdown",
        headers={"Content-Disposition": f'attachment; filename="hongo-{told.id}.md"'},
    )


ROUTES = [read_summary, read_brief, read_luck, read_after_action]
