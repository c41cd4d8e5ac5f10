"""The club's invitation: the umpire's routes, and the two that its own token opens."""

from typing import Annotated

from litestar import Response, delete, get, post
from litestar.params import FromPath, HeaderParameter, RawBody
from msgspec import Meta, Struct

from api.bodies import answer, decode
from api.callers import AnyRequest, service_of, token_sent, umpire
from battles.engine.schema.types import Name
from campaign import invitations
from campaign.invitations import Cap, Invitation, Newcomer, Welcome

_PATH = "/api/games/{id:str}/invitation"

RetryKey = Annotated[
    str | None,
    HeaderParameter(name="Idempotency-Key", max_length=255, description="A random secret."),
]


class Inviting(Struct, frozen=True, forbid_unknown_fields=True):
    """A term that is left out stays as it was."""

    approve: Annotated[bool, Meta(description="Newcomers wait for the umpire.")] | None = None
    cap: Cap | None = None
    replace: Annotated[bool, Meta(description="Stop its earlier tokens.")] = False


class Joining(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name


def invited(request: AnyRequest, id: str, body: bytes) -> Invitation:
    game, terms = umpire(request, id), decode(body or b"{}", Inviting)
    return invitations.invite(
        service_of(request), game.id, approve=terms.approve, cap=terms.cap, replace=terms.replace
    )


def joined(request: AnyRequest, body: bytes, key: str | None) -> Newcomer:
    service, token = service_of(request), token_sent(request)
    invitations.invited_to(service.store, token)
    return invitations.join(service, token, decode(body, Joining).name, key)


@get(_PATH, sync_to_thread=True, opt={"gives": Invitation})
def read_invitation(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    """Whether the club's invitation is open, its terms, and how many seats it has given."""
    return answer(invitations.invitation_of(umpire(request, id)))


@post(_PATH, sync_to_thread=True, opt={"takes": Inviting, "or_none": True, "gives": Invitation})
def invite_club(request: AnyRequest, id: FromPath[str], body: RawBody) -> Response[bytes]:
    """Make a token with which anybody can take a new seat. Its link is `/join/TOKEN`."""
    return answer(invited(request, id, body), 201)


@delete(_PATH, status_code=200, sync_to_thread=True, opt={"gives": Invitation})
def close_invitation(request: AnyRequest, id: FromPath[str]) -> Response[bytes]:
    """Stop all of the invitation's tokens. The seats that it gave keep their own."""
    return answer(invitations.close(service_of(request), umpire(request, id).id))


@get("/api/invitation", sync_to_thread=True, opt={"gives": Welcome})
def read_welcome(request: AnyRequest) -> Response[bytes]:
    """The campaign's name, and who is in it. It takes an invitation's token."""
    return answer(invitations.welcome(service_of(request).store, token_sent(request)))


@post(
    "/api/invitation/seats",
    sync_to_thread=True,
    opt={"takes": Joining, "gives": Newcomer, "joins": True},
)
def take_seat(request: AnyRequest, body: RawBody, key: RetryKey = None) -> Response[bytes]:
    """Take a new seat, with an invitation's token. The same Idempotency-Key gets it again."""
    return answer(joined(request, body, key), 201)


ROUTES = [read_invitation, invite_club, close_invitation, read_welcome, take_seat]
