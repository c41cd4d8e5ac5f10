"""Units, battles and their games stay what they are through any amendment."""

import pytest

from battles.engine.log.events import Rolled
from battles.engine.schema.errors import Refused
from campaign.battle_games import battles_in_play
from campaign.bots.autoplay import autoplay
from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.campaign import mishaps
from tests.campaign.mishaps import SIDES, mend, table
from tests.campaign.rules.warband.desert import BRUN, stored
from tests.campaign.starter import STARTER, at_the_raid, close, play
from tests.driving import Driver

pytestmark = pytest.mark.rule("umpire.amend")

YOUNGBLOOD = {"type": "hire", "kind": "youngblood"}


def named(game, kind):
    return {piece.id: piece.name for piece in game.state.pieces.values() if piece.kind == kind}


def youngbloods(desert):
    return named(desert, "youngblood")


def told(preview):
    return [each.text for each in preview.battles]


def last_amendment(game):
    return max(record.seq for record in game.game.records() if record.type == "amend")


def test_a_battle_stands_though_its_forces_would_be_others(service):
    war = mishaps.drop_a_purchase_before_a_battle(service)
    [battle] = battles_in_play(war.game)
    assert (battle.id, battle.seq, war.state.battles_opened) == (table(war, 1).id, 1, 1)
    assert war.verifies()


def test_a_battle_keeps_its_game_when_an_earlier_one_gives_its_own_up(service):
    desert = mishaps.take_the_first_battle_off_the_engine(service)
    assert [desert.values[f"battle-{n}.winner"] for n in (1, 2)] == ["red", "blue"]
    assert desert.verifies()


def test_a_battle_gets_its_game_back(service):
    desert = stored(service, battles="engine")
    opened = desert.send("umpire", "open-battle", sides=SIDES)
    order = {"type": "open-battle", "sides": SIDES}
    seen = desert.preview("amend", seq=opened, input={**order, "played": "table"}, reason="x")
    assert told(seen) == ["Battle 1 loses the game that was begun for it, which is set aside."]
    desert.power("amend", seq=opened, input={**order, "played": "table"})
    seen = desert.preview("amend", seq=desert.game.seq, input=order, reason="x")
    assert told(seen) == ["Battle 1 gets back the game that was begun for it."]
    desert.power("amend", seq=desert.game.seq, input=order)
    assert [game.id for game in battles_in_play(desert.game)] == [table(desert, 1).id]


def test_a_table_for_other_sides_is_a_misfit_until_it_is_overruled(service):
    with pytest.raises(Refused, match="Battle 1 was laid out for Blue and Red"):
        mishaps.change_a_battles_sides(service)
    desert = mishaps.change_a_battles_sides(service, overrule=True)
    [battle] = battles_in_play(desert.game)
    assert list(battle.state().seats) == ["red", "green"]
    assert desert.verifies()


def test_a_result_does_not_pass_to_another_game_unasked(service):
    desert = mishaps.three_warbands(service)
    opened = desert.send("umpire", "open-battle", sides=SIDES)
    close(table(desert, 1), "red")
    order = {"seq": opened, "input": {"type": "open-battle", "sides": ["red", "green"]}}
    order |= {"overrule": True, "reason": "x"}
    [misfit] = desert.preview("amend", **order).misfits
    assert (misfit.seq, misfit.can_overrule) == (opened + 1, True)
    assert "came from a game that is no longer that of Battle 1" in misfit.why


def test_a_unit_captured_earlier_does_not_take_a_later_ones_id(service):
    club = mishaps.capture_porters_before_some_were_drafted(service)
    assert (club.values["porters-4.in_play"], club.values["porters-5.in_play"]) == (False, True)
    assert club.state.removed["porters-4"].marks["drafted_from"] == "sikhs"
    assert club.verifies()


def test_a_hire_put_in_earlier_takes_neither_the_id_nor_the_name_of_a_later_one(service):
    desert = mishaps.three_warbands(service)
    desert.power("correct", set={"red.gold": 100})
    hired = desert.service.act(desert.id, "red", YOUNGBLOOD)
    desert.power("amend", seq=hired, before=[YOUNGBLOOD])
    both = {"red-youngblood-1": "Red youngblood", "red-youngblood-2": "Red youngblood B"}
    assert youngbloods(desert) == both
    assert list(youngbloods(desert)) == ["red-youngblood-2", "red-youngblood-1"]
    desert.power("amend", seq=last_amendment(desert), input={**YOUNGBLOOD, "name": "Odo"})
    assert youngbloods(desert) == {**both, "red-youngblood-1": "Odo"}
    assert desert.verifies()


def test_a_hire_keeps_his_name_when_the_man_before_him_is_brought_back(service):
    desert = mishaps.three_warbands(service)
    desert.power("correct", set={"red.gold": 100})
    desert.service.act(desert.id, "red", YOUNGBLOOD)
    dismissed = desert.send("red", "dismiss", warrior="red-youngblood-1")
    desert.service.act(desert.id, "red", YOUNGBLOOD)
    later = {"red-youngblood-2": "Red youngblood B"}
    assert youngbloods(desert) == later
    desert.power("amend", seq=dismissed, drop=True)
    assert youngbloods(desert) == {"red-youngblood-1": "Red youngblood", **later}


def test_the_id_of_a_dropped_hire_is_his_for_good(service):
    desert = stored(service)
    first = desert.service.act(desert.id, "red", YOUNGBLOOD)
    desert.power("amend", seq=first, drop=True)
    dropped = last_amendment(desert)
    desert.send("red", "hire", kind="youngblood", name="Odo")
    assert youngbloods(desert) == {"red-youngblood-2": "Odo"}
    assert "red-youngblood" not in desert.export("blue").decode()
    desert.power("amend", seq=dropped, drop=True)
    assert youngbloods(desert) == {"red-youngblood-1": "Red youngblood", "red-youngblood-2": "Odo"}
    assert desert.verifies()


def test_an_input_that_names_a_dropped_hire_is_a_misfit(service):
    desert = stored(service)
    first, _ = (desert.service.act(desert.id, "red", YOUNGBLOOD) for _ in range(2))
    dismissed = desert.send("red", "dismiss", warrior="red-youngblood-1")
    seen = desert.preview("amend", seq=first, drop=True, reason="x")
    assert [misfit.seq for misfit in seen.misfits] == [dismissed]


@pytest.mark.parametrize(
    ("names", "numbers"),
    [
        (["Bert", "Carl"], [3, 4]),
        (["Dirk", "Arno", "Bert", "Carl"], [5, 2, 3, 4]),
        (["Carl", "Arnold", "Bert"], [4, 2, 3]),
    ],
    ids=["one-left-out", "one-put-first", "reordered-and-respelt"],
)
def test_things_made_by_one_input_are_told_apart(service, names, numbers):
    """The stock warband had a warrior, so Arno, Bert and Carl are the second, third and fourth."""

    def muster(*names):
        warriors = [{"kind": "warrior", "name": name} for name in names]
        return {"type": "muster", "warriors": [{"kind": "captain"}, *warriors]}

    desert = Driver.start(service, "warband/desert")
    seq = service.act(desert.id, "red", muster("Arno", "Bert", "Carl"))
    desert.power("amend", seq=seq, input=muster(*names))
    ids = [f"red-warrior-{number}" for number in numbers]
    assert named(desert, "warrior") == dict(zip(ids, names, strict=True))
    assert desert.verifies()


def test_an_id_made_from_a_name_outlasts_the_name(service):
    game = Driver.start(service, "open/table")
    seat = next(iter(game.state.seats))
    placed = game.send(seat, "place", name="Tnak", at=[10, 10])
    game.send(seat, "move", piece="tnak", path=[[20, 10]])
    tank = {"type": "place", "name": "Tank", "at": [10, 10]}
    game.power("amend", seq=placed, input=tank, before=[{**tank, "name": "Tnak"}])
    assert (game.state.name("tnak"), game.state.name("tnak-1")) == ("Tank", "Tnak")
    assert game.values["tnak.at"] != game.values["tnak-1.at"]


def test_a_battle_leaves_out_of_its_report_a_man_who_was_never_hired(service):
    desert = stored(service, battles="engine")
    hired = desert.service.act(desert.id, "red", YOUNGBLOOD)
    desert.send("umpire", "open-battle", sides=SIDES)
    seen = desert.preview("amend", seq=hired, drop=True, reason="x")
    assert told(seen) == [
        "Battle 1 keeps its game as it was laid out, though other forces would now be sent to it."
    ]
    desert.power("amend", seq=hired, drop=True)
    battle = table(desert, 1)
    knock_out(battle, "red-youngblood-1", BRUN)
    close(battle, "blue")
    report = next(record for record in desert.game.standing() if record.type == "report")
    assert report.input["losses"] == {BRUN: 1}
    assert desert.verifies()


def knock_out(battle, *lines):
    def figures():
        pieces = battle.state.pieces.values()
        return [piece.id for piece in pieces if piece.marks.get("_of") in lines]

    for _ in autoplay(battle.service, battle.id):
        if len(figures()) == len(lines):
            break
    for id in figures():
        battle.power("remove-piece", piece=id)


def test_the_umpire_can_overrule_a_campaigns_objection_to_a_report(service):
    desert = stored(service, battles="engine")
    opened = desert.send("umpire", "open-battle", sides=SIDES)
    unfit = {"type": "correct", "set": {f"{BRUN}.misses": 1}, "reason": "He was in bed"}
    desert.power("amend", seq=opened, before=[unfit])
    battle = table(desert, 1)
    knock_out(battle, BRUN)
    battle.power("end-game", winners=["blue"])
    with pytest.raises(Refused, match="did not go to Battle 1"):
        battle.send("umpire", "close")
    battle.power("overrule", input={"type": "close"})
    assert desert.values["battle-1.winner"] == "blue"
    assert desert.verifies()


def test_a_new_roll_in_the_last_aftermath_is_asked_for(service):
    """Brun dies in the first battle. Had he lived, he would have explored after both."""
    desert = stored(service)
    desert.send("umpire", "open-battle", sides=SIDES)
    first = desert.send("umpire", "report", winner="blue", fates={BRUN: "dead"})
    desert.send("umpire", "open-battle", sides=SIDES)
    second = desert.send("umpire", "report", winner="blue")
    order = {"seq": first, "input": {"type": "report", "winner": "blue"}, "reason": "x"}
    dice, rounds = [], []
    while needs := (seen := desert.preview("amend", **order, dice=dice)).needs:
        if "explor" in needs.rule:
            turn, report = (2, second) if rounds else (1, first)
            rounds.append((needs.round, needs.dice.count))
            where = f"It comes in turn {turn}, after record {report} (The umpire entered a result)"
            assert seen.needs_for == f"{where}, which is about Battle {turn}."
        dice.append([1] * needs.dice.count)
    before = explorations(desert)
    desert.send("umpire", "amend", **order, dice=dice)
    assert (rounds, desert.state.round, desert.state.pauses) == ([(1, 1), (2, 1)], 3, [])
    assert explorations(desert) == [[*faces, 1] for faces in before]
    assert desert.verifies()


def explorations(desert):
    events = (event for record in desert.game.standing() for event in record.events)
    return [
        e.faces for e in events if isinstance(e, Rolled) and "explor" in e.rule and e.by == "red"
    ]


def test_a_rewind_says_what_becomes_of_each_battle(service):
    war = at_the_raid(service)
    battle = play(war)
    sent = war.game.seq
    close(battle, "red")
    name = war.state.name("battle-1")

    def rewinding(to):
        return told(war.preview("rewind", to=to, reason="x"))

    assert rewinding(sent) == [
        f"{name} loses its result, and waits for one. If its game is closed, close that again."
    ]
    assert rewinding(0) == [
        f"{name} is no longer fought, and its result no longer counts. Its game is set aside."
    ]


def test_a_mending_that_a_rewind_undid_is_made_again_by_closing(service):
    war = at_the_raid(service)
    battle = play(war)
    close(battle, "red")
    before = war.game.seq
    mend(battle, {"type": "end-game", "winners": ["blue"], "reason": "Miscounted"})
    war.power("rewind", to=before)
    assert war.values["battle-1.winner"] == "red"
    assert "closed again" in view(Sight(battle.game, "umpire")).alerts[-1]
    mend(battle, {"type": "close"})
    assert war.values["battle-1.winner"] == "blue"
    assert view(Sight(battle.game, "umpire")).prompts == []


def test_an_amendment_whose_steps_have_since_changed_is_not_sent_again(service):
    desert = stored(service)
    hired = service.act(desert.id, "red", YOUNGBLOOD)
    desert.power("amend", seq=hired, before=[YOUNGBLOOD])
    first = last_amendment(desert)
    desert.power("amend", seq=first + 1, input={**YOUNGBLOOD, "name": "Odo"})
    with pytest.raises(Refused, match="has since changed the steps"):
        desert.power("amend", seq=first, input={**YOUNGBLOOD, "name": "Udo"})


def test_a_note_on_a_closed_battle_does_not_send_its_report_again(service):
    war = at_the_raid(service)
    battle = play(war)
    sent = war.game.seq
    close(battle, "red")
    rewound = war.power("rewind", to=sent)
    battle.send("umpire", "note", text="Well fought")
    assert war.game.seq == rewound


def test_a_hire_keeps_the_number_in_its_name(service):
    file = {**STARTER, "kinds": {**STARTER["kinds"], "guards": {"name": "Guards", "cost": {}}}}
    war, hire = Driver.start(service, file), {"type": "hire", "kind": "guards"}
    hired = service.act(war.id, "red", hire)
    war.power("amend", seq=hired, before=[hire])
    assert named(war, "guards") == {"red-guards1": "Guards 1", "red-guards2": "Guards 2"}
    assert list(named(war, "guards")) == ["red-guards2", "red-guards1"]


@pytest.mark.parametrize(("seat", "battle"), [("blue", "battle-1"), ("red", "battle-2")])
def test_a_step_takes_over_a_dropped_battle_only_if_it_is_the_same_action(service, seat, battle):
    """The first amendment brings blue's raid into turn 1, and the second moves it within that."""
    war = Driver.start(service, {key: STARTER[key] for key in STARTER if key != "each_turn"})
    done = war.send("blue", "done")
    war.send("red", "done")
    war.send("blue", "do", action="raid")
    amendment = war.game.seq + 1
    war.power("amend", seq=done, input={"type": "buy", "thing": "food"})
    step = {"type": "act-for", "seat": seat, "input": {"type": "do", "action": "raid"}}
    war.power("amend", seq=amendment, before=[step], settle=[{"seq": war.game.seq, "drop": True}])
    assert [(each.id, each.side) for each in war.state.pieces.values() if each.kind == "raid"] == [
        (battle, seat)
    ]
    assert war.verifies()


def test_the_umpire_is_told_that_overruling_gives_a_result_to_another_battle(service):
    """Neither report names its battle, and the rules object to the second for another reason."""
    desert = stored(service)
    desert.send("umpire", "open-battle", sides=SIDES)
    first = desert.send("umpire", "report", winner="red")
    hired = desert.service.act(desert.id, "red", YOUNGBLOOD)
    opened = desert.send("umpire", "open-battle", sides=SIDES)
    newcomer = list(youngbloods(desert))[-1]
    second = desert.send("umpire", "report", winner="blue", kills={newcomer: 1})
    order = {"seq": first, "drop": True, "reason": "x"}
    settle = [{"seq": hired, "drop": True}, {"seq": opened, "drop": True}]
    [misfit] = desert.preview("amend", **order, settle=settle).misfits
    assert misfit.why.endswith("was the result of Battle 2. To give it to Battle 1, overrule this.")
    assert not misfit.why.startswith("This was")
    order |= {"settle": [*settle, {"seq": second, "overrule": True}], "dice": []}
    while needs := (seen := desert.preview("amend", **order)).needs:
        order["dice"].append([1] * needs.dice.count)
    assert "Battle 1 gets the result that was entered for Battle 2." in told(seen)
