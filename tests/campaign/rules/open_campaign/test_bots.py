"""Bots finish any file, and a simulation says what they found in it."""

import pytest

from battles.engine.play.catalogue import merged
from battles.engine.schema.errors import Refused
from campaign.bots.autoplay import play_to_the_end
from campaign.bots.simulate import findings, simulate
from campaign.service import Service
from tests.campaign.rules.open_campaign.small import FILE

PACES = [{"pace": "turns"}, {"pace": "free"}]
QUIET = {**FILE, "actions": {}, "battles": {}}


def tried(games=3, file=QUIET, **changes):
    return simulate(merged(file, changes), games, "s", seconds=600)


def played(file, seed):
    service = Service(None)
    return play_to_the_end(service, service.new(file, seed).id)


@pytest.mark.parametrize("pace", PACES)
def test_bots_come_to_all_that_can_come_up_and_name_the_rest(pace):
    never = [{"if": "True", "why": "Never."}]
    result = tried(
        options=pace | {"turns": 5, "challenges": True},
        holdings={"ford": {"name": "Ford"}},
        actions={
            "bet": {
                "name": "Bet",
                "times": 999,
                "pick": {"stake": {"least": 1, "most": 9, "where": "it in [1, 5, 9]"}},
                "effects": [
                    {"roll": "luck", "modifier": "stake"},
                    {"draw": "tricks", "keep": True},
                ],
            },
            "shut": {"name": "Shut", "barred": never, "effects": [{"gain": "gold"}]},
        },
        tables={
            "luck": {
                "name": "Luck",
                "dice": "d6",
                "rows": [{"upto": 1, "text": "Too low."}, {"upto": 99, "text": "Fine."}],
            }
        },
        decks={"tricks": {"cards": {"ace": {"name": "Ace"}}}},
        battles={
            "duel": {"name": "Duel", "barred": [{"if": "not it", "why": "Name a stake."}]},
            "siege": {"name": "Siege", "barred": never},
        },
        statuses={"shaken": {"name": "Shaken", "reported": True}},
        triggers={
            "no": {"at": "turn-down", "effects": [{"say": "No."}]},
            "rich": {"when": "me.gold > 999", "effects": [{"say": "Rich."}]},
            "shook": {"when": "any(u.shaken for u in me.units)", "effects": [{"say": "Oh."}]},
        },
    )
    assert result.never_came_up == [
        *("actions.shut", "battles.siege", "triggers.rich", "tables.luck.rows[0]")
    ]
    assert (result.games, result.mean_turns, result.cut_short, result.failures) == (3, 5, 0, [])


@pytest.mark.parametrize("pace", PACES)
def test_the_umpire_pairs_a_file_in_which_nothing_else_brings_a_battle(pace):
    game = played(merged(QUIET, {"options": pace}), "s")
    assert [record.type for record in game.records(0)].count("pair") == 3


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize(("ends", "turns", "cut"), [("round == 7", 7, 0), ("round < 0", 30, 1)])
def test_bots_play_to_the_files_own_end_or_else_to_a_stated_most(pace, ends, turns, cut):
    alone = {**QUIET, "seats": [{"id": "red", "name": "Red"}], "kinds": {}}
    result = tried(1, alone, options=pace | {"turns": 999, "ends": ends})
    assert (result.most_turns, result.cut_short) == (turns, cut)
    assert any("ended 1 game after turn 30" in line for line in findings(result)) == bool(cut)


@pytest.mark.parametrize(("late", "won", "verdict"), [(0, 8, "run away"), (99, 0, "do not show")])
def test_the_leader_at_half_way_is_set_beside_chance(late, won, verdict):
    """Red leads after two turns of four, and Blue may be paid in the third."""
    result = tried(
        8,
        {**QUIET, "seats": [{"id": id, "name": id} for id in ("red", "blue", "green", "grey")]},
        options={"turns": 4, "victory": "fame", "pace": "free", "challenges": True},
        barred={"challenge": [{"if": "True", "why": "Peace."}]},
        kinds={"spears": {"limit": 0}},
        resources={"fame": {"name": "fame"}},
        each_turn=[
            {"if": "me.id == 'red'", "gain": "fame"},
            {"if": "me.id == 'blue' and round == 3", "gain": "fame", "amount": f"0 + {late}"},
        ],
    )
    assert (result.lead.games, result.lead.won, result.lead.by_chance) == (8, won, 0.25)
    assert verdict in findings(result)[1]


def test_a_formula_that_fails_is_named_with_a_seed_that_shows_it():
    changes = {
        "options": {"turns": 1},
        "each_turn": [{"gain": "gold", "amount": "6 // (d3 - 1)"}],
        "fields": {"odd": {"name": "Odd", "formula": "1 // (round - 1)"}},
    }
    result = tried(8, **changes)
    stopping, shown = sorted(result.failures, key=lambda failure: failure.key)
    assert (stopping.key, shown.key) == ("each_turn[0].amount", "fields.odd.formula")
    assert 0 < stopping.games == result.stuck == 8 - result.games
    with pytest.raises(Refused, match=r"each_turn\[0\].amount divides by"):
        played(merged(QUIET, changes), stopping.seed)


def test_a_formula_that_stops_every_game_is_the_error():
    with pytest.raises(Refused, match=r"each_turn\[0\].amount .* 3 games, such as seed s-1"):
        tried(each_turn=[{"gain": "gold", "amount": "1 // (round - 1)"}])
