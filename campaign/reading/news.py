"""What has happened to a seat since some record, from its own sight, for any ruleset.

Only the latest records are read. Of any before them, it tells what a comparison of two states
shows. So the work is the same however long the seat has been away.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.schema.types import UMPIRE
from campaign.kit.marks import REPORTED
from campaign.reading.album import SeenPost
from campaign.reading.album_news import (
    newest,
    post_items,
    posts_after,
    posts_read,
    posts_since_record,
)
from campaign.reading.changed import Changed, changed_since
from campaign.reading.forces import sides_by_battle
from campaign.reading.news_items import CLUB, OUTCOME, Item, Kind, item, result_in_words
from campaign.reading.reporter import Reporter
from campaign.reading.sight import Sight
from campaign.reading.story import MOST_RECORDS, origins

MOST_AMENDMENTS = 3
MOST_OWN = 24
MOST_OF_THE_CLUB = 8


class News(Struct, frozen=True, kw_only=True):
    """What came `after` one record, `upto` another, weightiest first and then latest first.

    `items` is the reader's own news, and `club` is everybody else's in brief. `left_out` counts
    the items that there was no room for. `posted` is the stamp of its newest post.
    """

    after: int
    upto: int
    posted: int
    items: list[Item]
    club: list[Item]
    left_out: int

    @property
    def count(self) -> int:
        return len(self.items) + len(self.club) + self.left_out


def unread_news(sight: Sight) -> News:
    after = sight.game.store.last_read(sight.game.id, sight.seat)
    return news(sight, after, posts_after(sight, posts_read(sight)))


def all_news(sight: Sight, after: int) -> list[Item]:
    is_any = after < sight.state.seq
    return [*_amendments(sight, after), *_happenings(sight, after)] if is_any else []


def news(sight: Sight, after: int, posts: list[SeenPost] | None = None) -> News:
    upto = sight.state.seq
    after = max(0, min(after, upto))
    posts = posts_since_record(sight, after) if posts is None else posts
    found = [*all_news(sight, after), *post_items(sight, reversed(posts))]
    found.sort(key=lambda each: (-each.weight, -(each.seq or 0)))
    own = [each for each in found if each.kind not in CLUB][:MOST_OWN]
    club = [each for each in found if each.kind in CLUB][:MOST_OF_THE_CLUB]
    left_out = len(found) - len(own) - len(club)
    return News(
        after=after, upto=upto, posted=newest(posts), items=own, club=club, left_out=left_out
    )


def _happenings(sight: Sight, after: int) -> Iterable[Item]:
    """A battle has none, since its table shows all that happens."""
    game, now = sight.game, sight.state
    if now.scenario.get("table"):
        return ()
    start = max(after, now.seq - MOST_RECORDS)
    records = sight.records(start, now.seq)
    first = origins(records)
    standing = [record for record in records if now.voided_by(record.seq) is None]
    void = standing[0].void
    state = game.state(void.after if void else standing[0].seq - 1, sight.lens).copy()
    reporter = Reporter(sight, state)
    if start > after:
        reporter.compare(game.state(after, sight.lens))
    for record in standing:
        # To be sent again by an amendment is no news.
        reporter.read(record, is_news=record.inserted or first[record.seq] > after)
    return reporter.items()


def _amendments(sight: Sight, after: int) -> Iterator[Item]:
    """One that changed nothing of the reader's is told last."""
    if sight.seat == UMPIRE:
        return
    for changed in changed_since(sight, after, MOST_AMENDMENTS):
        changed, is_own_battle = _as_a_mended_result(sight, changed)
        is_own = is_own_battle or changed.changes or changed.moves
        kind: Kind = "amendment" if is_own else "other"
        yield item(kind, changed.text, [], changed.seq, reason=changed.reason, changed=changed)


def _as_a_mended_result(sight: Sight, changed: Changed) -> tuple[Changed, bool]:
    """One battle's new outcome is told in words. Also gives whether the reader fought in it."""
    scores = [each for each in changed.changes if each.value.partition(".")[2] in OUTCOME]
    before, after = (sight.game.state(seq, sight.lens) for seq in (changed.seq - 1, changed.last))
    ids = {each.value.partition(".")[0] for each in scores} - {*after.seats}
    if len(ids) != 1:
        return changed, False
    [id] = ids
    was, now = before.pieces.get(id), after.pieces.get(id)
    sides = sides_by_battle(sight).get(id)
    if sides is None or not (was and now and was[REPORTED] and now[REPORTED]):
        return changed, False
    old, new = (result_in_words(after, battle, sides, sight.seat) for battle in (was, now))
    if old == new:
        return changed, False
    text = f"The umpire mended a result. Now: {new}. Before: {old}."
    rest = [c for c in changed.changes if c not in scores or not c.value.startswith(f"{id}.")]
    return replace(changed, text=text, changes=rest), sight.seat in sides
