"""Where a game's notices go, and how far each destination has been told."""

import secrets
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.schema.errors import Damaged, HongoError, Malformed, NotFound, Refused
from battles.engine.schema.types import SPECTATOR
from campaign import hosting
from campaign.battle_games import is_archived
from campaign.between.notices import channels
from campaign.between.notices.composing import Position, position_of, trial
from campaign.between.notices.notice import Notice
from campaign.between.notices.readers import has_left, reader_name
from campaign.reading.album_news import stamp
from campaign.service import Service
from campaign.store.batch import Batch
from campaign.store.games import Game, Store
from campaign.store.side_logs import SideLogs

# It outlasts any try that gets an answer.
LEASE = timedelta(minutes=2)
# After these, a destination waits for its game to move, so that an idle server writes nothing.
MOST_TRIES = 20


class Destination(Struct, frozen=True, tag="added"):
    """It is for whoever had the `seat` at the record `since`. Only a webhook has a `secret`."""

    id: str
    game: str
    seat: str
    since: int
    service: str
    url: str
    secret: str = ""

    @property
    def key(self) -> str:
        return f"{self.game}/{self.id}"

    def __repr__(self) -> str:
        return f"Destination({self.key})"


class Removed(Struct, frozen=True, tag="removed"):
    id: str


class Delivery(Struct, frozen=True, omit_defaults=True):
    """All before `position` has arrived, but for a `notice` that is still on its way.

    Nobody may try that before `held_until`, which is first a lease and then a back-off.
    `tried_upto` is how far the game had got at the last try.
    """

    position: Position
    notice: Notice | None = None
    tries: int = 0
    tried_at: datetime | None = None
    tried_upto: dict[str, int] = {}
    held_until: datetime | None = None
    problem: str = ""
    arrived_at: datetime | None = None


class DestinationStatus(Struct, frozen=True, kw_only=True):
    """A destination without its URL. A webhook's `secret` is given only when it is made."""

    id: str
    game: str
    name: str
    seat: str
    reader: str
    service: str
    status: str
    problem: str = ""
    tries: int = 0
    next_try: datetime | None = None
    last_arrived: datetime | None = None
    secret: str | None = None


class Tested(Struct, frozen=True):
    id: str
    arrived: bool
    problem: str


DESTINATIONS = SideLogs[Destination | Removed]("destinations", Destination | Removed)
DELIVERIES = SideLogs[Delivery]("delivery", Delivery)


def destinations_of(store: Store, id: str) -> list[Destination]:
    rows = [row for _, row in DESTINATIONS.read(store.database, id)]
    gone = {row.id for row in rows if isinstance(row, Removed)}
    return [row for row in rows if isinstance(row, Destination) and row.id not in gone]


def is_notified(game: Game, seat: str) -> bool:
    """Whether a player has a destination here, or in this battle's campaign."""
    ids = filter(None, (game.id, game.metadata.campaign)) if seat != SPECTATOR else ()
    # A game must open whatever has become of its destinations.
    with suppress(Damaged):
        return any(each.seat == seat for id in ids for each in destinations_of(game.store, id))
    return False


def delivery_to(store: Store, destination: Destination) -> tuple[int, Delivery]:
    """The version that the next row takes, and how things stand."""
    version, delivery = DELIVERIES.latest(store.database, destination.key)
    return version, delivery or Delivery(Position({destination.game: destination.since}))


def advance(service: Service, destination: Destination, version: int, delivery: Delivery) -> bool:
    """False if another worker has taken that version first."""

    def change(batch: Batch) -> bool:
        if is_free := delivery_to(service.store, destination)[0] == version:
            batch.keep(DELIVERIES.row(destination.key, version, delivery))
        return is_free

    return service.write(change, destination.key)


def add(service: Service, id: str, url: str, seat: str | None = None) -> DestinationStatus:
    """With no seat, it gets what the public may see. It is not sent the past."""
    url, seat = url.strip(), SPECTATOR if seat is None else seat
    refuse_a_url(seat)
    kind = channels.service_at(url)
    secret = channels.new_signing_secret() if kind == channels.WEBHOOK else ""

    def change(batch: Batch) -> Destination:
        version, _ = DESTINATIONS.latest(service.store.database, id)
        (game := service.game(id)).state().check_seat(seat)
        if has_left(game, seat, game.seq):
            raise Refused(f"{reader_name(game, seat)} has retired, and would be sent nothing.")
        for each in destinations_of(service.store, id):
            if (each.url, each.seat) == (url, seat) and not has_left(game, seat, each.since):
                raise Refused(f"These notices go to that URL already, as destination {each.id}.")
        new = Destination(secrets.token_hex(3), id, seat, game.seq, kind, url, secret)
        start = replace(position_of(game), posted=stamp(service.now()))
        batch.keep(DESTINATIONS.row(id, version, new))
        batch.keep(DELIVERIES.row(new.key, 0, Delivery(start)))
        return new

    return replace(status_of(service, service.write(change, id)), secret=secret or None)


def refuse_a_url(*names: str) -> None:
    """An unknown name is quoted in its error, and a URL must never be."""
    if any("/" in name for name in names):
        raise Malformed("A URL was given where the id of a game, seat or destination belongs.")


def find(store: Store, id: str, which: str) -> Destination:
    refuse_a_url(which)
    for each in destinations_of(store, id):
        if each.id == which:
            return each
    raise NotFound(f"Game {id} has no destination {which[:20]!r}.")


def remove(service: Service, id: str, which: str) -> None:
    def blank(row: Destination | Removed) -> Destination | Removed:
        is_it = isinstance(row, Destination) and row.id == which
        return replace(row, url="", secret="") if is_it else row

    def change(batch: Batch) -> None:
        version, _ = DESTINATIONS.latest(service.store.database, id)
        removed = Removed(find(service.store, id, which).id)
        batch.erase(DESTINATIONS.blanked(service.store.database, id, blank))
        batch.keep(DESTINATIONS.row(id, version, removed))

    try:
        service.write(change, id)
    except NotFound:
        # An earlier removal may have been unable to scrub the files, and asked for another try.
        service.store.database.scrub()
        raise


def start_sending(service: Service, destination: Destination, notice: Notice) -> Future[str]:
    site = hosting.site(service.store.database)
    return channels.start_sending(destination.url, destination.secret, notice, site)


def start_test(service: Service, destination: Destination) -> Future[str]:
    notice = trial(service.game(destination.game), destination.seat, service.now())
    return start_sending(service, destination, notice)


def end_test(service: Service, destination: Destination, outcome: Future[str]) -> Tested:
    """One that arrived cuts a back-off short. A try that is under way keeps its lease."""
    problem = outcome.result() if outcome.done() else channels.NO_ANSWER
    version, delivery = delivery_to(service.store, destination)
    is_stuck = delivery.problem or (delivery.tried_at and service.now() > delivery.tried_at + LEASE)
    if is_stuck and not problem:
        again = Delivery(delivery.position, delivery.notice, arrived_at=service.now())
        advance(service, destination, version, again)
    return Tested(destination.id, not problem, problem)


def status_of(service: Service, destination: Destination) -> DestinationStatus:
    game, (_, delivery) = service.game(destination.game), delivery_to(service.store, destination)
    problem, status = delivery.problem, "working" if delivery.arrived_at else "ready"
    patience = timedelta(seconds=channels.SEND_SECONDS)
    if not problem and delivery.tried_at and service.now() > delivery.tried_at + patience:
        problem = channels.NO_ANSWER
    if has_left(game, destination.seat, destination.since):
        problem, status = "", "ended"
    elif problem or delivery.tries > 1:
        status = "failing"
    return DestinationStatus(
        id=destination.id,
        game=game.id,
        name=str(game.state().scenario.get("name")),
        seat=destination.seat,
        reader=reader_name(game, destination.seat),
        service=destination.service,
        status=status,
        problem=problem,
        tries=delivery.tries,
        next_try=delivery.held_until if problem and delivery.tries < MOST_TRIES else None,
        last_arrived=delivery.arrived_at,
    )


def statuses(service: Service, id: str) -> list[DestinationStatus]:
    return [status_of(service, each) for each in destinations_of(service.store, id)]


def failing(service: Service) -> list[DestinationStatus]:
    """Over every game that is not archived. The desk marks a damaged game by itself."""
    found = []
    for id in sorted(DESTINATIONS.written_since(service.store.database, 0)[0]):
        with suppress(HongoError):
            if not is_archived(service.game(id)):
                found += [each for each in statuses(service, id) if each.status == "failing"]
    return found
