"""`verify` names what the first release's amendments damaged, and its advice mends it."""

import gzip
import re
import shlex

import pytest

from campaign.logfiles.importing import import_log
from campaign.logfiles.jsonl import read_sections
from campaign.logfiles.verify import sections_of, verify
from campaign.service import Service
from tests.campaign.mishaps import mend, table
from tests.campaign.starter import at_the_raid, close, play
from tests.driving import ROOT, Driver

pytestmark = pytest.mark.rule("umpire.set-game")


@pytest.fixture
def damaged(db):
    with Service(db) as service:

        def opened(name):
            data = gzip.decompress(
                (ROOT / f"fixtures/released/format-1-damaged/{name}.jsonl.gz").read_bytes()
            )
            return Driver(service, import_log(service, data).id)

        yield opened


def problems(game):
    verdict = verify(sections_of(game.game))
    assert verdict.battles == ("failed" if verdict.problems else "ok")
    return verdict.problems


def follow(hongo, advice):
    [command] = re.findall("`hongo (.*?)`", advice)
    hongo(*shlex.split(command.replace("...", "Mended")))


def test_a_game_that_was_set_aside_is_given_back(damaged, hongo):
    war = damaged("set-aside")
    [problem] = problems(war)
    assert "was played in game 1, which an amendment set aside" in problem
    follow(hongo, problem)
    close(table(war, 1), "red")
    assert (problems(war), war.values["battle-1.winner"]) == ([], "red")


def test_a_game_that_counted_twice_gives_way_to_the_battles_own(damaged, hongo):
    desert = damaged("counted-twice")
    [problem] = problems(desert)
    assert "Battle 2 was given game 1, which is another battle's" in problem
    follow(hongo, problem)
    [problem] = problems(desert)
    assert "close game 2" in problem
    mend(table(desert, 2), {"type": "close"})
    assert [desert.values[f"battle-{n}.winner"] for n in (1, 2)] == ["red", "blue"]
    assert problems(desert) == []


def test_a_table_with_the_old_seats_is_taken_away(damaged, hongo):
    desert = damaged("other-sides")
    [problem] = problems(desert)
    assert "was laid out as mordheim/sandstorm for Blue and Red" in problem
    follow(hongo, problem)
    desert.send("umpire", "report", winner="green")
    assert problems(desert) == []


def test_an_input_that_came_to_name_another_unit_is_amended(damaged):
    club = damaged("renumbered")
    [problem] = problems(club)
    assert "It names porters-4" in problem
    assert "is now porters-5" in problem
    lost = {"type": "correct", "set": {"porters-5.in_play": False}, "reason": "Lost"}
    club.power("amend", seq=int(re.match(r"Record (\d+)", problem)[1]), input=lost)
    assert problems(club) == []


@pytest.mark.parametrize("name", ["set-aside", "counted-twice", "other-sides", "renumbered"])
def test_damage_is_still_named_after_a_later_amendment(damaged, name):
    game = damaged(name)
    first = next(record for record in game.game.standing() if record.seq and not record.void)
    before = [problem.partition(":")[2] for problem in problems(game)]
    game.power("amend", seq=first.seq, input=first.input)
    assert [problem.partition(":")[2] for problem in problems(game)] == before != []


def test_a_file_with_a_battle_from_another_copy_fails():
    copies = []
    for winner in ("red", "blue"):
        war = at_the_raid(Service(None))
        close(play(war), winner)
        copies.append(read_sections(war.export()))
    verdict = verify([copies[0][0], copies[1][1]])
    assert (verdict.chain, verdict.rules, verdict.battles) == ("ok", "ok", "failed")
    assert "is not what game 1 gave" in verdict.problems[0]


def test_a_result_that_the_umpire_typed_is_only_noted(service):
    war = at_the_raid(service)
    battle = play(war)
    war.send("umpire", "report", winner="blue")
    close(battle, "red")
    verdict = verify(sections_of(war.game))
    assert verdict.problems == []
    assert "has another winner here than in game 1" in verdict.notes[0]
