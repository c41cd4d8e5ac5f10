"""The one mapping from errors to `application/problem+json`."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException

from api.bodies import answer
from api.limits import LARGEST_BODY
from battles.engine.schema import errors
from campaign.access import UnknownToken
from campaign.limits import LARGEST_LOG_FILE, LARGEST_PICTURE_FILE, MB
from campaign.logfiles.importing import Diverged
from campaign.logfiles.untrusted import blame
from campaign.rosters import limits as rosters
from campaign.store.database import StoreDown

MEDIA_TYPE = "application/problem+json"

_LONGEST_DETAIL = 4000
_TOO_LARGE = (
    f"A body is at most {LARGEST_BODY // MB} MB, a roster {rosters.LARGEST_FILE // rosters.MB} MB, "
    f"a picture {LARGEST_PICTURE_FILE // MB} MB, and a log file {LARGEST_LOG_FILE // MB:,} MB."
)
_STATUSES: dict[type[errors.HongoError], int] = {
    errors.Malformed: 400,
    UnknownToken: 401,
    errors.NotYours: 403,
    errors.NotFound: 404,
    errors.Stale: 409,
    Diverged: 409,
    errors.Refused: 422,
    errors.RulesFault: 500,
    errors.Damaged: 500,
    StoreDown: 503,
}


class Problem(msgspec.Struct, frozen=True, omit_defaults=True):
    """`rule` is the rule that refused, and `can_overrule` whether the umpire may set it aside."""

    type: str
    title: str
    status: int
    detail: str
    rule: str | None = None
    can_overrule: bool = False


def problem_of(error: Exception) -> Problem:
    rule = None
    if isinstance(error, errors.HongoError):
        status = next((_STATUSES[k] for k in type(error).__mro__ if k in _STATUSES), 500)
        detail, rule = error.message, error.rule
    elif isinstance(error, HTTPException):
        status, detail = error.status_code, error.detail
        if status == 413:
            detail = _TOO_LARGE
        if isinstance(error.extra, list):
            detail = " ".join(f"{e.get('key')}: {e.get('message')}." for e in error.extra)
    else:
        status, detail = 500, "The server failed. Its log has the cause."
    if isinstance(error, StoreDown):
        # Anybody may ask, and the database's address is no business of theirs.
        logging.getLogger("hongo").error("%s", detail)
        detail = error.public
    if status == 500:
        trace = None if isinstance(error, errors.Damaged) else error
        logging.getLogger("hongo").error("%s", detail, exc_info=trace)
    if len(detail) > _LONGEST_DETAIL:
        # It may quote what was sent.
        detail = f"{detail[: _LONGEST_DETAIL // 2]} … {detail[-_LONGEST_DETAIL // 2 :]}"
    title = HTTPStatus(status).phrase
    can_overrule = isinstance(error, errors.AgainstTheRules)
    return Problem("about:blank", title, status, detail, rule, can_overrule)


def or_problem(work: Callable[[], object]) -> Response[bytes]:
    """A form asks as it is filled in, so a refusal is an answer here, and no failure."""
    try:
        return answer(work())
    except (errors.Malformed, errors.NotFound, errors.Refused) as error:
        return answer({"problem": problem_of(error)})


def explain(request: Request[Any, Any, Any], error: Exception) -> tuple[Problem, dict[str, str]]:
    """A request's failure, and the headers that go with it."""
    id = request.scope.get("path_params", {}).get("id")
    if id and not isinstance(error, HTTPException):
        error = blame(request.app.state.service.store, id, error)
    problem = problem_of(error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif problem.status == 503:
        headers["Retry-After"] = "2"
    return problem, headers


def answer_with_problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem, headers = explain(request, error)
    body = msgspec.json.encode(problem)
    return Response(body, status_code=problem.status, media_type=MEDIA_TYPE, headers=headers)
