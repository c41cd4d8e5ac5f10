"""What was stored with any release opens whole, and plays on."""

import json
from functools import cache
from itertools import islice

import pytest
from msgspec.structs import replace

from campaign import access
from campaign.bots.autoplay import autoplay, play_to_the_end
from campaign.conformance.played import expect_same
from campaign.logfiles.importing import check_file, import_log, store_file
from campaign.logfiles.jsonl import export, read_sections, with_battles
from campaign.logfiles.verify import sections_of, verify
from campaign.reading.replay import replay
from campaign.reading.sheets import sheet, sheet_names
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.service import Service
from tests.driving import ROOT, Driver, lines
from tests.recording import NOW, RELEASED, contents, notes_of, recordings, summary

LOGS = sorted([*RELEASED.glob("*/*.jsonl"), *NOW.glob("*.jsonl")])
PAUSED = [path for path in LOGS if ".paused" in path.name]
DATABASES = sorted([*RELEASED.glob("*/*.sqlite"), *NOW.glob("*.sqlite")])
HALF_PLAYED = sorted(ROOT.glob("fixtures/released/format-1-half-played/*.jsonl.gz"))

# The records of an earlier revision that today's rules do not give, by fixture and by game's id.
# A change to a rule fails here until its revision is raised, and what it changes is listed.
# An entry reads: "format-1/warband.desert.r1": {GAME_ID: [SEQ, ...]}.
DIFFER = {
    # Revision 2 keeps an agenda and a queue of effects for each lane. These records wrote to them.
    "format-1/open.campaign.r1": {"f35211b20371": [0, 1, 4, 8, 10, 14, 17, 19, 20, 22, 23, 29]},
    "format-1-half-played/open.campaign.action": {"d3d05a704779": [0, 5, 9, 13, 16]},
    "format-1-half-played/open.campaign.aftermath": {"045fa64a5d69": [0, 5, 9, 13, 16, 21, 25]},
    "format-1-half-played/open.campaign.battle": {"fb18ae1ca366": [0, 3, 5, 9, 10, 12, 15, 16, 21]},
    "format-1-half-played/open.campaign.events": {
        "3b23215af88e": [0, 4, 5, 8, 10, 13, 14, 15, 16, 22, 28]
    },
    "format-1-half-played/open.campaign.upkeep": {"3e655571337a": [0, 5, 9, 13]},
    # In revision 2 a warband goes on past another's die, and a battle opens before an old wound's.
    "format-1-half-played/warband.desert.aftermath": {
        "5cf846d19c3f": [19, 20, 21, 22, 23, 24, 25, 26, 27, 28]
    },
    "format-1-half-played/warband.desert.injuries": {"bda5ee565732": [19, 20]},
    "format-1-half-played/warband.desert.old-wound": {"e90314467c7f": [31]},
    # In revision 3 the roll gives the Gulper's edges, and two units of five enter in turn one.
    "format-1/antares.gulper.r1": {"cf8b56487fae": [0, 1, 2, 3, 4, 5, 6, 7, 8]},
    "format-1-half-played/antares.gulper": {"31d6736c31e4": [0, 1, 2, 3, 4, 5, 6, 7, 8]},
    # In revision 3 a henchman's mirage scores, and one that is grazed is tested from beside it.
    "format-1/mordheim.sandstorm.r1": {"b900ea97843f": [14, 15, 16]},
    "format-1-half-played/mordheim.sandstorm": {"fb5fe8e5e7c2": [21, 24]},
    "format-1/warband.desert.r1": {"93d3b8d96118": [15, 16, 19]},
    "format-1-half-played/warband.desert.battle": {"8ddb572c16d7": [18]},
    "format-1/club.sqlite": {"afc89494c2da": [14]},
    # In revision 3 a beast that withdraws, flees or grazes is not cut short by another.
    "format-1/tusk.escape-from-island-x.r1": {"f85b0dc3fdca": [21, 29]},
    "format-1/tusk.specimens.r1": {"c3ebeb705e91": [8, 10]},
    "format-1/tusk.the-king-is-dead.r1": {"b77212d9be46": [10]},
}
# These would come out otherwise if they were played again from their start.
CORRECTED = ("format-1-half-played/antares.gulper", "format-1-half-played/mordheim.sandstorm")


def name_of(path):
    return f"{path.parent.name}/{path.name.removesuffix('.gz').removesuffix('.jsonl')}"


def noted(path):
    return json.loads(contents(notes_of(path)))


def replays(path, sections):
    """Every record is replayed, and none differs but those listed."""
    listed, ids = DIFFER.get(name_of(path), {}), [section.header.id for section in sections]
    differ = {id: listed[id] for id in ids if id in listed}
    verdict = verify(sections)
    assert (verdict.problems, verdict.differ) == ([], differ)
    assert (verdict.chain, verdict.dice) == ("ok", "ok")
    assert len(verdict.notes) == len(differ)
    assert verdict.rules == "ok" or differ


@cache
def checked(path):
    return check_file(contents(path))


def imported(path):
    service = Service(None)
    return Driver(service, store_file(service, checked(path)).id)


def opens_whole(game, then):
    now = summary(game.game)["values"]
    assert {name: now[name] for name in then["values"]} == then["values"]
    for seat in game.state.all_seats:
        sight = Sight(game.game, seat)
        assert view(sight).head == then["head"]
        assert len(game.story(seat)) == game.game.seq + 1
        assert replay(sight).frames[-1].seq == game.game.seq
        assert all(isinstance(sheet(sight, name), list) for name in sheet_names(sight))


def plays_on(game):
    """A closed game's seed is public, so it goes on as a fork from its middle."""
    service = game.service
    id = service.fork(game.id, game.game.seq // 2).id if game.state.closed else game.id
    assert list(islice(autoplay(service, id), 5))


@pytest.mark.parametrize("path", LOGS, ids=name_of)
def test_a_log_opens_replays_and_plays_on(service, path):
    data = contents(path)
    game = Driver(service, import_log(service, data).id)
    opens_whole(game, noted(path))
    assert lines(b"".join(export(game.game, whole=True))) == lines(data)
    replays(path, read_sections(data))
    plays_on(game)


def dice_owed(game):
    """Each roll that the game or one of its battles waits for: where, by whom, and its faces."""
    return [
        (each.id, prompt.seat, prompt.rule, [int(faces.choices[0].value)] * faces.least)
        for each in with_battles(game.game)
        for prompt in view(Sight(each, "umpire")).prompts
        for offer in prompt.offers
        if offer.type == "roll"
        for faces in offer.fields
        if faces.name == "faces"
    ]


def go_over_to_the_seed(game):
    for each in with_battles(game.game):
        for seat in () if each.state().over else each.state().scenario["real_dice"]:
            game.service.act(each.id, "umpire", {"type": "set-dice", "seat": seat, "real": False})


@pytest.mark.parametrize("path", HALF_PLAYED, ids=name_of)
def test_a_half_played_game_opens_and_plays_to_its_end(path):
    game, data = imported(path), contents(path)
    service = game.service
    opens_whole(game, noted(path))
    assert lines(game.export()) == lines(data)
    [(id, seat, _, faces)] = dice_owed(game)
    service.act(id, seat, {"type": "roll", "faces": faces})
    go_over_to_the_seed(game)
    assert play_to_the_end(service, game.id).state().over
    old, new = read_sections(data), sections_of(game.game)
    assert all(
        b.entries[len(a.entries) - 1].hash == a.header.head for a, b in zip(old, new, strict=False)
    )
    replays(path, new)


@pytest.mark.parametrize("path", HALF_PLAYED, ids=name_of)
def test_an_input_from_before_the_upgrade_can_be_amended_to_itself(path):
    game, untouched = imported(path), imported(path)
    after = DIFFER[name_of(path)][game.id][-1] if name_of(path) in CORRECTED else 0
    first = next(record for record in game.game.records(after) if record.seat != "umpire")
    game.power("amend", seq=first.seq, input=first.input)
    assert game.state.voided_by(first.seq)
    if name_of(path) in DIFFER:
        # Other lanes now go on past the die that is owed, so the games meet again once it is in.
        assert dice_owed(untouched)[0] in dice_owed(game)
        go_over_to_the_seed(game)
        go_over_to_the_seed(untouched)
    assert game.sheet("battles") == untouched.sheet("battles")
    # Today's rules also keep a battle's points on it, where the old sheet reads its result.
    # They word its briefings anew as well.
    state = untouched.state.copy()
    for row in untouched.sheet("battles"):
        battle, today = state.pieces[row["id"]], game.state.pieces[row["id"]].marks
        new = {name: today[name] for name in battle.marks if name.startswith("briefing.")}
        new |= {"points": row["points"]} if row.get("points") else {}
        state.pieces[battle.id] = replace(battle, marks=battle.marks | new)
    expect_same(game.state, state, "after the amendment")
    assert (game.results(), dice_owed(game)) == (untouched.results(), dice_owed(untouched))


@pytest.mark.parametrize("path", PAUSED, ids=name_of)
def test_each_paused_lane_takes_its_die_while_the_others_wait(path):
    game = imported(path)
    waiting = {paused.lane: paused.question for paused in game.state.pauses}
    assert len(waiting) >= (1 if "expedition" in path.name else 2)
    while waiting:
        lane, question = waiting.popitem()
        seq = game.send(question.seat, "roll-for-me", lane=lane)
        now = {paused.lane: paused.question for paused in game.state.pauses}
        assert now.get(lane) != question and game.game.seq == seq
        assert {each: now[each] for each in waiting} == waiting
    replays(path, sections_of(game.game))


def test_every_released_scenario_has_a_half_played_game():
    def scenarios(paths):
        return {tuple(path.name.split(".")[:2]) for path in paths}

    assert scenarios(HALF_PLAYED) == scenarios(RELEASED.glob("format-1/*.r1.jsonl"))


def test_what_is_said_to_differ_is_in_a_fixture():
    assert set(DIFFER) <= {name_of(path) for path in (*LOGS, *DATABASES, *HALF_PLAYED)}


def test_every_scenario_has_a_game_recorded_under_its_present_rules():
    recorded = {path.name for path in (*LOGS, *DATABASES) if path.parent.name == NOW.name}
    missing = [name for name, _ in recordings() if name not in recorded and "shells" not in name]
    assert missing == [], "Run `uv run python -m tests.recording`."


@pytest.mark.parametrize("path", DATABASES, ids=name_of)
def test_a_database_opens_with_its_links_and_request_keys(path, db, hongo):
    db.write_bytes(contents(path))
    then = noted(path)
    hongo("verify", "--all")
    # A club's has one game that is archived.
    is_a_clubs = path.name == "club.sqlite"
    assert len(hongo("games", "--json").json) == len(then["games"]) - is_a_clubs
    with Service(db) as service:
        if is_a_clubs:
            sent = then["request"]
            again = service.act(
                sent["game"], "umpire", sent["input"], after=sent["after"], key=sent["key"]
            )
            assert again == sent["seq"]
        for id, facts in then["games"].items():
            opens_whole(Driver(service, id), facts)
            replays(path, sections_of(service.game(id)))
            for seat, token in facts["tokens"].items():
                assert access.admit(service.store, token, id)[1] == seat
            plays_on(Driver(service, id))


def test_an_umpire_who_has_upgraded_is_told_that_older_records_stand(hongo, tmp_path):
    (copy := tmp_path / "upgraded.sqlite").write_bytes(contents(RELEASED / "format-1/club.sqlite"))
    told = " ".join(hongo("verify", "--all", "--db", copy).out.split())
    assert "rules skipped in part, and no fault was found" in told
    assert "1 record was played under an earlier revision of the mordheim rules" in told
    assert "It stands as played, and nothing needs doing." in told
    assert "another record" not in told
