"""A game's page, and the same as one file."""

from litestar import MediaType, Response, get
from litestar.params import FromPath
from litestar.response import Stream

from api.callers import AnyRequest, caller, seats_held
from api.compressing import in_parts
from api.pages.assets import assets
from api.pages.links import site_of
from api.pages.rendering import island, page
from api.pages.saved import legend, saved_replay
from battles.engine.umpire.parsing import COMMON, common_inputs
from campaign import registry
from campaign.reading.maps import has_map
from campaign.reading.sheets import sheet_names
from campaign.reading.sight import Sight
from campaign.reading.ties import id_in_campaign
from campaign.reading.views import view
from campaign.setting_up.set_up_notes import notes_of


@get("/games/{id:str}", sync_to_thread=True)
def game_page(request: AnyRequest, id: FromPath[str]) -> Response[str]:
    game, seat, is_admin = caller(request, id)
    sight, campaign = Sight(game, seat), game.metadata.campaign
    rules = registry.ruleset_of(sight.state)
    # The view stands apart, since the next one comes as a patch to this very text.
    text = island(seen := view(sight))
    given = {
        "answer": request.app.state.sent.keep(request, text.encode()),
        "static": assets().prefix,
        "site": site_of(request)[0],
        "held": list(seats_held(request, id)),
        "admin": is_admin,
        "reachesCampaign": bool(campaign and seats_held(request, campaign)),
        "inCampaign": id_in_campaign(game),
        "titles": {rule.id: rule.title for rule in registry.rules()},
        "hasEditor": bool(rules and notes_of(rules).grids),
        "lacks": sorted(COMMON.keys() - common_inputs(rules)),
        "hasMap": has_map(sight),
        "sheets": sheet_names(sight),
        **legend(sight),
    }
    return page("game", name=seen.name, given=given, view=text)


@get("/games/{id:str}/saved", sync_to_thread=True)
def saved_page(request: AnyRequest, id: FromPath[str]) -> Stream:
    game, seat, _ = caller(request, id)
    headers = {"Content-Disposition": f'attachment; filename="hongo-{game.id}.html"'}
    verdict = request.app.state.verifier.verdict(game.id)
    parts = in_parts(saved_replay(game, seat, verdict).encode())
    return Stream(parts, media_type=MediaType.HTML, headers=headers)


PAGES = [game_page, saved_page]
