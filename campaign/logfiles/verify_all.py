"""Verifying a whole database: every game, side log, picture, snapshot and read table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from battles.engine.schema.errors import Damaged, NotFound
from campaign.files.pictures import hash_of
from campaign.logfiles.verify import CHECKS, Verdict, sections_of, verify
from campaign.store.albums import ALBUMS, posts_of
from campaign.store.games import Store
from campaign.store.kept_beside import TIMETABLES, WITH_BOTS
from campaign.store.metadata import battle_id
from campaign.store.side_logs import SideLogs
from campaign.tables import keeping


class DatabaseVerdict(Verdict, kw_only=True):
    """Snapshots and tables are rebuilt when they are wrong, so neither is a failure."""

    games: int = 0
    damaged: list[str] = []
    snapshots_rebuilt: int = 0
    tables_rebuilt: list[str] = []

    def add(self, id: str, verdict: Verdict) -> None:
        for check in CHECKS:
            if getattr(verdict, check) != "ok" and getattr(self, check) != "failed":
                setattr(self, check, getattr(verdict, check))
        if verdict.failed:
            self.damaged.append(verdict.game or id)
            if self.game is None:
                self.seq, self.game = verdict.seq, verdict.game or id
        self.records += verdict.records
        self.problems += verdict.problems
        self.notes += verdict.notes
        self.differ |= verdict.differ


def verify_database(
    store: Store,
    progress: Callable[[int], None] = lambda games: None,
    side_logs: Sequence[SideLogs[Any]] = (),
) -> DatabaseVerdict:
    """`side_logs` are any kinds besides the store's own."""
    ids = store.ids()
    whole, done = DatabaseVerdict(games=len(ids)), set()
    whole.problems += [f"The database is damaged: {fault}" for fault in store.database.faults()]
    for id in ids:
        try:
            # A campaign comes before its battles, and they are verified with it.
            if id not in done:
                sections = sections_of(store.game(id))
                done |= {battle_id(id, n) for n in range(1, len(sections))}
                whole.add(id, verify(sections))
            whole.snapshots_rebuilt += _mend_snapshots(store, id)
        except (Damaged, NotFound) as error:
            if id not in whole.damaged:
                seq = getattr(error, "seq", None)
                whole.add(id, Verdict(chain="failed", seq=seq, problems=[error.message]))
        progress(1)
    kinds: list[SideLogs[Any]] = [ALBUMS, TIMETABLES, WITH_BOTS, *side_logs]
    for kind in kinds:
        whole.problems += kind.faults(store.database)
    whole.problems += _damaged_pictures(store)
    whole.notes += _lost_pictures(store)
    whole.tables_rebuilt = keeping.check(store)
    return whole


def _damaged_pictures(store: Store) -> Iterator[str]:
    for owner, hash in sorted(store.pictures.keys()):
        # It may have been removed since it was listed.
        if (data := store.pictures.get(hash, owner)) is not None and hash_of(data) != hash:
            yield f"Picture {hash}{owner and f' of game {owner}'} is damaged."


def _lost_pictures(store: Store) -> Iterator[str]:
    """This is no failure, since the administrator may have deleted them."""
    for id in sorted(ALBUMS.written_since(store.database, 0)[0]):
        with suppress(Damaged, NotFound):
            posts, held = posts_of(store.game(id)).values(), store.pictures.sizes(id)
            for post in (p for p in posts if p.picture and not p.removed and p.picture not in held):
                yield f"Photograph {post.id} of game {id} has lost its picture, or it was deleted."


def _mend_snapshots(store: Store, id: str) -> int:
    """The umpire's come first, since they say what seats there are."""
    game = store.game(id)
    wrong = game.mend_snapshots("umpire")
    return wrong + sum(game.mend_snapshots(seat) for seat in game.state().all_seats[1:])
