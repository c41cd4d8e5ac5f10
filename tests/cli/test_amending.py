"""Settling an amendment in a terminal and from a script."""

import pytest

from tests.amendments import SIX_LOST, levies_who_fled, levies_who_fled_a_table

MARCH = "before wilkinson: march pay=wire"
# Sixteen levies less six, paid from seven hongo with wire that is worth three. Turn 2 stands.
PAID = {"levies-1.figures": 10, "expedition.hongo": 4, "sikhs.figures": 11}.items()


def offered(view):
    return [form["type"] for prompt in view["prompts"] for form in prompt["offers"]]


@pytest.mark.rule("umpire.amend")
def test_a_missing_step_is_listed_put_in_and_told(hongo, service):
    game, first, second = levies_who_fled(service)
    amend = ["amend", game.id, first, "losses=levies-1:6", "--reason", "Three were hiding"]
    refused = hongo(*amend, code=1).out
    assert "march [unpaid=ID,...]" in refused
    assert f"{second}=before SEAT: INPUT" in refused
    assert "march" in offered(hongo(*amend, "--show", second, "--json").json)
    amend += ["--settle", f"{second}={MARCH}"]
    assert "Waiting for the umpire: Fight" in hongo(*amend, "--show", second).out
    assert "[game.seats]" in hongo(*amend, "--show", second, "--as", "slavers", code=1).err
    assert "The Wasimba Village has its report changed." in hongo(*amend).out
    assert game.values.items() >= PAID
    for command in ("show", "log"):
        said = hongo(command, game.id, "--as", "wilkinson").out
        assert "Reason: Three were hiding" in said
        assert said.index("Levies 1: figures: 7 → 10") < said.index("Expedition: hongo: 7 → 4")


def test_an_answer_at_a_terminal_can_be_wrong_or_undone(hongo, service, monkeypatch):
    game, first, _ = levies_who_fled(service)
    monkeypatch.setattr("cli.amending.sys", type("Terminal", (), {"stdin": Typing()}))
    answers = ["before nobody: march", "drop", "undo", MARCH, "yes"]
    amend = ["amend", game.id, first, "losses=levies-1:6", "--reason", "Hiding"]
    said = hongo(*amend, input="\n".join(answers)).out
    assert "no seat 'nobody'" in said
    assert "Mission loses its result" in said
    assert game.values.items() >= PAID


class Typing:
    def isatty(self):
        return True


def test_a_step_can_be_overruled(hongo, service):
    game, _, second = levies_who_fled(service)
    hire = "overrule wilkinson: hire-levies units=3"
    seen = hongo("amend", game.id, 1, "--before", hire, "--reason", "More", "--show", 1, "--json")
    assert sum(piece["id"].startswith("levies") for piece in seen.json["pieces"]) == 3
    assert game.game.seq == second


def test_a_closed_battles_campaign_is_settled_too(hongo, service):
    game, battle, lost, second = levies_who_fled_a_table(service)
    amend = ["amend", battle.id, lost, '{"set": {"levies-1.figures": 10}}', "--reason", "Hiding"]
    assert "march [unpaid=ID,...]" in hongo(*amend, "--preview").out
    assert "march" in offered(hongo(*amend, "--show-campaign", second, "--json").json)
    done = hongo(*amend, "--settle-campaign", f"{second}={MARCH}", "--json").json
    assert done["preview"]["campaign"]["battles"][0]["battle"] == "battle-1"
    assert (game.values["levies-1.figures"], game.values["sikhs.figures"]) == (10, 11)


def test_a_rewind_names_its_battles_when_it_is_committed(hongo, service):
    game, first, _ = levies_who_fled(service)
    said = hongo("rewind", game.id, "--to", first - 1, "--reason", "Again").out
    assert "It touches 2 battles" in said
    assert "The game will wait for the umpire" in said


def test_a_script_learns_the_forms_and_what_changed(http, service):
    game, first, second = levies_who_fled(service)
    umpire, path = http(game.tokens["umpire"]), f"/api/games/{game.id}"
    amend = {"type": "amend", "seq": first, "input": SIX_LOST, "reason": "Hiding"}

    def view(record):
        return umpire.post(f"{path}/amendment-view?record={record}", json={"input": amend})

    assert "march" in offered(view(second).json())
    # The record before it only gave a die, which Majid cannot roll until the levies are paid.
    assert "march" in offered(view(second - 1).json())
    assert view(first - 1).status_code == 400
    step = {"type": "act-for", "seat": "wilkinson", "input": {"type": "march", "pay": ["wire"]}}
    amend["settle"] = [{"seq": second, "before": [step]}]
    assert offered(view(second).json()) == ["report", "play"]
    assert umpire.post(f"{path}/inputs", json={"input": amend, "after": second}).is_success
    wilkinson = http(game.tokens["wilkinson"])
    [changed] = wilkinson.get(f"{path}/changed").json()
    assert changed["seq"] == wilkinson.get(path).json()["went_back"] == second + 1
    assert ["expedition.hongo", 7, 4] in [
        [c["value"], c["was"], c["now"]] for c in changed["changes"]
    ]


def test_a_link_to_one_battle_does_not_show_its_campaign(http, service):
    game, battle, lost, second = levies_who_fled_a_table(service)
    mended = {"type": "correct", "set": {"levies-1.figures": 10}, "reason": "Hiding"}
    body = {"input": {"type": "amend", "seq": lost, "input": mended, "reason": "Hiding"}}
    path = f"/api/games/{battle.id}/amendment-view?record={second}&campaign=true"
    assert "march" in offered(http(game.tokens["umpire"]).post(path, json=body).json())
    assert http(service.link(battle.id, "umpire")).post(path, json=body).status_code in (401, 403)


def test_a_step_that_was_put_in_is_not_said_to_redo_anything(hongo, service):
    game, first, _ = levies_who_fled(service)
    game.power("amend", seq=first, before=[{"type": "note", "text": "Tea"}])
    said = hongo("log", game.id).out
    assert "The umpire added a note (put in by an amendment)" in said
    assert said.count(f"(redoes {first})") == 1
