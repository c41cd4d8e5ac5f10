"""Who is told what."""

import json
import logging
import re

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from campaign.battle_games import battles_in_play
from campaign.between.notices import destinations
from campaign.between.notices.readers import mark_seen
from campaign.between.tick import tick
from campaign.between.timetables import (
    clear_deadline,
    extend_deadline,
    pause_deadline,
    set_deadline,
)
from campaign.logfiles.importing import import_log
from campaign.service import Service
from tests.campaign.album.test_album import on_disk, photo, post
from tests.campaign.club.league import FILE, League
from tests.driving import Driver
from tests.sink import SECRET


def told(service, *sinks):
    assert tick(service).failed == []
    return [sink.take() for sink in sinks]


def test_a_challenge_a_result_and_a_new_round(service, league, listen):
    league.umpire("played", sides=["cats", "dogs"], winner="dogs")
    sinks = [listen(league, seat, "url") for seat in (None, "ants", "bees")]
    assert told(service, *sinks) == [[], [], []]

    league.send("ants", "challenge", rival="bees")
    assert told(service, *sinks) == [["Ants challenges Bees."], [], ["Ants challenges Bees."]]
    assert told(service, *sinks) == [[], [], []]

    league.send("bees", "accept")
    club, [ants], bees = told(service, *sinks)
    assert (club, bees) == (["Ants v Bees is to be played."], [])
    assert ants == "• Ants v Bees is to be played.\n• Your challenge is accepted by Bees."

    league.umpire("report", winner="ants")
    assert told(service, *sinks) == [["Ants beat Bees."], ["You beat Bees."], ["You lost to Ants."]]

    league.umpire("close-round")
    [club], [ants], _ = told(service, *sinks)
    assert club.startswith("Round 2 has begun.\n\nThe gazette. Round 1")
    assert "Dogs" in club
    assert "You beat Bees" in ants
    assert "You" not in club


def test_a_burst_an_amendment_and_an_import_are_one_notice_each(service, league, listen):
    club, first = listen(league), league.game.seq + 1
    for _ in range(50):
        league.umpire("played", sides=["ants", "bees"], winner="ants")
    [[burst]] = told(service, club)
    assert burst.splitlines() == ["• Ants beat Bees."] * 20 + ["• And 30 more things."]

    mended = {"type": "played", "sides": ["ants", "bees"], "winner": "bees"}
    league.power("amend", seq=first, input=mended)
    [[amendment]] = told(service, club)
    assert "Now: Bees beat Ants. Before: Ants beat Bees." in amendment
    assert "\n" not in amendment

    with Service(None) as laptop:
        away = League(laptop, import_log(laptop, league.export()).id)
        away.umpire("played", sides=["cats", "dogs"], winner="cats")
        away.umpire("played", sides=["cats", "bees"], winner="bees")
        import_log(service, away.export())
    assert told(service, club) == [["• Cats beat Dogs.\n• Bees beat Cats."]]


def test_the_gazette_comes_with_the_end_but_not_again_with_an_amendment(service, league, listen):
    result = league.umpire("played", sides=["ants", "bees"], winner="ants")
    league.umpire("close-round")
    club = listen(league)
    mended = {"type": "played", "sides": ["ants", "bees"], "winner": "bees"}
    league.power("amend", seq=result, input=mended)
    [[amendment]] = told(service, club)
    assert "Now: Bees beat Ants." in amendment
    assert "The gazette" not in amendment

    league.umpire("played", sides=["cats", "dogs"], winner="cats")
    league.umpire("close-round", last=True)
    [[ending]] = told(service, club)
    assert "The gazette. Round 2" in ending


def test_a_move_is_asked_for_once_while_others_make_theirs(service, listen):
    league = League.in_turns(service, 3)
    ants = listen(league, "ants")
    league.send("bees", "done")
    assert told(service, ants) == [[]]

    # It is a new debt if the seat was let off in between, though no tick saw that.
    league.umpire("away", seat="ants")
    league.umpire("back", seat="ants")
    [[again]] = told(service, ants)
    assert "Give your orders" in again


def test_a_move_in_a_campaigns_battle(service, listen):
    desert = Driver.start(service, "warband/desert")
    red, blue = listen(desert, "red"), listen(desert, "blue")
    desert.send("umpire", "open-battle", sides=["red", "blue"])
    [battle] = battles_in_play(desert.game)
    [prompt] = battle.state().prompts
    tick(service)
    asked, other = (red, blue) if prompt.seat == "red" else (blue, red)
    lines = asked.received[0].json["data"]["lines"]
    assert [line["text"] for line in lines if line["game"] == battle.id] == [
        f"Battle 1: {prompt.text}"
    ]
    assert battle.id not in other.received[0].body.decode()


def test_turns_in_a_single_battle(service, listen):
    shells = Driver.start(service, "shells/game", options={"turns": 5})
    sinks = seeker, hider, club = [listen(shells, seat) for seat in ("seeker", "hider", None)]
    shells.send("hider", "hide", shell=1)
    guess = shells.state.prompts[0].text
    assert told(service, *sinks) == [[guess], [], []]

    # The same words in the next turn are a new debt, though no tick came between.
    shells.send("seeker", "guess", shell=2)
    shells.send("hider", "hide", shell=1)
    assert told(service, seeker, hider) == [[guess], []]

    shells.power("end-game")
    assert told(service, club) == [["The battle is over. Nobody wins."]]


@pytest.mark.on("sqlite", "postgres")
def test_a_player_who_was_looking_is_not_told(db, service, league, listen):
    bees = listen(league, "bees")
    seq = league.send("ants", "challenge", rival="bees")
    with Service(db) as other_worker:
        mark_seen(other_worker.game(league.id), "bees", seq)
    assert told(service, bees) == [[]]
    league.send("cats", "challenge", rival="bees")
    assert told(service, bees) == [["Cats challenges Bees."]]


def test_a_reminder_comes_once_to_those_who_owe(service, league, listen, clock):
    sinks = [listen(league, seat) for seat in ("ants", "cats", "dogs", None)]
    set_deadline(service, league.id, "2031-01-10 20:00", "Europe/Paris", "1 week")
    league.arrange("ants", "bees")
    league.umpire("postpone", battle=league.arrange("bees", "dogs"))
    [first], *_ = told(service, *sinks)
    assert first.endswith("The next deadline is Fri 10 Jan 2031, 20:00 CET.")

    # That is Thursday at 19:59 in Paris.
    clock.passes(days=3, hours=6, minutes=59)
    assert told(service, *sinks) == [[], [], [], []]
    clock.passes(minutes=1)
    pause_deadline(service, league.id)
    paused = "The deadline is paused. It stood at Fri 10 Jan 2031, 20:00 CET."
    # Cats owe nothing, and nor do Dogs, whose battle is put off.
    assert told(service, *sinks) == [[paused], [], [], [paused]]
    pause_deadline(service, league.id, False)
    resumed = "The deadline is Fri 10 Jan 2031, 20:00 CET, and then every week."
    reminder = "• The deadline is near: {}, 20:00 CET.\n• Ants v Bees is to be played."
    assert told(service, *sinks) == [[reminder.format("Fri 10 Jan 2031")], [], [], [resumed]]
    assert told(service, *sinks) == [[], [], [], []]

    extend_deadline(service, league.id, "2 days")
    extended = resumed.replace("Fri 10", "Sun 12")
    assert told(service, *sinks) == [[extended], [], [], [extended]]
    clock.passes(days=2)
    assert told(service, sinks[0]) == [[reminder.format("Sun 12 Jan 2031")]]
    clear_deadline(service, league.id)
    assert told(service, sinks[0]) == [["There is no longer a deadline."]]


def test_a_post_is_told_once_to_the_club_and_to_whom_it_concerns(service, league, listen, clock):
    battle = league.arrange("ants", "bees")
    post(league, "cats", text="Before anybody listened")
    sinks = [listen(league, seat) for seat in (None, "ants", "bees", "cats")]
    clock.passes(minutes=1)
    for shade in (0, 99):
        photo(league, "bees", battle, shade)
    post(league, "bees", battle, shown_to="sender")
    text = "Bees added 2 photographs of Ants v Bees."
    assert told(service, *sinks) == [[text], [text], [], []]
    assert told(service, *sinks) == [[], [], [], []]


def test_a_player_hears_that_the_umpire_gave_their_seat_to_the_bot(service, league, listen):
    sinks = [listen(league, seat) for seat in ("ants", "bees")]
    league.umpire("set-bot", seat="ants", on=True)
    league.send("bees", "set-bot", seat="bees", on=True)
    assert told(service, *sinks) == [["The bot now plays your seat."], []]


def test_the_gazettes_table_has_a_line_for_each_row(service, league, listen):
    league.umpire("played", sides=["ants", "bees"], winner="ants")
    club = listen(league)
    league.umpire("close-round")
    [[text]] = told(service, club)
    rows = text.split("\n\n")[-1].splitlines()
    assert len(rows) == 4 and rows[0].startswith("1. Ants")


def test_a_webhook_is_no_error_to_apprise_and_its_removal_erases_it(service, league, listen, db):
    said, logger = [], logging.getLogger("apprise")
    logger.addHandler(handler := logging.Handler(logging.WARNING))
    handler.emit = said.append
    try:
        sink = listen(league)
    finally:
        logger.removeHandler(handler)
    assert said == []
    secrets = [SECRET.encode(), sink.added.secret.encode()]
    assert all(each in on_disk(db) for each in secrets)
    destinations.remove(service, league.id, sink.added.id)
    assert not any(each in on_disk(db) for each in secrets)
    assert destinations.statuses(service, league.id) == []


def test_whoever_next_has_a_seats_id_is_not_told_to_the_last_one(service, league, listen):
    seq = league.umpire("add-seat", id="eels", name="Eels")
    eels, dogs = listen(league, "eels"), listen(league, "dogs")
    league.power("rewind", to=seq - 1)
    league.umpire("add-seat", id="eels", name="Other Eels")
    league.power("retire-seat", seat="dogs")
    league.send("ants", "challenge", rival="eels")
    league.umpire("close-round")
    assert told(service, eels, dogs) == [[], []]
    assert [each.status for each in destinations.statuses(service, league.id)] == ["ended"] * 2


def test_users_text_stays_text(service, listen):
    league = League.of(service, file=FILE | {"name": "Cup\nBcc: x"})
    plain, html = listen(league, by="url"), listen(league, by="url", query="?format=html")
    chat, script = listen(league, by="mmost"), listen(league)
    words = "@everyone <!channel> <b>x</b> **y** [z](w) `v` ||u|| http://a.example/b_c"
    league.umpire("note", text=f"{words}\n# Ants beat Bees.")
    assert tick(service).failed == []
    said = f"The umpire says: {words} # Ants beat Bees."
    assert script.take() == [said]
    assert plain.received[0].json["title"] == "Cup Bcc: x"
    assert plain.take() == [said.replace("@", "@\u200b")]
    [text] = html.take()
    assert "&lt;b&gt;x" in text
    text = chat.received[0].json["text"]
    assert "everyone" in text
    assert "http://a.example/b_c" in text
    assert re.findall(r"@\w|[*<>\[\]`|#]", text) == []


def test_a_webhook_is_signed_and_holds_no_secret(service, league, listen, monkeypatch):
    monkeypatch.setenv("HONGO_URL", "https://club.example/")
    script, person = listen(league, "bees"), listen(league, "bees", "url")
    seq = league.send("ants", "challenge", rival="bees")
    tick(service)
    [(headers, body, _)] = script.received
    sent = Webhook(script.added.secret).verify(body, headers)
    with pytest.raises(WebhookVerificationError):
        Webhook(script.added.secret).verify(body.replace(b"Ants", b"Cats"), headers)
    line = {"kind": "owed", "text": "Ants challenges Bees.", "game": league.id}
    assert sent.keys() == {"type", "timestamp", "data"}
    assert (sent["type"], sent["timestamp"]) == ("notice", "2031-01-06T12:00:00Z")
    assert sent["data"] == {
        "id": headers["webhook-id"],
        "at": "2031-01-06T12:00:00Z",
        "game": league.id,
        "seat": "bees",
        "upto": seq,
        "title": "The club's league: over to Bees",
        "text": "Ants challenges Bees.",
        "lines": [line | {"things": ["challenge-1"]}],
    }
    assert person.take() == [f"Ants challenges Bees.\n\nhttps://club.example/games/{league.id}"]
    kept = json.dumps([league.export().decode(), repr(destinations.statuses(service, league.id))])
    assert SECRET not in kept
    assert script.added.secret not in kept


def test_secret_news_goes_to_its_own_seat_alone(service, listen):
    loot = {"name": "loot", "seen_by": "owner"}
    league = League.of(service, file=FILE | {"resources": {"loot": loot}})
    sinks = [listen(league, seat) for seat in ("ants", "bees", None)]
    league.power("correct", set={"ants.loot": 7})
    [ants], bees, club = told(service, *sinks)
    assert "The umpire gave you 7 loot." in ants
    assert bees == club == []
