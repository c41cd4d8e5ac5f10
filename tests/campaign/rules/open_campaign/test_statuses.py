"""Statuses, their timers, and losses that are only noted."""

import pytest

from battles.engine.schema.errors import AgainstTheRules, Refused
from campaign.reading.paper import _battle_sheet
from campaign.reading.sight import Sight
from campaign.reading.views import result_forms
from campaign.reading.why import why
from tests.campaign.rules.open_campaign.small import FILE

pytestmark = pytest.mark.rule("campaign.statuses")

FREE = {"pace": "free", "challenges": True, "turns": 9}
STATUSES = {
    "laid-up": {
        "name": "Laid up",
        "fights": False,
        "reported": True,
        "lasts": {"battles": 1},
        "then": [{"gain": "xp"}],
    },
    "shaken": {"name": "Shaken", "fields": {"aim": -2}, "lasts": {"turns": 1}},
    "proud": {"name": "Proud", "fields": {"aim": "it.figures // 5"}},
}


def game_of(campaign, *effects, **keys):
    keys = {
        "options": FREE,
        "statuses": STATUSES,
        "fields": {"aim": {"name": "Aim", "start": 3}},
        "actions": {"try": {"name": "Try", "times": 9, "effects": list(effects)}},
        **keys,
    }
    return campaign(**keys)


def fight(game, **result):
    game.send("umpire", "played", sides=["red", "blue"], winner="red", **result)


def asked_of(game, name):
    [form] = result_forms(Sight(game.game, "umpire").ruleset, game.state)
    return [c.value for field in form.fields if field.name == name for c in field.choices]


def test_a_status_that_a_battle_gave_keeps_its_piece_from_the_next_one_only(campaign):
    game = game_of(campaign, after={"lost": [{"gain": "laid-up", "on": "fought"}]})
    fight(game, fates={"mob": "laid-up", "ash": "laid-up"})
    assert (game["mob.laid-up"], game["ash.laid-up"], game["guard.laid-up"]) == (1, 1, 1)
    assert game.row("roster", "mob")["status"] == ["Laid up, for 1 battle"]
    assert (game.row("leaders", "ash")["fate"], game["red.figures"]) == ("survived", 15)
    game.send("umpire", "arrange", sides=["red", "blue"])
    assert (asked_of(game, "losses"), asked_of(game, "fates")) == (["foot"], ["foot"])
    with pytest.raises(AgainstTheRules, match="Mob was not at"):
        game.report(losses={"mob": 1})
    game.report()
    assert (game["mob.laid-up"], game["mob.xp"], game["foot.xp"]) == (None, 1, 0)
    assert game.verifies()


def test_whoever_is_laid_up_after_a_battle_was_arranged_stays_off_its_table_and_sheet(campaign):
    game = game_of(campaign, {"gain": "laid-up", "on": "me.units[0]"})
    game.send("umpire", "arrange", sides=["red", "blue"])
    game.send("red", "do", action="try")
    sheet = _battle_sheet(Sight(game.game, "red"), "red", game.state.pieces["battle-1"])
    assert sheet["roster"]["ids"] == {"mob"}
    assert {"foot", "mob"} & game.table().state.pieces.keys() == {"mob"}


def test_friendlies_and_forfeits_wear_nothing_down(campaign):
    game = game_of(campaign, {"gain": "laid-up", "on": "leaders", "amount": 2})
    game.send("red", "do", action="try")
    game.send("umpire", "arrange", sides=["red", "blue"], friendly=True)
    game.report()
    game.send("umpire", "arrange", sides=["red", "blue"])
    game.send("blue", "forfeit")
    assert game["ash.laid-up"] == 2
    fight(game)
    assert game["ash.laid-up"] == 1


def test_a_status_changes_a_number_for_one_whole_turn_more(campaign):
    game = game_of(campaign, {"gain": "shaken", "on": "units"}, {"gain": "proud", "on": "units"})
    game.send("red", "do", action="try")
    assert [game.row("roster", id)["aim"] for id in ("foot", "mob")] == [3 - 2 + 2, 3 - 2]
    told = why(Sight(game.game, "red"), "foot.aim")
    assert told.text == "3, which is 3, +2 for Proud, -2 for Shaken"
    game.send("umpire", "close-round")
    assert game.row("roster", "mob")["status"] == ["Proud", "Shaken, to the end of round 2"]
    game.power("house-rule", set={"statuses.shaken.fields.aim": -1})
    assert game.row("roster", "mob")["aim"] == 3 - 1
    game.send("umpire", "close-round")
    assert (game.row("roster", "mob")["aim"], game["mob.shaken"]) == (3, None)


def test_a_status_can_halve_a_number_and_a_start_can_have_one(campaign):
    statuses = {"shaken": STATUSES["shaken"] | {"fields": {"aim": "-(it.aim // 2)"}}}
    newcomer = {"id": "grey", "name": "Grey", "units": [{"name": "Old", "marks": {"shaken": 1}}]}
    game = game_of(campaign, statuses=statuses, seats=[*FILE["seats"], newcomer])
    assert game.row("roster", "grey-old")["aim"] == 3 - 1
    game.send("umpire", "close-round")
    assert game.row("roster", "grey-old")["aim"] == 3


def test_a_length_is_rolled_with_real_dice_and_losing_a_status_sets_nothing_off(campaign):
    statuses = {"laid-up": STATUSES["laid-up"] | {"lasts": {"battles": "d3 + 1"}}}
    cure = {"for": "me.units", "where": "it.laid_up", "do": [{"lose": "laid-up"}]}
    game = game_of(campaign, cure, statuses=statuses, real_dice=["red"])
    fight(game, fates={"mob": "laid-up"})
    game.send("red", "roll", faces=[2])
    assert game["mob.laid-up"] == 3
    game.send("red", "do", action="try")
    assert (game["mob.laid-up"], game["mob.xp"]) == (None, 0)


def test_the_umpire_corrects_a_status_and_cannot_rule_away_one_in_use(campaign):
    game = game_of(campaign)
    game.power("correct", set={"mob.laid-up": 2, "foot.proud": True})
    assert game.row("roster", "mob")["status"] == ["Laid up, for 2 battles"]
    with pytest.raises(Refused, match="Mob has that status"):
        game.power("house-rule", set={"statuses.laid-up": None})
    game.power("correct", set={"mob.laid-up": 0})
    assert game.row("roster", "mob")["status"] == []
    with pytest.raises(Refused, match="Did you mean 'laid-up'"):
        fight(game, fates={"mob": "laidup"})
    with pytest.raises(Refused, match="and not 'shaken'"):
        fight(game, fates={"mob": "shaken"})


NOTED = {
    "options": FREE | {"losses": "noted"},
    "after": {
        "always": [
            {
                "for": "battle.casualties",
                "do": [
                    {"if": "it.leader", "gain": "laid-up"},
                    {"if": "it.lost > 1", "lose": "figures", "amount": "it.lost // 2"},
                ],
            }
        ]
    },
}


@pytest.mark.rule("campaign.result")
@pytest.mark.parametrize("ash", [{"losses": {"ash": 1}}, {"fates": {"ash": "dead"}}])
def test_noted_losses_are_left_to_the_effects(campaign, ash):
    game = game_of(campaign, **NOTED)
    fight(game, **ash | {"losses": {"foot": 5, "mob": 4, "guard": 1, **ash.get("losses", {})}})
    assert [game[f"{id}.figures"] for id in ("foot", "mob", "guard")] == [10 - 2, 4 - 2, 6]
    assert (game["ash.fate"], game["ash.laid-up"]) == ("survived", 1)


def test_so_are_those_of_a_battle_that_is_played_here(campaign):
    game = game_of(campaign, **NOTED)
    game.send("umpire", "arrange", sides=["red", "blue"])
    table = game.table()
    for id in ("mob", "ash"):
        table.power("remove-piece", piece=id)
    table.power("end-game", winners=["blue"])
    table.send("umpire", "close")
    assert (game["mob.figures"], game["ash.fate"], game["ash.laid-up"]) == (4 - 2, "survived", 1)


def test_a_side_that_is_told_late_has_its_aftermath_then(campaign):
    game = game_of(campaign, **NOTED | {"options": NOTED["options"] | {"results": "first"}})
    game.power("correct", set={"mob.laid-up": 1})
    game.send("blue", "played", rival="red", winner="blue", losses={"guard": 2})
    assert (game["guard.figures"], game["mob.laid-up"]) == (6 - 1, None)
    with pytest.raises(AgainstTheRules, match="Mob was not at"):
        game.send("red", "my-side", losses={"mob": 2})
    game.send("red", "my-side", losses={"foot": 6})
    assert (game["foot.figures"], game["guard.figures"]) == (10 - 3, 6 - 1)


@pytest.mark.parametrize("type", ["played", "report"])
def test_a_player_who_reports_one_who_is_laid_up_is_told_why_it_waits(campaign, type):
    options = FREE | {"results": "rival"}
    game = game_of(campaign, {"gain": "laid-up", "on": "me.units[0]"}, options=options)
    game.send("red", "do", action="try")
    game.send("umpire", "arrange", sides=["red", "blue"])
    result = {"type": type, "winner": "red", "losses": {"foot": 1, "mob": 1}}
    result = result | {"rival": "blue"} if type == "played" else {"type": "submit", "input": result}
    why = 'Foot is "Laid up", and so cannot fight.'
    assert game.service.preview(game.id, "red", result).cautions == [
        f"{why} A result that tells of Foot goes to the umpire."
    ]
    game.service.act(game.id, "red", result)
    game.send("blue", "confirm")
    assert any("cannot be taken" in line and why in line for line in game.told)


def test_the_story_tells_only_of_those_whom_a_loop_changed(campaign):
    game = game_of(
        campaign,
        {"gain": "laid-up", "on": "me.units[0]"},
        {
            "for": "me.units",
            "do": [{"lose": "laid-up"}, {"set": "aim", "to": "max(3, it.figures // 2)"}],
        },
    )
    game.send("red", "do", action="try")
    assert game.told[game.told.index("Red: Try.") + 1 :] == [
        'Foot is now "Laid up", for 1 battle (Try).',
        'Foot is no longer "Laid up" (Try).',
        "Foot has Aim: 5 (Try).",
    ]
