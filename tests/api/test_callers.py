"""Every route, the pages' too, as every kind of caller. A new route must be added here."""

from typing import NamedTuple

import pytest

from api.app import create_app
from api.callers import PAGE_HEADER, cookie_name
from campaign.battle_games import battles_in_play
from tests.campaign.rules.expedition.club import CLUB
from tests.driving import ADMIN_KEY, Driver

ANYBODY, STRANGER, SPECTATOR, PLAYER, UMPIRE, ADMIN = range(6)
TAKE_BACK = {"input": {"type": "take-back"}, "after": 999}
AMEND = {"input": {"type": "amend", "seq": 1, "drop": True, "reason": "Oops"}}


class Route(NamedTuple):
    """The least caller that is let in, and what such a caller may be answered."""

    least: int
    answers: tuple[int, ...] = (200,)
    body: object = None
    query: str = ""


ROUTES = {
    "GET /health": Route(ANYBODY),
    "GET /api/scenarios": Route(ANYBODY),
    "GET /api/rules": Route(ANYBODY, query="id=game"),
    "GET /api/schema": Route(ANYBODY),
    "GET /api/games": Route(ADMIN),
    "POST /api/games": Route(ADMIN, (201,), {"scenario": "shells/game"}),
    "POST /api/import": Route(ADMIN, (400,), "not a log"),
    "GET /api/feed": Route(ADMIN),
    "GET /api/owed": Route(ADMIN),
    "POST /api/pictures": Route(ADMIN, (400,), "not a picture"),
    "GET /api/pictures/{hash}": Route(ADMIN, (404,)),
    "DELETE /api/pictures/{hash}": Route(ADMIN, (404,)),
    "POST /api/games/{id}/pictures": Route(UMPIRE, (400,), "not a picture"),
    "GET /api/games/{id}/pictures/{hash}": Route(SPECTATOR, (404,)),
    "GET /api/games/{id}/posts": Route(SPECTATOR),
    "POST /api/games/{id}/photographs": Route(PLAYER, (400,), "not a picture"),
    "POST /api/games/{id}/reports": Route(PLAYER, (201,), {"text": "A good day."}),
    "PUT /api/games/{id}/posts/{post}": Route(PLAYER, (404,), {"text": "A bad day."}),
    "DELETE /api/games/{id}/posts/{post}": Route(PLAYER, (404,)),
    "GET /page/{id}/album": Route(SPECTATOR, query="most=5"),
    "GET /api/games/{id}": Route(SPECTATOR),
    "GET /api/games/{id}/log": Route(SPECTATOR),
    "GET /api/games/{id}/changed": Route(SPECTATOR),
    "GET /api/games/{id}/gazette": Route(SPECTATOR, (200, 404)),
    "GET /api/games/{id}/digest": Route(SPECTATOR, (200, 404)),
    "GET /api/games/{id}/owed": Route(SPECTATOR),
    "GET /api/games/{id}/stream": Route(SPECTATOR),
    "GET /api/games/{id}/export": Route(SPECTATOR),
    "GET /api/games/{id}/summary": Route(SPECTATOR),
    "GET /api/games/{id}/brief": Route(SPECTATOR, (200, 422)),
    "GET /api/games/{id}/luck": Route(SPECTATOR),
    "GET /api/games/{id}/after-action": Route(SPECTATOR),
    "GET /api/games/{id}/verify": Route(SPECTATOR),
    "GET /api/games/{id}/why": Route(SPECTATOR, (200, 404), query="value=food"),
    "GET /api/games/{id}/map": Route(SPECTATOR, (404,)),
    "GET /api/games/{id}/map/way": Route(SPECTATOR, (404,), query="army=van&to=fort"),
    "GET /api/campaigns/{id}/{sheet}": Route(SPECTATOR),
    "POST /api/games/{id}/inputs": Route(PLAYER, (409,), TAKE_BACK),
    "POST /api/games/{id}/preview": Route(PLAYER, (200, 422), TAKE_BACK),
    "POST /api/games/{id}/roster": Route(PLAYER, (400, 422), "not a roster"),
    "POST /api/games/{id}/amendment-roll": Route(UMPIRE, (404, 422), AMEND),
    "POST /api/games/{id}/amendment-view": Route(UMPIRE, (200, 404), AMEND, "record=1"),
    "POST /api/games/{id}/forks": Route(UMPIRE, (201,), {"at": 0}),
    "POST /api/games/{id}/links/{whose}": Route(UMPIRE, (201,), query="replace=false"),
    "PUT /api/games/{id}/archived": Route(UMPIRE, body={"archived": False}),
    "GET /api/games/{id}/deadline": Route(SPECTATOR),
    "PUT /api/games/{id}/deadline": Route(UMPIRE, (400, 422), {"at": "soon"}),
    "PATCH /api/games/{id}/deadline": Route(UMPIRE, (422,), {"paused": True}),
    "DELETE /api/games/{id}/deadline": Route(UMPIRE, (422,)),
    "GET /api/games/{id}/invitation": Route(UMPIRE),
    "POST /api/games/{id}/invitation": Route(UMPIRE, (201, 422)),
    "DELETE /api/games/{id}/invitation": Route(UMPIRE),
    # Only an invitation's token opens these three.
    "GET /api/invitation": Route(ANYBODY, (401,)),
    "POST /api/invitation/seats": Route(ANYBODY, (401,), {"name": "Otters"}),
    "POST /page/seats": Route(ANYBODY, (401,), {"name": "Otters"}),
    "GET /": Route(ANYBODY),
    "GET /join/{token}": Route(ANYBODY, (401,)),
    "GET /demo": Route(ANYBODY, (404,)),
    "GET /rules": Route(ANYBODY),
    "GET /rules/{id}": Route(ANYBODY, (404,)),
    "GET /reference": Route(ANYBODY),
    "GET /static/{version}/{file_path}": Route(ANYBODY, (404,)),
    "GET /schema": Route(ANYBODY, (200, 404)),
    "GET /schema/openapi.json": Route(ANYBODY),
    "GET /schema/{path}": Route(ANYBODY, (404,)),
    "GET /games/{id}": Route(SPECTATOR),
    "GET /games/{id}/saved": Route(SPECTATOR),
    "GET /games/{id}/roster": Route(SPECTATOR),
    "GET /games/{id}/battle-sheets": Route(SPECTATOR, (200, 404)),
    "GET /games/{id}/map-sheets": Route(SPECTATOR, (404,)),
    "GET /page/{id}/map-turns": Route(SPECTATOR, (404,)),
    "GET /page/{id}/stream": Route(SPECTATOR),
    "GET /page/{id}/chronicle": Route(SPECTATOR),
    "GET /page/{id}/ledger": Route(SPECTATOR),
    "GET /page/{id}/replay": Route(SPECTATOR),
    "GET /page/{id}/news": Route(SPECTATOR),
    "GET /page/{id}/home": Route(SPECTATOR),
    "PUT /page/{id}/read": Route(PLAYER, body={"upto": 0}),
    "GET /page/{id}/notices": Route(ADMIN),
    "POST /page/{id}/notices/add": Route(ADMIN, body={"url": "nonsense"}),
    "POST /page/{id}/notices/{which}/test": Route(ADMIN, (404,)),
    "POST /page/{id}/notices/{which}/remove": Route(ADMIN, (404,)),
    "PUT /page/{id}/seen": Route(SPECTATOR, body={"upto": 0}),
    "GET /page/{id}/subscriptions": Route(SPECTATOR),
    "GET /feeds/{token}/news.atom": Route(ANYBODY, (401,)),
    "GET /feeds/{token}/calendar.ics": Route(ANYBODY, (401,)),
    "GET /page/{id}/faces": Route(SPECTATOR),
    "GET /page/{id}/sheets": Route(SPECTATOR, query="names=roster"),
    "GET /page/{id}/standings": Route(SPECTATOR),
    "GET /page/{id}/force": Route(SPECTATOR, (200, 404), query="whose=red"),
    "GET /page/{id}/battles": Route(SPECTATOR, query="most=5"),
    "GET /page/{id}/career": Route(SPECTATOR, (404,), query="of=nobody"),
    "GET /page/{id}/powers": Route(UMPIRE),
    "GET /page/{id}/correctable": Route(UMPIRE),
    "GET /page/{id}/scenario": Route(UMPIRE),
    "POST /page/{id}/try": Route(PLAYER, body=TAKE_BACK),
    "POST /page/{id}/moment": Route(UMPIRE, body=AMEND, query="record=1"),
    "POST /page/{id}/links/{whose}": Route(UMPIRE),
    "GET /games/{id}/link-sheet": Route(UMPIRE, (200, 422)),
    "POST /page/{id}/link-sheet": Route(UMPIRE, (200, 422)),
    "GET /page/{id}/invitation": Route(UMPIRE),
    "POST /page/{id}/invitation/link": Route(UMPIRE, (200, 422)),
    "GET /editor": Route(ADMIN),
    "POST /page/editor/source": Route(ADMIN, body={}),
    "POST /page/editor/proof": Route(ADMIN, body={"text": ""}),
    "POST /page/editor/trial": Route(ADMIN, body={"text": ""}),
    "POST /page/editor/start": Route(ADMIN, body={"text": ""}),
    "GET /page/{id}/rules-text": Route(UMPIRE),
    "POST /page/{id}/proof": Route(UMPIRE, body={"text": ""}),
    "POST /page/{id}/trial": Route(UMPIRE, body={"text": ""}),
    "POST /page/{id}/roster": Route(PLAYER, body="not a roster"),
    "POST /page/roster": Route(ADMIN, body={}),
    "POST /page/review": Route(ADMIN, body={"scenario": {"extends": "shells/game"}}),
    "POST /page/start": Route(ADMIN, body={"scenario": "shells/game"}),
    "POST /page/scenario": Route(ADMIN, body={"scenario": "shells/game"}),
}
PARTS = {"sheet": "ledger", "whose": "umpire", "token": "none", "path": "x", "file_path": "x"}
PARTS |= {"which": "x", "version": "x", "hash": "0" * 64, "post": "x"}


def test_every_route_is_listed(service):
    routes = create_app(service, ADMIN_KEY).routes
    found = {f"{m} {r.path_format}" for r in routes for m in r.methods - {"OPTIONS", "HEAD"}}
    assert found == set(ROUTES)


def ways(token):
    """How a token can be sent, and whether that way may change anything."""
    if token is None:
        return [({}, True)]
    name = cookie_name(None if token == ADMIN_KEY else token.partition(".")[0], "seat")
    cookie = {"Cookie": f"{name}={token}"}
    bearer = {"Authorization": f"Bearer {token}"}
    return [(bearer, True), (cookie | {PAGE_HEADER: "1"}, True), (cookie, False)]


@pytest.mark.parametrize("target", ["campaign", pytest.param("battle", marks=pytest.mark.thorough)])
def test_every_route_as_every_kind_of_caller(service, http, shells, target):
    options = {"real_dice": ["wilkinson"], "stores.forage": 3}
    club = Driver.start(service, CLUB, "a secret seed", options)
    club.send("wilkinson", "draw")
    club.send("wilkinson", "card", card="challengers-specimens")
    club.send("umpire", "play")
    [battle] = battles_in_play(club.game)
    game, in_battle = {"campaign": club.game, "battle": battle}[target], target == "battle"
    old_umpire, umpire = club.tokens["umpire"], service.link(club.id, "umpire")
    callers = {
        "nobody": (None, ANYBODY),
        "a guess": (f"{game.id}.guess", ANYBODY),
        "a replaced link": (old_umpire, ANYBODY),
        "another game's umpire": (shells.tokens["umpire"], STRANGER),
        "the spectator": (club.tokens["spectator"], SPECTATOR),
        "a player who is not in the battle": (club.tokens["slavers"], PLAYER - in_battle),
        "a player": (club.tokens["wilkinson"], PLAYER),
        "the battle's umpire": (service.link(battle.id, "umpire"), (STRANGER, UMPIRE)[in_battle]),
        "the umpire": (umpire, UMPIRE),
        "the admin": (ADMIN_KEY, ADMIN),
    }
    client, wrong = http(None), []
    for name, route in ROUTES.items():
        method, path = name.format(id=game.id, **PARTS).split()
        for who, (token, rank) in callers.items():
            for headers, may_write in ways(token):
                # What is open to all need not be fetched in every way.
                if route.least == ANYBODY and path != "/" and rank not in (ANYBODY, ADMIN):
                    continue
                before = service.store.database.last_change()
                url = f"{path}?{route.query}"
                with client.stream(method, url, json=route.body, headers=headers) as answer:
                    status = answer.status_code
                    body = b"" if path.endswith("/stream") else answer.read()
                if rank >= route.least and (may_write or method == "GET"):
                    right = status in route.answers
                else:
                    exact = 401 if rank == ANYBODY else 403
                    right = status in ((401, 403) if "Cookie" in headers else (exact,))
                    right &= service.store.database.last_change() == before
                if not right or (rank != ADMIN and game.seed.encode() in body):
                    wrong.append((name, who, *headers, status))
    assert wrong == []
