import pytest

from campaign import access
from campaign.between.bots import BotsJob
from campaign.between.jobs import Ticked
from campaign.bots.demo import make_tour
from campaign.logfiles.jsonl import with_battles
from tests.driving import Driver, as_file, lines


@pytest.mark.thorough
def test_the_demo_fights_its_way_to_the_tembe_verifies_and_is_made_once(service, hongo, tmp_path):
    hongo("new", "tusk/the-hunt")
    made = hongo("demo", "--no-serve", "--json").json
    assert made["battles"]
    assert hongo("show", made["campaign"], "--json").json["closed"]
    before = hongo("games", "--json").json
    assert hongo("demo", "--no-serve", "--json").json["campaign"] == made["campaign"]
    assert hongo("games", "--json").json == before

    demo = Driver(service, made["campaign"])
    _, *battles = (game.state() for game in with_battles(demo.game))
    rulesets = [battle.scenario["ruleset"] for battle in battles]
    assert (rulesets.count("tusk"), rulesets.count("kings") >= 3) == (1, True)
    assert battles[-1].scenario["name"] == "The Arab Tembe"
    assert len(battles) == sum(piece.group == "battle" for piece in demo.state.pieces.values())
    assert all(battle.closed for battle in battles)
    assert (demo.state.closed, demo.state.winners) == (True, battles[-1].winners)
    assert demo.verifies()

    log = lines(hongo("export", demo.id).out)
    events = ((line, e) for line in log[2:] for e in line.get("record", {}).get("events", ()))
    entry, roll = next((line, event) for line, event in events if event["type"] == "rolled")
    roll["faces"][0] = roll["faces"][0] % 3 + 1 if roll["faces"][0] < 4 else 1
    (file := tmp_path / "changed.jsonl").write_bytes(as_file(log))
    verdict = hongo("verify", file, "--json", code=1).json
    assert (verdict["chain"], verdict["dice"]) == ("failed", "failed")
    assert verdict["seq"] == entry["record"]["seq"]


def test_the_games_under_way_are_made_once_and_never_take_over_another(service):
    own = Driver(service, service.new("open/league", id="demo-league").id)
    before, archived = own.export(), []

    def seats():
        tour = make_tour(service, own.id, archived.append)
        BotsJob(service).run(service.now(), Ticked())
        return [access.holder(service.store, token)[0].id for token in (tour.league, tour.map)]

    assert seats() == seats() == ["demo-league-2", "demo-map"]
    league, war = Driver(service, "demo-league-2"), Driver(service, "demo-map")
    assert [prompt.seat for prompt in war.state.prompts] == ["brannoc"]
    league.send("otters", "confirm")
    played_on = league.export()
    assert seats() == seats() == ["demo-league-3", "demo-map"]
    assert (own.export(), league.export()) == (before, played_on)
    on_the_desk = {id for id in service.store.ids() if not service.game(id).metadata.archived}
    assert on_the_desk == {"demo-league", "demo-league-3", "demo-map"}
    # A copy that the umpire brings back stays.
    service.archive(league.id, False)
    seats()
    assert archived == ["demo-league-2"]
    assert league.verifies()
    assert war.verifies()
