"""One link for a whole club. Whoever opens it names a force, and gets a new seat of their own."""

import base64
import hmac
import secrets
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from battles.engine.log.pieces import GAME
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.errors import Malformed, Refused
from battles.engine.schema.types import MOST_SEATS, SPECTATOR, UMPIRE, Json
from battles.engine.schema.wording import capital, plural, printable
from battles.engine.umpire.accepting import Accepted, accept, installed
from battles.engine.umpire.parsing import takes
from campaign import access, battle_games, limits, registry
from campaign.kit.club.inputs import AddSeat
from campaign.kit.marks import TURNED_AWAY
from campaign.kit.seats import status_of
from campaign.service import Service
from campaign.store.batch import Batch
from campaign.store.games import Game, Store
from campaign.store.metadata import Enrolled, Invited, Issued, digest

DEFAULT_CAP = 40
SHORTEST_KEY = 20
Cap = Annotated[int, Meta(ge=1, le=MOST_SEATS, description="The most seats that it may give.")]

# No seat's token has a second dot.
_INFIX = ".invite."
_NO_FORCES_NAME = (UMPIRE, "the umpire", SPECTATOR, "spectators")


class Invitation(Struct, frozen=True, omit_defaults=True):
    """`taken` counts the seats that it has given, but for any that were turned away or undone.

    A `token` is shown only when it is made.
    """

    open: bool
    approve: bool
    cap: int
    taken: int
    token: str | None = None


class Welcome(Struct, frozen=True):
    """All that an invitation shows: the campaign's name, and the names of the forces in it."""

    game: str
    name: str
    seats: list[str]
    approve: bool
    full: bool


class Newcomer(Struct, frozen=True):
    """One who is `waiting` cannot play until the umpire admits them."""

    game: str
    seat: str
    name: str
    token: str
    waiting: bool


def is_invitation(token: str) -> bool:
    return _INFIX in token


def invitation_of(game: Game) -> Invitation:
    metadata = game.metadata
    terms = metadata.invited or Invited("", approve=False, cap=DEFAULT_CAP)
    state = game.state()
    taken = sum(not state.pieces[GAME][TURNED_AWAY[s]] for s in metadata.enrolled & {*state.seats})
    return Invitation(bool(metadata.invitation_hashes), terms.approve, terms.cap, taken)


def check_joinable(game: Game) -> AnyRuleset:
    state = game.state()
    ruleset = installed(registry.ruleset_of(state), state)
    if not takes(ruleset, AddSeat):
        raise Refused("This game's seats are fixed, so nobody can be invited to it.")
    battle_games.refuse_if_archived(game)
    if state.over:
        raise Refused("This campaign has ended, so nobody can join it.")
    return ruleset


def invite(
    service: Service,
    id: str,
    *,
    approve: bool | None = None,
    cap: int | None = None,
    replace: bool = False,
) -> Invitation:
    """Make a token. Terms that are not given stay as they were, and hold for every token."""
    if cap is not None and not 1 <= cap <= MOST_SEATS:
        raise Malformed(f"A cap is from 1 to {MOST_SEATS} seats, not {cap}.")
    token = f"{id}{_INFIX}{secrets.token_urlsafe(18)}"

    def change(batch: Batch) -> Invitation:
        check_joinable(game := service.game(id))
        was = invitation_of(game)
        approves = was.approve if approve is None else approve
        batch.note(
            game.metadata, terms := Invited(digest(token), approves, cap or was.cap, replace)
        )
        return Invitation(True, terms.approve, terms.cap, invitation_of(game).taken, token)

    return service.write(change, id)


def close(service: Service, id: str) -> Invitation:
    """Stop all of its tokens for good. The seats that it gave keep their own."""

    def change(batch: Batch) -> Invitation:
        if (was := invitation_of(game := service.game(id))).open:
            batch.note(game.metadata, Invited("", was.approve, was.cap, replaces=True))
        return invitation_of(game)

    return service.write(change, id)


def invited_to(store: Store, token: str) -> Game:
    game = store.find(token.partition(".")[0])
    if game is None or digest(token) not in game.metadata.invitation_hashes:
        raise access.UnknownToken(
            "This invitation is not known. It may have been closed or replaced: ask the umpire."
        )
    return game


def welcome(store: Store, token: str) -> Welcome:
    ruleset = check_joinable(game := invited_to(store, token))
    board, terms = ruleset.board(state := game.state(seat=SPECTATOR)), invitation_of(game)
    seats = [seat for seat in state.seats if status_of(board, seat) in ("playing", "away")]
    names = [capital(state.name(seat)) for seat in seats]
    full = terms.taken >= terms.cap or len(state.seats) >= MOST_SEATS
    return Welcome(game.id, str(state.scenario["name"]), names, terms.approve, full)


def join(service: Service, token: str, name: str, key: str | None = None) -> Newcomer:
    """Make a seat and its token in one write. A secret `key` sent again gets the same ones."""
    id, name = invited_to(service.store, token).id, _tidied(name)
    if key is not None and len(key) < SHORTEST_KEY:
        raise Malformed(
            f"Whoever has this Idempotency-Key can get the seat, so make it {SHORTEST_KEY} or more "
            "random characters."
        )
    # Only hashes are stored, so a retry must be able to work the same token out again.
    secret = hmac.digest(token.encode(), digest(key or secrets.token_hex()).encode(), "sha256")
    own = f"{id}.{base64.urlsafe_b64encode(secret[:18]).decode()}"

    def change(batch: Batch) -> Newcomer:
        ruleset = check_joinable(game := _read_whole(service.store, token))
        state, terms = game.state(), invitation_of(game)
        if seat := _seat_of(game, own):
            if state.name(seat).casefold() != name.casefold():
                raise Refused(f"You have joined already, as {state.name(seat)}. Give that name.")
        elif terms.taken >= terms.cap:
            given = plural(terms.cap, "seat")
            raise Refused(f"This invitation is full: it was for {given}. Ask the umpire for more.")
        else:
            order: Json = {"type": "add-seat", "name": name}
            if terms.approve:
                order["waiting"] = True
            # The rules choose the id. The record then names it, so that amendments keep it.
            seat, _ = _seated(ruleset, game, order)
            _, accepted = _seated(ruleset, game, {**order, "id": seat})
            battle_games.write_with_battles(batch, game, accepted)
            state = accepted.state
            batch.note(game.metadata, Enrolled(seat))
            batch.note(game.metadata, Issued(seat, digest(own), at=state.seq))
        waiting = status_of(ruleset.board(state), seat) == "waiting"
        return Newcomer(id, seat, state.name(seat), own, waiting)

    return service.write(change, id)


def _read_whole(store: Store, token: str) -> Game:
    """A game's links are read before its records, so a join between the two is read again."""
    game = invited_to(store, token)
    while (again := invited_to(store, token)).metadata.length != game.metadata.length:
        game = again
    return game


def _tidied(name: str) -> str:
    """Spaces must not let one name pass for another."""
    name = " ".join(name.split())
    if not name or printable(name) != name:
        raise Malformed("Give your force a name, in letters that can be printed.")
    if name.casefold() in _NO_FORCES_NAME:
        raise Refused(f"A force cannot be called {name}.")
    return name


def _seat_of(game: Game, token: str) -> str | None:
    with suppress(access.UnknownToken):
        return access.seat_of(game, token)
    return None


def _seated(ruleset: AnyRuleset, game: Game, order: Json) -> tuple[str, Accepted]:
    try:
        with limits.Deadline(limits.RULES_SECONDS, "Joining"):
            accepted = accept(ruleset, game, UMPIRE, order)
    except Refused as error:
        if game.state().pauses and error.rule != "club.seats":
            # The umpire would be told what it waits for, which may be a secret.
            raise Refused("The campaign is waiting for a roll or a choice. Try later.") from None
        # The newcomer is not the umpire, and so has nothing to overrule.
        raise Refused(error.message, rule=error.rule) from None
    if not (new := [seat for seat in accepted.state.seats if seat not in game.state().seats]):
        raise Refused("A new seat here needs a roll or a choice. Ask the umpire to add yours.")
    return new[0], accepted
