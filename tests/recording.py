"""Records games under today's rules: `uv run python -m tests.recording`.

It fills `fixtures/current/format-2/` with each recording that no release has yet, and touches
nothing else.
"""

import gzip
import json
import shutil
import tomllib
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.testing import CliRunner

from battles.engine.log.records import FORMAT
from battles.engine.story.values import values
from campaign import registry
from campaign.bots.autoplay import autoplay, play_to_the_end
from campaign.logfiles.jsonl import export
from campaign.service import Service
from cli.main import application
from tests.driving import ROOT, Driver
from tests.recorded_clubs import between_meetings, busy_league, busy_map

RELEASED = ROOT / "fixtures/released"
NOW = ROOT / f"fixtures/current/format-{FORMAT}"
# A whole campaign is megabytes, so its file stops part-way, and tests play on from there.
CAMPAIGN_INPUTS = 45
SHORTER = {"open/table": {"turns": 2}}


def summary(game):
    """What a game held on the day that it was recorded."""
    found = {str(path): value for path, value in values(game.state()).items()}
    return json.loads(json.dumps({"head": game.head, "values": found}))


def contents(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def notes_of(path):
    """The file that says what a log or a database held when it was recorded."""
    return path.with_name(path.name.replace(".jsonl", ".json").replace(".sqlite", ".json"))


def save(path, data, notes):
    path.write_bytes(data)
    notes_of(path).write_bytes(json.dumps(notes).encode() + b"\n")


def by_bots(service, scenario):
    game = Driver.start(service, scenario, options=SHORTER.get(scenario))
    if registry.scenario(scenario)[0].kind == "campaign":
        list(islice(autoplay(service, game.id), CAMPAIGN_INPUTS))
    else:
        play_to_the_end(service, game.id)
    return game


def amended(service):
    """A club's evening on real dice, with most of the powers. It ends in the middle of a roll."""
    club = tomllib.loads((ROOT / "fixtures/scenarios/club.toml").read_text(encoding="utf-8"))
    game = Driver.start(service, club)
    game.send("wilkinson", "hire-porters")
    game.send("wilkinson", "take-back")
    game.send("wilkinson", "hire-levies")
    game.power("house-rule", set={"prices.porters": 1})
    game.send("wilkinson", "draw")
    game.send("umpire", "card", card="The Wasimba Village")
    for face in (4, 2):
        game.send("umpire", "roll", faces=[face])
    result = {"type": "report", "winner": "wilkinson", "losses": {"sikhs": 2}}
    game.send("slavers", "submit", input={**result, "fates": {"ali": "dead"}})
    report = game.send("umpire", "approve", submission="result-1")
    game.power("correct", set={"food": 3})
    game.send("umpire", "note", text="Café à Bakambo")
    game.power("amend", seq=report, input={**result, "fates": {"ali": "escaped"}})
    return game


def paused(service, scenario):
    """Bots play on real dice, until two lanes wait at once, or one in a game that has no more."""
    scripts = {"open/league": busy_league, "open/map": busy_map, "warband/desert": two_aftermaths}
    if scenario in scripts:
        return scripts[scenario](service)
    seats = Driver.start(service, scenario).state.seats
    game = Driver.start(service, scenario, options={"real_dice": list(seats)})
    wanted = 2 if registry.scenario(scenario)[0].lanes else 1
    moves = enumerate(autoplay(service, game.id))
    next(n for n, _ in moves if n >= 10 and len(game.state.pauses) >= wanted)
    return game


def two_aftermaths(service):
    options = {"players": 4, "battles": "table", "real_dice": ["red", "green"]}
    game = Driver.start(service, "warband/desert", options=options)
    for n, sides in enumerate((["red", "blue"], ["green", "yellow"]), 1):
        game.send("umpire", "open-battle", sides=sides)
        game.send("umpire", "report", battle=f"battle-{n}", winner=sides[0])
    return game


def a_clubs_games(service):
    """Gives the games, and a request that was sent with a key."""
    club, hunt = amended(service), by_bots(service, "tusk/the-hunt")
    fork = service.fork(hunt.id, at=2)
    service.archive(hunt.id)
    storm = Driver.start(service, "mordheim/sandstorm")
    list(islice(autoplay(service, storm.id), 14))
    note = {"type": "note", "text": "Sent once"}
    request = {"game": club.id, "input": note, "after": club.game.seq, "key": "the-key"}
    request["seq"] = service.act(club.id, "umpire", note, after=club.game.seq, key="the-key")
    # Enough records for a snapshot.
    for n in range(120):
        service.act(fork.id, "umpire", {"type": "note", "text": str(n)})
    return [club, hunt, fork, storm], {"request": request}


def record_log(play, path):
    with Service(None) as service:
        game = play(service)
        save(path, game.export(), summary(game.game))


def record_whole_log(path):
    with TemporaryDirectory() as folder, Service(Path(folder, "club.db")) as service:
        [league, _], _ = between_meetings(service)
        save(path, b"".join(export(league.game, whole=True)), summary(league.game))


def record_database(play, path):
    with TemporaryDirectory() as folder, Service(scratch := Path(folder, "club.db")) as service:
        played, facts = play(service)
        games = {it.id: {"tokens": it.tokens, **summary(service.game(it.id))} for it in played}
        copy = Path(folder, "copy.db")
        backup = CliRunner().invoke(application(), ["backup", str(copy), "--db", str(scratch)])
        assert backup.exit_code == 0, backup.output
        save(path, copy.read_bytes(), {"games": games, **facts})


def recordings():
    """Each file that today's format and rules call for, with what records it at a path."""
    yield "amended.jsonl", partial(record_log, amended)
    yield "album.jsonl", record_whole_log
    yield "club.sqlite", partial(record_database, a_clubs_games)
    yield "between-meetings.sqlite", partial(record_database, between_meetings)
    for id in registry.all_scenario_ids():
        ruleset = registry.scenario(id)[0]
        name = f"{id.replace('/', '.')}.r{ruleset.revision}"
        yield f"{name}.jsonl", partial(record_log, partial(by_bots, scenario=id))
        if ruleset.kind == "campaign":
            yield f"{name}.paused.jsonl", partial(record_log, partial(paused, scenario=id))


if __name__ == "__main__":
    # The old recordings stay until every new one has been made.
    with TemporaryDirectory() as scratch:
        for name, record in recordings():
            if not (RELEASED / NOW.name / name).exists():
                record(Path(scratch, name))
        shutil.rmtree(NOW, ignore_errors=True)
        shutil.copytree(scratch, NOW)
