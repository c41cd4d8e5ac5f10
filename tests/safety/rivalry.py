"""Processes that write to one club at once: python -m tests.safety.rivalry DB WRITERS TIMES"""

import json
import multiprocessing
import sys
from collections import Counter
from datetime import timedelta

from battles.engine.schema.errors import NotFound, Refused
from campaign import access, invitations, limits, posting
from campaign.between.notices import destinations
from campaign.reading.deadlines import deadline_of
from campaign.reading.pictures import picture
from campaign.service import Service
from campaign.store.albums import posts_of
from campaign.store.locations import locate
from campaign.store.metadata import battle_id
from tests.driving import Driver
from tests.safety.rounds import ID, START, WEBHOOK, Club, ants

DB, WRITERS, TIMES = locate(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
FORKS = multiprocessing.get_context("fork")
sent = Counter()


def at_once(write, times=TIMES, now=START):
    """What each writer was answered each time, by a number of its own. Refusals are left out."""

    def writer(first):
        given = {}
        try:
            with Service(DB, lambda: now) as service:
                for n in range(first, first + times):
                    together.wait(60)
                    try:
                        given[n] = write(service, n)
                    except Refused:
                        continue
        except BaseException:
            together.abort()
            raise
        finally:
            answers.put(given)

    together, answers = FORKS.Barrier(WRITERS), FORKS.SimpleQueue()
    writers = [FORKS.Process(target=writer, args=(n * times,)) for n in range(WRITERS)]
    for each in writers:
        each.start()
    answered = {n: answer for _ in writers for n, answer in answers.get().items()}
    for each in writers:
        each.join()
    assert [each.exitcode for each in writers] == [0] * WRITERS
    sent.update(acknowledged=len(answered), refused=WRITERS * times - len(answered))
    return answered


def alone(work):
    """No connection may be open when writers are forked."""
    with Service(DB, lambda: START) as service:
        return work(service)


def league(service):
    return Driver(service, ID)


def the_cap_holds(club):
    alone(lambda service: invitations.invite(service, ID, cap=WRITERS + 2))
    same = at_once(lambda service, n: club.join(service, 9999).token, 1)
    assert len(same) == WRITERS and len({*same.values()}) == 1
    joined = at_once(lambda service, n: club.join(service, n), max(2, TIMES)).values()
    assert len(joined) == WRITERS + 1
    assert alone(lambda service: len(league(service).state.seats)) == 4 + WRITERS + 2
    for new in joined:
        assert alone(lambda service: access.holder(service.store, new.token)[1]) == new.seat  # noqa: B023


def no_post_is_lost(club):
    def posts(service):
        return {id: post.text for id, post in posts_of(service.game(ID)).items()}

    def reword_or_remove(service, n):
        id = ids[n % TIMES]
        if n < TIMES:
            return posting.remove_post(service, ants(service), id)
        return posting.reword_post(service, ants(service), id, f"Secret {n}")

    reports = at_once(lambda service, n: club.report(service, n).id)
    assert len(reports) == WRITERS * TIMES
    assert alone(posts) == {id: f"Day {n}" for n, id in reports.items()}
    assert len({*at_once(lambda service, n: club.report(service, -1).id, 1).values()}) == 1
    ids = list(reports.values())[:TIMES]
    at_once(reword_or_remove)
    rows = alone(lambda service: posting.ALBUMS.read(service.store.database, ID))
    assert {post.text for _, post in rows if post.id in ids} == {""}


def a_picture_stays_while_any_post_shows_it(club):
    def show_and_remove(service, n):
        # These keys all give the same picture.
        post = club.photograph(service, 1000 * (n + 1))
        assert picture(ants(service), post.picture)
        posting.remove_post(service, ants(service), post.id)

    assert len(at_once(show_and_remove)) == WRITERS * TIMES
    assert alone(lambda service: service.store.pictures.keys()) == set()


def the_room_for_pictures_holds(club):
    limits.MOST_PICTURE_BYTES = 2500
    taken = at_once(lambda service, n: club.photograph(service, 500_001 + n).picture, 2)
    sizes = alone(lambda service: service.store.pictures.sizes(ID))
    assert sizes.keys() == {*taken.values()} and 0 < sum(sizes.values()) <= 2500


def a_result_counts_once(club):
    def close(service, n):
        return service.act(battle_id(ID, 1), "umpire", {"type": "close"})

    def send(seat, type, **fields):
        return lambda service, n: league(service).send(seat, type, **fields)

    alone(lambda service: [club.send(service, step) for step in range(1, 5)])
    assert at_once(close, 1)
    alone(lambda service: league(service).send("umpire", "arrange", sides=["cats", "dogs"]))
    result = {"type": "report", "battle": "battle-2", "winner": "cats"}
    assert at_once(send("cats", "submit", input=result), 1)
    assert len(at_once(send("dogs", "confirm", battle="battle-2"), 1)) == 1
    rows = alone(lambda service: league(service).sheet("standings"))
    points = {row["side"]: row["score"] for row in rows if row["score"]}
    assert points == {"ants": 3, "cats": 3}


def a_deadline_takes_every_change_and_passes_once(club):
    alone(lambda service: club.set_deadline(service, 0))
    assert len(at_once(club.extend)) == WRITERS * TIMES
    due = alone(lambda service: deadline_of(service.game(ID)).due)
    assert due == START + timedelta(days=4, hours=WRITERS * TIMES)
    assert sum(at_once(club.pass_deadline, 1, now=due).values()) == 1
    assert alone(lambda service: league(service).state.round) == 2


def a_destination_is_added_and_removed_once(club):
    def stored(service):
        return {each.url: each.id for each in destinations.destinations_of(service.store, ID)}

    def remove(service, n):
        try:
            return destinations.remove(service, ID, ids[n % TIMES])
        except NotFound as error:
            raise Refused(error.message) from None

    alone(lambda service: (club.add_destination(service, 0), club.remove_destination(service, 0)))
    assert len(at_once(lambda service, n: club.add_destination(service, n % TIMES))) == TIMES
    assert alone(stored).keys() == {f"{WEBHOOK}/{n}" for n in range(TIMES)}
    ids = list(alone(stored).values())
    assert (len(at_once(remove)), alone(stored)) == (TIMES, {})


if __name__ == "__main__":
    made = alone(Club)
    for race in (
        the_cap_holds,
        no_post_is_lost,
        a_picture_stays_while_any_post_shows_it,
        the_room_for_pictures_holds,
        a_result_counts_once,
        a_deadline_takes_every_change_and_passes_once,
        a_destination_is_added_and_removed_once,
    ):
        race(made)
    print(json.dumps(sent))
