"""What a writer sends, round after round, and what a database then holds."""

import socket
from datetime import UTC, datetime, timedelta

from campaign import invitations, posting
from campaign.between import timetables
from campaign.between.deadlines import DeadlinesJob
from campaign.between.jobs import Ticked
from campaign.between.notices import destinations
from campaign.reading.sight import Sight
from campaign.store.albums import ALBUMS, posts_of
from campaign.store.kept_beside import TIMETABLES
from campaign.store.metadata import battle_id
from tests.campaign.club.league import FILE, SEATS
from tests.campaign.rules.expedition.club import CLUB
from tests.pictures import flag, saved

ID = "club"
START = datetime(2027, 3, 1, 12, tzinfo=UTC)
# No job that sends notices is run, so nothing ever calls this.
_OWN_PORT = socket.create_server(("127.0.0.1", 0))
WEBHOOK = f"http://127.0.0.1:{_OWN_PORT.getsockname()[1]}"


class Expedition:
    """Two of its inputs write to two logs: `play` opens a battle, and `close` reports it."""

    steps = ("draw", "card", "play", "end-game", "close", "rewind")
    # These have no request key, so their sender looks before sending one again.
    unkeyed = ()
    inputs = {
        "draw": ("wilkinson", {}),
        "card": ("wilkinson", {"card": "challengers-specimens"}),
        "play": ("umpire", {}),
        "end-game": ("umpire", {"winners": ["wilkinson"], "reason": "Closing time"}),
        "close": ("umpire", {}),
        "rewind": ("umpire", {"to": 0, "reason": "Again"}),
    }

    def __init__(self, service):
        service.new(CLUB, "kills", {"real_dice": ["wilkinson"], "stores.forage": 3}, id=ID)

    def name(self, step):
        return self.steps[step % len(self.steps)]

    def send(self, service, step):
        service.now = lambda: START + timedelta(days=step)
        if (name := self.name(step)) not in self.inputs:
            return getattr(self, name)(service, step)
        seat, fields = self.inputs[name]
        in_battle = name in ("end-game", "close")
        id = battle_id(ID, step // len(self.steps) + 1) if in_battle else ID
        return service.act(id, seat, {"type": name, **fields}, key=str(step))


class Club(Expedition):
    unkeyed = ("set_deadline", "extend", "add_destination", "remove_destination")
    steps = (
        *("join", "challenge", "accept", "play", "end-game", "close"),
        *("photograph", "report", "reword", "remove_report", "remove_photograph"),
        *(*unkeyed, "pair", "pass_deadline", "rewind"),
    )
    inputs = Expedition.inputs | {
        "challenge": ("ants", {"rival": "bees"}),
        "accept": ("bees", {}),
        "end-game": ("umpire", {"winners": ["ants"], "reason": "Closing time"}),
        "pair": ("umpire", {}),
        "rewind": ("umpire", {"to": 4, "reason": "Again"}),
    }

    def __init__(self, service):
        service.now = lambda: START
        service.new(FILE, "kills", id=ID)
        for seat in SEATS[:4]:
            service.act(ID, "umpire", {"type": "add-seat", "name": seat.title()})
        self.invitation = invitations.invite(service, ID).token

    def join(self, service, step):
        return invitations.join(service, self.invitation, f"Otters {step}", f"{step:020}")

    def photograph(self, service, step):
        file = saved(flag((80 + step % 1000, 40)))
        return posting.add_post(service, ants(service), "game", "Us", file=file, key=str(step))

    def report(self, service, step):
        return posting.add_post(service, ants(service), "game", f"Day {step}", key=str(step))

    def reword(self, service, step):
        posting.reword_post(service, ants(service), last_posts(service)[1], "We won.")

    def remove_report(self, service, step):
        posting.remove_post(service, ants(service), last_posts(service)[1])

    def remove_photograph(self, service, step):
        posting.remove_post(service, ants(service), last_posts(service)[0])

    def set_deadline(self, service, step):
        at = service.now() + timedelta(days=4)
        timetables.set_deadline(service, ID, at.isoformat(), "UTC", "week")

    def extend(self, service, step):
        timetables.extend_deadline(service, ID, "1 hour")

    def pass_deadline(self, service, step):
        DeadlinesJob(service).run(service.now(), ticked := Ticked())
        assert ticked.failed == []
        return len(ticked.done)

    def add_destination(self, service, step):
        destinations.add(service, ID, f"{WEBHOOK}/{step}")

    def remove_destination(self, service, step):
        [only] = destinations.destinations_of(service.store, ID)
        destinations.remove(service, ID, only.id)


def ants(service):
    return Sight(service.game(ID), "ants")


def last_posts(service):
    return list(posts_of(service.game(ID)))[-2:]


def held(service):
    """All that is stored, but for what is random."""
    ids, game, database = service.store.ids(), service.game(ID), service.store.database
    added = [row for _, row in destinations.DESTINATIONS.read(database, ID)]
    return {
        "logs": (len(ids), game.head, service.game(ids[-1]).head, game.metadata.length),
        "album": ALBUMS.read(database, ID),
        "pictures": service.store.pictures.keys(),
        "deadline": TIMETABLES.read(database, ID),
        "destinations": [getattr(row, "url", None) for row in added],
        "deliveries": len(destinations.DELIVERIES.written_since(database, 0)[0]),
    }
