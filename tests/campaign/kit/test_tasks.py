"""What a rule leaves to be settled in words."""

import pytest

from battles.engine.schema.errors import Refused
from campaign.kit import leave_task
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.rules.open_campaign.effects.happenings import Happenings
from tests.campaign.rules.expedition.letter import with_a_letter
from tests.campaign.rules.open_campaign.small import Campaign
from tests.campaign.rules.warband.desert import BRUN, desert, standing, stored
from tests.outlets import outlets

RUINS = {
    "actions": {"dig": {"name": "Dig", "times": 9, "effects": [{"roll": "ruins"}]}},
    "tables": {
        "ruins": {
            "name": "the ruins",
            "rows": [{"upto": 6, "text": "A door.", "effects": [{"task": "say what is behind"}]}],
        }
    },
}


def tasks(game, seat="umpire"):
    return {task.id: task.text for task in view(Sight(game.game, seat)).tasks}


@pytest.fixture
def dug(service):
    game = Campaign.of(service, **RUINS)
    game.send("red", "do", action="dig")
    return game


@pytest.mark.rule("club.tasks")
def test_a_task_holds_nobody_up_and_stays_until_it_is_ticked_off(dug, hongo):
    dug.end_orders()
    assert dug.state.round == 2
    assert tasks(dug) == {"task-red-1": "Red, the ruins: say what is behind."}
    assert "Task task-red-1, for umpire: Red, the ruins" in hongo("show", dug.id).out
    with pytest.raises(Refused):
        dug.send("red", "tick-off", task="task-red-1")
    with pytest.raises(Refused, match="has no task 'task-red-2'"):
        dug.send("umpire", "tick-off", task="task-red-2")
    dug.send("umpire", "tick-off", task="task-red-1", note="A cellar")
    [row] = dug.sheet("tasks", "red")
    assert (tasks(dug), row["turn"], row["status"], row["note"]) == ({}, 1, "settled", "A cellar")
    assert dug.verifies()


def test_the_umpire_ticks_off_tasks_after_the_end_and_until_the_close(dug):
    dug.send("red", "do", action="dig")
    dug.power("end-game", winners=["red"])
    prompts = view(Sight(dug.game, "umpire")).prompts
    assert [form.type for each in prompts for form in each.offers] == ["close", "tick-off"]
    dug.send("umpire", "tick-off", task="task-red-1")
    assert (list(tasks(dug)), dug.state.winners) == (["task-red-2"], ["red"])
    with pytest.raises(Refused, match="The game is over"):
        dug.send("umpire", "add-seat", name="Green")
    dug.send("umpire", "close")
    with pytest.raises(Refused):
        dug.send("umpire", "tick-off", task="task-red-2")
    assert dug.verifies()


def test_a_seat_ticks_off_its_own_task_and_no_other(service, monkeypatch):
    def to_the_seat(self, t, seat, text):
        leave_task(t, seat, text, to=seat)

    monkeypatch.setattr(Happenings, "leave_task", to_the_seat)
    game = Campaign.of(service, **RUINS)
    for seat in ("red", "blue"):
        game.send(seat, "do", action="dig")
    with pytest.raises(Refused, match="Blue has no task 'task-red-1'"):
        game.send("blue", "tick-off", task="task-red-1")
    game.send("blue", "tick-off", task="task-blue-1")
    with pytest.raises(Refused, match="ticked off already"):
        game.send("umpire", "tick-off", task="task-blue-1")
    assert list(tasks(game)) == ["task-red-1"]


def test_a_task_keeps_its_id_when_an_earlier_one_is_amended_away(dug):
    dug.send("red", "do", action="dig")
    dug.send("red", "do", action="dig")
    dug.send("umpire", "tick-off", task="task-red-2")
    dug.power("amend", seq=1, drop=True)
    assert {row["id"]: row["status"] for row in dug.sheet("tasks")} == {
        "task-red-2": "settled",
        "task-red-3": "open",
    }


@pytest.mark.rule("warband.adjudicated")
@pytest.mark.parametrize(
    ("dice", "losses", "water", "words"),
    [
        ([6, 5], {BRUN: 1}, 15, "The umpire settles this for Brun: a pit fight."),
        ([6, 1], {BRUN: 1}, 15, "The umpire settles the ransom or the fate of Brun."),
        ([4, 4], {}, 15, "The Red Company explored, and 2 dice showed 4."),
        ([1, 2, 1, 2, 1], {}, 2, "The Red Company is 3 short of water."),
    ],
)
def test_a_warband_leaves_the_umpire_what_its_rules_do_not_run(dice, losses, water, words):
    def left(**options):
        camp = desert(standing(water=water), **options)
        camp.fight(dice, losses=losses)
        return [row["task"][: len(words)] for row in camp.sheet("tasks")]

    assert (left(), left(tasks=[])) == ([words], [])


def test_a_rival_learns_nothing_of_a_task_on_a_secret_sheet(service):
    games = [stored(service) for _ in range(2)]
    for game, faces in zip(games, ([6, 5], [4, 1]), strict=True):
        game.send("umpire", "set-dice", seat="red", real=True)
        game.send("umpire", "open-battle", sides=["red", "blue"])
        game.send("umpire", "report", losses={BRUN: 1})
        game.send("red", "roll", faces=faces)
    assert ["task-red-1" in tasks(game, "red") for game in games] == [True, False]
    assert outlets(games[0], "blue") == outlets(games[1], "blue")
    games[0].send("umpire", "tick-off", task="task-red-1", note="He won")
    assert "He won" in outlets(games[0], "red")
    assert "He won" not in outlets(games[0], "blue")


def test_an_expeditions_card_leaves_a_task(service):
    game = with_a_letter(service)
    [(id, text)] = tasks(game).items()
    assert text.endswith("A letter: read it out.")
    game.send("umpire", "tick-off", task=id)
    assert tasks(game) == {}
