"""Photographs and written reports: who sees them, and what they must not disturb."""

import subprocess
import sys
import tracemalloc
from random import Random

import msgspec
import pytest
from PIL import Image

from battles.engine.schema.errors import Damaged, Malformed, NotFound, NotYours, Refused
from campaign import limits
from campaign.battle_games import battles_in_play
from campaign.between.notices.subscriptions import atom
from campaign.logfiles.importing import check_file, import_log, store_file
from campaign.logfiles.jsonl import export, write_export
from campaign.posting import add_post, remove_post, reword_post
from campaign.reading.album import album
from campaign.reading.album_news import mark_posts_read
from campaign.reading.gazette.issues import gazette
from campaign.reading.news import unread_news
from campaign.reading.pictures import picture
from campaign.reading.prose import prose
from campaign.reading.sight import Sight
from campaign.service import Service
from campaign.store.albums import ALBUMS
from campaign.store.copying import transfer
from tests.campaign.club.league import League
from tests.campaign.rules.expedition.club import CLUB
from tests.driving import Driver, as_file, lines
from tests.pictures import flag, from_a_phone, opened, saved
from tests.saved import unpacked


def whole_file(game):
    return b"".join(export(game, whole=True))


def post(game, seat, on="game", text="A good day.", **more):
    return add_post(game.service, Sight(game.game, seat), on, text, **more)


def photo(game, seat, on="game", shade=0, **more):
    return post(game, seat, on, "", file=saved(flag(left=(shade, 200, 0))), **more)


def remove(game, seat, post):
    return remove_post(game.service, Sight(game.game, seat), post.id)


def on_disk(db):
    """Another process reads it, since closing the file here would drop SQLite's locks."""
    script = "import sys; [sys.stdout.buffer.write(open(p, 'rb').read()) for p in sys.argv[1:]]"
    return subprocess.check_output([sys.executable, "-c", script, db, f"{db}-wal"])


def texts(game, seat, on=None):
    return [each.text for each in album(Sight(game.game, seat), on)]


def warrior_of(game, seat):
    pieces = game.state.pieces.values()
    return next(p.id for p in pieces if p.side == seat and p.group == "unit")


@pytest.mark.parametrize("scenario", ["expedition/wilkinson", "warband/desert", "tusk/the-hunt"])
def test_a_player_posts_on_a_force_and_a_warrior_in_any_ruleset(service, scenario):
    game = Driver.start(service, scenario)
    unit = next(p for p in game.state.pieces.values() if p.side and p.group == "unit")
    post(game, unit.side, unit.side, "On us")
    post(game, unit.side, unit.id, " On \n him ", file=from_a_phone())
    assert texts(game, unit.side) == ["On him", "On us"]
    [seen] = album(sight := Sight(game.game, unit.side), unit.id)
    assert (seen.on_name, seen.size) == (unit.name, [40, 80])
    assert opened(picture(sight, seen.picture)).size == (40, 80)


def test_no_post_is_stored_that_could_not_be_read_back(service):
    league = League.of(service, 2)
    # Its capital is two letters, which makes it longer than a name may be.
    league.umpire("add-seat", id="long", name="ß" * 120)
    post(league, "long")
    assert texts(league, "ants") == ["A good day."]
    [(_, stored)] = ALBUMS.read(service.store.database, league.id)
    with pytest.raises(Refused, match="The album cannot hold this"):
        ALBUMS.row(league.id, 1, msgspec.structs.replace(stored, by=""))


def test_a_battle_shares_its_posts_with_its_campaign_even_once_it_is_closed(service):
    options = {"real_dice": ["wilkinson"], "stores.forage": 3}
    club = Driver.start(service, CLUB, options=options)
    club.send("wilkinson", "draw")
    club.send("wilkinson", "card", card="challengers-specimens")
    club.send("umpire", "play")
    battle, id = Driver(service, battles_in_play(club.game)[0].id), club.sheet("battles")[0]["id"]
    battle.power("end-game")
    battle.send("umpire", "close")
    post(club, "slavers", id, "From the campaign")
    post(club, "slavers", id, "Our secret", shown_to="sender")
    post(battle, "wilkinson", text="My secret", shown_to="sender")
    shot = photo(battle, "wilkinson")
    assert texts(club, "slavers", id) == ["", "Our secret", "From the campaign"]
    assert texts(battle, "spectator") == ["", "From the campaign"]
    assert "Our secret" not in texts(battle, "umpire")
    assert picture(Sight(club.game, "slavers"), shot.picture)
    copy = Driver(service, import_log(service, whole_file(club.game), as_new=True).id)
    remove(battle, "umpire", shot)
    assert texts(copy, "wilkinson", id) == ["", "My secret", "From the campaign"]
    assert picture(Sight(copy.game, "slavers"), shot.picture) and club.verifies()


def test_a_post_keeps_its_seats_secrecy_by_every_outlet(service, http):
    league = League.of(service, 3, rosters="owner")
    for seat in ("ants", "bees"):
        league.umpire("set-team", seat=seat, team="North")
    hidden = warrior_of(league, "ants")
    posts = [
        (photo(league, "ants", hidden, 10), {"ants", "umpire"}),
        (photo(league, "ants", "ants", 90, shown_to="team"), {"ants", "bees", "umpire"}),
        (photo(league, "bees", "ants", 170, shown_to="sender"), {"bees", "umpire"}),
        (photo(league, "cats", "ants", 250), {*league.state.all_seats}),
    ]
    # Joining the team later opens nothing.
    league.umpire("set-team", seat="cats", team="North")
    api = f"/api/games/{league.id}"
    for seat in league.state.all_seats:
        client = http(service.link(league.id, seat))
        page = f"/page/{league.id}/album?most=9"
        paths = (f"{api}/posts", f"{api}/export?whole=true", f"/games/{league.id}/saved", page)
        answers = [unpacked(client.get(path).raise_for_status().text) for path in paths]
        for each, seen_by in posts:
            status = client.get(f"{api}/pictures/{each.picture}").status_code
            assert status == (200 if seat in seen_by else 404)
            for word in (each.id, each.picture):
                assert [word in answer for answer in answers] == [seat in seen_by] * 4
    with pytest.raises(NotFound, match="There is no battle, force or warrior"):
        post(league, "cats", hidden)
    with pytest.raises(NotFound):
        remove(league, "cats", posts[0][0])


def test_a_post_makes_nothing_stale_and_blocks_no_taking_back(service):
    league = League.of(service, 2)
    seq = league.send("ants", "challenge", rival="bees")
    post(league, "bees", "ants")
    seq = service.act(league.id, "ants", {"type": "take-back"}, after=seq)
    photo(league, "bees")
    service.act(league.id, "umpire", {"type": "note", "text": "Hello"}, after=seq)
    assert texts(league, "ants") == ["", "A good day."] and league.verifies()


def test_a_post_follows_its_battle_through_amendments_and_never_goes_to_another(service):
    league = League.of(service)
    before = league.game.seq
    league.arrange("ants", "bees")
    battle = league.arrange("cats", "dogs")
    post(league, "cats", battle, "Ours")
    league.umpire("rename", id=battle, name="The Ford")
    league.power("amend", seq=before + 1, drop=True)
    [seen] = album(Sight(league.game, "ants"), battle)
    assert (seen.text, seen.on_name) == ("Ours", "The Ford")

    def again(first, second):
        league.power("rewind", to=before)
        league.arrange(*first)
        assert league.arrange(*second) == battle

    again(("cats", "dogs"), ("ants", "bees"))
    assert texts(league, "cats", battle) == texts(league, "ants") == []
    assert [(each.text, each.on) for each in album(Sight(league.game, "cats"))] == [("Ours", None)]
    again(("ants", "bees"), ("cats", "dogs"))
    assert texts(league, "ants", battle) == ["Ours"]


def test_a_new_seat_with_an_undone_seats_id_inherits_nothing(service):
    league = League.of(service, 2)
    secret = post(league, "bees", shown_to="sender")
    league.power("rewind", to=league.game.seq - 1)
    league.umpire("add-seat", name="Bees")
    assert texts(league, "bees") == [] and texts(league, "umpire") == [secret.text]


@pytest.mark.on("sqlite", "postgres")
def test_removing_a_photograph_deletes_it_and_no_older_file_brings_it_back(service):
    league = League.of(service, 2)
    first, twin = photo(league, "ants"), photo(league, "bees")
    older = whole_file(league.game)
    with pytest.raises(NotYours):
        remove(league, "bees", first)
    remove(league, "ants", first)
    assert picture(Sight(league.game, "ants"), twin.picture)
    service.archive(league.id)
    remove(league, "umpire", twin)
    assert import_log(service, older).outcome == "already-here"
    assert service.store.pictures.keys() == set() and league.verifies()
    seen = album(Sight(league.game, "ants"))
    assert [(each.removed, each.picture) for each in seen] == [(True, None)] * 2


def test_a_whole_export_carries_posts_edits_and_removals_to_another_club(service, tmp_path):
    league = League.of(service, 2)
    shot, report = photo(league, "ants"), post(league, "bees", text="Teh end")
    assert b'"post"' not in league.export()
    with Service(tmp_path / "other.db") as other:
        copy = Driver(other, import_log(other, whole_file(league.game)).id)
        assert album(Sight(copy.game, "ants")) == album(Sight(league.game, "ants"))
        assert other.store.pictures.get(shot.picture) == service.store.pictures.get(shot.picture)
        with pytest.raises(NotYours):
            reword_post(service, Sight(league.game, "umpire"), report.id, "Mine")
        reword_post(service, Sight(league.game, "bees"), report.id, "The end")
        remove(league, "ants", shot)
        done = import_log(other, whole_file(league.game))
        assert done.outcome == "extended" and "2 changes to its album" in done.message
        assert texts(copy, "ants") == ["The end", ""] and other.store.pictures.keys() == set()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file[2].update(data=file[2]["data"][:-8]),
        lambda file: file[2].update(data="PHN2Zy8+"),
        lambda file: file[1]["post"].update(seq=99),
        lambda file: file[1]["post"].update(text="\ud800"),
        lambda file: file[1]["post"].update(id="../../x"),
        lambda file: file.__delitem__(slice(2, None)),
    ],
)
def test_a_file_with_a_damaged_album_stores_nothing(shells, spoil):
    photo(shells, "hider")
    spoil(file := lines(whole_file(shells.game)))
    store = shells.service.store
    with pytest.raises(Damaged):
        import_log(shells.service, as_file(file), as_new=True)
    assert store.ids() == [shells.id] and len(store.pictures.keys()) == 1


def test_what_is_refused_leaves_nothing_and_a_retry_adds_nothing(shells, monkeypatch):
    for error, words, seat, more in [
        (NotYours, "spectator", "spectator", {}),
        (NotFound, "Did you mean .hider", "hider", {"on": "hidr"}),
        (Malformed, "needs some words", "hider", {"text": " \n"}),
        (Malformed, "20,000 characters", "hider", {"text": "x" * 20_001}),
        (Malformed, "500 characters", "hider", {"text": "x" * 501, "file": saved(flag())}),
        (Malformed, "not a JPEG", "hider", {"file": b""}),
    ]:
        with pytest.raises(error, match=words):
            post(shells, seat, **more)
    assert photo(shells, "hider", key="k") == photo(shells, "hider", key="k")
    with pytest.raises(Refused, match="another body"):
        photo(shells, "hider", shade=200, key="k")
    monkeypatch.setattr(limits, "MOST_ALBUM_BYTES", 400)
    with pytest.raises(Refused, match="reports and captions"):
        photo(shells, "hider", shade=200)
    assert len(texts(shells, "umpire")) == len(shells.service.store.pictures.keys()) == 1


def flat(parts):
    """The tree in brackets, to be read at a glance."""

    def one(part):
        return f"{'@'.join(filter(None, (part.tag, part.href)))}({flat(part.parts)})"

    return "".join(part if isinstance(part, str) else one(part) for part in parts)


@pytest.mark.parametrize(
    ("markdown", "tree"),
    [
        ("# Won\n\n*a* **b** ~~c~~\n`d`", "h3(Won)p(em(a) strong(b) s(c)br()code(d))"),
        ("- a\n- b\n\n> c\n\n    d", "ul(li(a)li(b))blockquote(p(c))pre(d\n)"),
        ("<script>alert(1)</script>", "p(<script>alert(1)</script>)"),
        ("[a](https://example.org/x)", "p(a@https://example.org/x(a))"),
        ("![a](https://example.org/x.png)", "p(!a@https://example.org/x.png(a))"),
        ("[a](javascript:alert(1))", "p([a](javascript:alert(1)))"),
        ("[a](JaVa&#83;cript:x) <data:text/html,x>", "p([a](JaVaScript:x) <data:text/html,x>)"),
        ("[a](/join/x) [b](//example.org)", "p([a](/join/x) [b](//example.org))"),
    ],
)
def test_a_report_is_markdown_and_never_markup(markdown, tree):
    assert flat(prose(markdown)) == tree


def test_a_report_that_nests_without_end_can_still_be_sent():
    assert msgspec.json.encode(prose("*" * 9000 + "deep" + "*" * 9000)).count(b"deep") == 1


def test_the_commands(hongo, service, tmp_path, db):
    league = League.of(service, 2)
    (file := tmp_path / "IMG_1.jpg").write_bytes(from_a_phone())
    words = ("--as", "ants", "--on", "bees", "--caption", "Their \x1b[2Jflag", "--json")
    shot = hongo("add-photo", league.id, file, *words).json["id"]
    report = hongo("add-report", league.id, "-", "--as", "bees", "--json", input="# Teh end").json
    hongo(
        "edit-post", league.id, report["id"], "-", "--as", "bees", input="# Café".encode("cp1252")
    )
    shown = hongo("album", league.id, "--as", "bees", "--save", tmp_path / "out").out
    assert "A photograph by Ants, on Bees" in shown and "# Café" in shown and "\x1b" not in shown
    assert opened((tmp_path / "out" / f"{shot}.jpg").read_bytes()).size == (40, 80)
    out = tmp_path / "league.jsonl"
    ran = hongo("export", league.id, "--output", out)
    assert (ran.out, out.read_bytes()) == ("", league.export()) and "--whole" in ran.err
    hongo("export", league.id, "--html", "--output", out)
    assert b"data:image/jpeg;base64," in out.read_bytes()
    hongo("export", league.id, "--whole", "--output", out)
    hongo("verify", out)
    assert "belongs to the database" in hongo("export", league.id, "--output", db, code=1).err
    assert "Cannot write" in hongo("export", league.id, "--output", tmp_path, code=1).err
    hongo("remove-post", league.id, shot)
    assert "It was removed." in hongo("album", league.id, "--on", "bees").out
    copy = hongo("import", out, "--as-new", "--json").json["id"]
    assert [each["removed"] for each in hongo("album", copy, "--json").json] == [False, False]


@pytest.mark.on("sqlite", "postgres")
def test_an_archived_game_takes_only_removals_from_a_file(service, tmp_path):
    league = League.of(service, 2)
    league.umpire("play", battle=league.arrange("ants", "bees"))
    report = post(league, "bees")
    with Service(tmp_path / "other.db") as other:
        copy = Driver(other, import_log(other, whole_file(league.game)).id)
        other.archive(copy.id)
        remove(league, "bees", report)
        assert import_log(other, whole_file(league.game)).outcome == "extended"
        assert texts(copy, "ants") == [""]
        last = other.store.database.last_change()
        for game in (Driver(service, battles_in_play(league.game)[0].id), league):
            photo(game, "ants")
            with pytest.raises(Refused, match="is archived"):
                import_log(other, whole_file(league.game))
        assert (other.store.database.last_change(), other.store.pictures.keys()) == (last, set())


def test_a_removed_report_is_erased_here_and_in_an_earlier_copy_or_import(service, tmp_path):
    league = League.of(service, 2)
    report, _ = post(league, "bees", text="zebra " * 3000), post(league, "ants", text="Okapi")
    reword_post(service, Sight(league.game, "bees"), report.id, "zebra again")
    paths = tmp_path / "copy.db", tmp_path / "import.db"
    with Service(paths[0]) as copy, Service(paths[1]) as other:

        def carry_over():
            transfer(service.store, copy.store)
            import_log(other, whole_file(league.game))
            return [(b"zebra" in on_disk(path), b"Okapi" in on_disk(path)) for path in paths]

        assert carry_over() == [(True, True)] * 2
        remove(league, "bees", report)
        assert carry_over() == [(False, True)] * 2
    rows = ALBUMS.read(service.store.database, league.id)
    assert [row.text for _, row in rows] == ["", "Okapi", "", ""]


def test_a_post_is_news_until_it_is_read_and_is_in_its_rounds_gazette(service):
    league = League.of(service, 3)
    league.umpire("close-round")
    post(league, "bees", "ants")
    post(league, "cats", shown_to="sender")
    remove(league, "cats", post(league, "cats"))
    text = "Bees added a report on Ants."

    def told(seat):
        news = unread_news(Sight(league.game, seat))
        return [(it.kind, it.text) for it in (*news.items, *news.club) if "post" in it.kind]

    assert [told(seat) for seat in ("ants", "bees", "cats")] == [
        [("post", text)], [], [("club-post", text)]
    ]  # fmt: skip
    shown = unread_news(ants := Sight(league.game, "ants"))
    photo(league, "cats")
    mark_posts_read(ants, shown.posted)
    assert told("ants") == [("club-post", later := "Cats added a photograph to the album.")]
    assert text.encode() in atom(ants, "", service.now().date())
    league.umpire("close-round")
    issues = [gazette(Sight(league.game, "spectator"), turn).paragraphs for turn in (1, 2, 3)]
    albums = [[each.text for each in issue if each.section == "album"] for issue in issues]
    assert albums == [[], [f"{text} {later}"], []]


def test_an_export_and_an_import_hold_only_a_few_pictures_at_a_time(service, tmp_path):
    league, random = League.of(service, 2), Random(1)
    for _ in range(30):
        noise = Image.frombytes("RGB", (500, 500), random.randbytes(750_000))
        post(league, "ants", text="", file=saved(noise))
    sizes = service.store.pictures.sizes(league.id)
    with (tmp_path / "log").open("w+b") as file, Service(tmp_path / "other.db") as other:
        import_log(other, league.export())
        tracemalloc.start()
        try:
            write_export(file, league.game, None, whole=True)
            file.seek(0)
            store_file(other, check_file(file))
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
        assert all(other.store.pictures.get(h) == service.store.pictures.get(h) for h in sizes)
    assert peak < sum(sizes.values()) / 2
