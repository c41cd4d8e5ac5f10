"""A round's issue of the gazette, and the digest of all that came after some record."""

from collections.abc import Iterator

from msgspec import Struct

from battles.engine.log.events import Marked
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.schema.errors import NotFound
from battles.engine.schema.wording import capital, printable
from battles.engine.story.labels import called
from battles.engine.umpire.powers import EDITORIAL
from campaign.reading.album import SeenPost
from campaign.reading.album_news import post_items, posts_since_record, standing_posts
from campaign.reading.gazette.happenings import Happenings
from campaign.reading.gazette.table import Place
from campaign.reading.gazette.writing import Paragraph, Writer
from campaign.reading.sight import Sight
from campaign.reading.story import origins
from campaign.reading.views import kind_of

_MOST_OF_THE_ALBUM = 6


class Gazette(Struct, frozen=True, kw_only=True):
    """`text` is all of it as plain text. A player's own news is the first of the `paragraphs`.

    `turn` is the round whose issue it is, out of `turns`. A digest has none. `table` has the top of
    the standings and the reader's own row, out of `ranked`. One that `is_empty` tells nothing that
    happened. `upto` is the game's last record, for asking next time what came `after` it.
    """

    name: str
    title: str
    headline: str
    paragraphs: list[Paragraph]
    table: list[Place]
    ranked: int
    text: str
    is_empty: bool
    turn: int | None
    turns: list[int]
    upto: int


def gazette(sight: Sight, turn: int | None = None) -> Gazette:
    """By default it is this round's issue, or the last one's until this has news to lead with."""
    _must_be_a_campaign(sight)
    turns = sight.turns or [sight.state.round]
    if turn is not None and turn not in turns:
        raise NotFound(f"This campaign has had no {called(sight.labels, 'turn')} {turn}.")
    now = sight.state.round if turn is None else turn
    found, editorials = _of_round(sight, now), _editorials(sight)
    writer = Writer(sight, found)
    earlier = [each for each in turns if each < now]
    if turn is None and earlier and not (writer.has_a_lead or now in editorials):
        return gazette(sight, earlier[-1])
    is_under_way = now == sight.state.round and not sight.state.over
    title = f"{called(sight.labels, 'turn')} {now}" if now else "Setting up"
    own = [Paragraph("editorial", "Editorial", editorials[now][1])] if now in editorials else []
    posts = [post for post in standing_posts(sight) if post.turn == now]
    return _printed(sight, writer, title + ", so far" * is_under_way, own, posts, now)


def digest(sight: Sight, after: int = 0) -> Gazette:
    """All the news after a record. What an amendment only sent again is none."""
    _must_be_a_campaign(sight)
    game, now = sight.game, sight.state
    after = max(0, min(after, now.seq))
    records = sight.records(after, now.seq)
    first = origins(records)
    amended = {first.get(seq, seq) for record in records for seq in _amended(record)}
    standing = _standing(now, records)
    found = Happenings(sight, _state_before(sight, standing[0]) if standing else now)
    new = {r.seq for r in standing if r.inserted or first[r.seq] > after or first[r.seq] in amended}
    found.read(standing, lambda record, state: record.seq in new)
    found.set_against(game.state(after, sight.lens))
    word = called(sight.labels, "turn")
    editorials = [
        Paragraph("editorial", f"Editorial, {word} {turn}", text)
        for turn, (seq, text) in sorted(_editorials(sight).items())
        if first.get(seq, seq) > after
    ]
    start = min(max(found.before.round, min(now.turns, default=0)), now.round)
    title = f"{word}s {start} to {now.round}" if start < now.round else f"{word} {now.round}"
    posts = posts_since_record(sight, after)
    return _printed(sight, Writer(sight, found), title, editorials[-2:], posts, None)


def _must_be_a_campaign(sight: Sight) -> None:
    if kind_of(sight.state, sight.ruleset) != "campaign":
        raise NotFound("A battle has no gazette. Its campaign's tells how it went.")


def _of_round(sight: Sight, turn: int) -> Happenings:
    """Only its own records are read. The umpire may have gone back to a round, so it can recur."""
    starts = sight.turns_begun()
    own = [n for n, (_, round) in enumerate(starts) if round == turn]
    first = starts[own[0]][0] if own else 0
    later = starts[own[-1] + 1 :] if own else starts
    last = later[0][0] if later else sight.state.seq
    records = _standing(sight.state, sight.records(max(0, first - 1), last))
    # The opening position is no news.
    start = _state_before(sight, records[0]) if records else sight.state
    found = Happenings(sight, start)
    found.read(records, lambda record, state: state.round == turn and not record.void)
    return found


def _standing(now: State, records: list[Record]) -> list[Record]:
    return [record for record in records if now.voided_by(record.seq) is None]


def _state_before(sight: Sight, record: Record) -> State:
    return sight.game.state(record.void.after if record.void else record.seq - 1, sight.lens)


def _amended(record: Record) -> Iterator[int]:
    if record.type == "amend" and "seq" in record.input:
        yield record.input["seq"]
        yield from (each["seq"] for each in record.input.get("settle", ()))


def _editorials(sight: Sight) -> dict[int, tuple[int, str]]:
    """Each round's that stands, with its record."""
    latest = {turn: (seq, text) for seq, (turn, text) in sight.gathered(_editorial_in)}
    return {turn: each for turn, each in latest.items() if each[1]}


def _editorial_in(record: Record) -> Iterator[tuple[int, str]]:
    for event in record.events if record.meant.get("type") == "editorial" else ():
        if isinstance(event, Marked) and EDITORIAL.covers(event.mark):
            yield int(event.mark.partition(".")[2]), record.meant.get("text", "").strip()


def _printed(
    sight: Sight,
    writer: Writer,
    title: str,
    editorials: list[Paragraph],
    posts: list[SeenPost],
    turn: int | None,
) -> Gazette:
    name, title, headline = str(sight.state.scenario.get("name")), capital(title), writer.headline()
    report, news = writer.report(), [*editorials, *writer.news(), *_album(sight, posts)]
    own, table = [*writer.own(), *report], writer.table.printed(sight.side)
    rest, ranked = [*news, *writer.standing()], len(writer.table.places)
    rows = [place.line for place in table]
    rows += [f"And {ranked - len(table)} more."] * (ranked > len(table))
    blocks = [f"{name}: {title}", *map(_block, own), f"— {headline} —", *map(_block, rest)]
    return Gazette(
        name=name,
        title=title,
        headline=headline,
        paragraphs=[*own, *rest],
        table=table,
        ranked=ranked,
        text=printable("\n".join(["\n\n".join(blocks), *rows])),
        is_empty=writer.is_quiet and not (news or report),
        turn=turn,
        turns=sight.turns,
        upto=sight.state.seq,
    )


def _album(sight: Sight, posts: list[SeenPost]) -> list[Paragraph]:
    told = [each.text for each in post_items(sight, posts)]
    told[_MOST_OF_THE_ALBUM:] = ["The album has more."] * (len(told) > _MOST_OF_THE_ALBUM)
    return [Paragraph("album", "In the album", " ".join(told))] if told else []


def _block(paragraph: Paragraph) -> str:
    return f"{paragraph.title}: {paragraph.text}"
