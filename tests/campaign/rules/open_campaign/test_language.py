"""The language of a campaign's file: its effects, fields and formulas in play."""

import re

import pytest

from battles.engine.schema.errors import Malformed, Refused
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.reading.why import why
from campaign.service import Service
from tests.campaign.rules.open_campaign.small import Campaign

pytestmark = pytest.mark.rule("campaign.effects")

FIELDS = {
    "standing": {"name": "Standing", "of": "seats", "least": -2, "limit": 9},
    "skills": {"name": "Skills", "start": []},
    "worth": {"name": "Worth", "formula": "it.cost.gold + sum(t.cost.gold for t in it.gear)"},
    "rating": {"name": "Rating", "of": "seats", "formula": "sum(f.worth for f in it.units)"},
    "crop": {"name": "Crop", "of": "holdings", "start": 1},
    "rarity": {"name": "Rarity", "of": "things"},
    "doom": {"name": "Doom", "of": "campaign"},
    "blood": {"name": "Blood", "of": "battles"},
}
THINGS = {"axe": {"name": "Axe", "cost": {"gold": "2 + it.rarity"}, "fields": {"rarity": 1}}}
HOLDINGS = {
    "ford": {"name": "The Ford", "owner": "red"},
    "mill": {"name": "The Mill", "spare": True, "fields": {"crop": 5}},
    "mine": {"name": "The Mine", "spare": True},
}


def game_of(*effects, **keys):
    keys = {"fields": FIELDS, "things": THINGS, "holdings": HOLDINGS, **keys}
    action = {"name": "Try", "times": 9, "effects": list(effects)}
    return Campaign.of(Service(None), actions={"try": action}, **keys)


def after(*effects, **keys):
    game = game_of(*effects, **keys)
    game.send("red", "do", action="try")
    return game


def asked(game):
    return [(prompt.seat, prompt.text) for prompt in game.state.prompts if prompt.lane]


BLUE = "[s for s in seats if s != me][0]"
FOOT = "me.units[0]"


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([{"gain": "gold", "amount": "len(me.units) * 2"}], {"red.gold": 16}),
        ([{"lose": "standing", "amount": 5}], {"red.standing": -2, "blue.standing": 0}),
        (
            [{"gain": "doom", "amount": 2}, {"set": "doom", "to": "campaign.doom * 3"}],
            {"game.doom": 6},
        ),
        ([{"gain": "crop", "on": "me.holdings"}], {"ford.crop": 2}),
        (
            [{"gain": "gold", "on": "seats", "where": "it.gold < 5"}],
            {"red.gold": 10, "blue.gold": 4},
        ),
        (
            [{"gain": "skills", "on": FOOT, "value": "Dodge {round}"}] * 2,
            {"foot.skills": ["Dodge 1"]},
        ),
        (
            [{"gain": "axe", "on": "leaders"}, {"set": "standing", "to": "me.rating"}],
            {"red.standing": 7},
        ),
        ([{"if": "me.gold > 10", "gain": "gold", "else": [{"lose": "gold"}]}], {"red.gold": 9}),
        ([{"repeat": "me.gold // 3", "do": [{"lose": "gold"}]}], {"red.gold": 7}),
        (
            [
                {
                    "for": "me.units",
                    "where": "not it.leader",
                    "do": [{"gain": "xp", "amount": "it.figures // 4"}],
                }
            ],
            {"foot.xp": 2, "mob.xp": 1, "ash.xp": 0},
        ),
        (
            [
                {"let": "left", "be": 12},
                {"for": "me.units", "as": "u", "do": [{"set": "left", "to": "left - u.figures"}]},
                {"do": [{"let": "left", "be": 0}, {"set": "left", "to": 50}]},
                {"lose": "gold", "amount": "-left"},
            ],
            {"red.gold": 7},
        ),
        (
            [{"gain": "spears", "name": "{me}'s Own", "as": "new"}, {"gain": "xp", "on": "new"}],
            {"red.figures": 25, "red-reds-own.xp": 1},
        ),
        ([{"give": "gold", "to": BLUE, "amount": 99}], {"red.gold": 0, "blue.gold": 13}),
        ([{"give": FOOT, "to": BLUE}], {"foot.side": "blue", "red.figures": 5, "blue.figures": 16}),
        (
            [{"give": "spares[:1]", "to": "me"}],
            {"mill.side": "red", "mill.crop": 5, "mine.side": None},
        ),
        ([{"give": "me.holdings", "to": "nobody"}], {"ford.side": ""}),
        ([{"give": "me.holdings", "to": f"{FOOT}.captor"}], {"ford.side": "red"}),
        (
            [{"remove": "me.units", "where": "it.figures == 4"}],
            {"mob.in_play": False, "red.figures": 11},
        ),
        ([{"set": "kind", "on": "me.units[1]", "to": "'spears'"}], {"mob.kind": "spears"}),
        (
            [{"set": "fate", "on": "me.units[1:]", "to": "'dead'"}],
            {"ash.fate": "dead", "mob.in_play": False},
        ),
        (
            [
                {"set": "captor", "on": "me.units[1:]", "to": BLUE},
                {"set": "standing", "to": f"len({BLUE}.captives) * 3 + len(me.fit)"},
                {"give": f"{BLUE}.captives", "to": "me"},
            ],
            {"red.standing": 7, "ash.fate": "survived", "mob.fate": "survived"},
        ),
        (
            [
                {"pick": "x", "from": "me.captives"},
                {"gain": "xp", "on": "x"},
                {"if": "not x", "lose": "gold"},
            ],
            {"red.gold": 9},
        ),
    ],
)
def test_each_verb_does_what_the_manual_says(effects, expected):
    game = after(*effects)
    assert {name: game[name] for name in expected} == expected
    assert game.verifies()


def test_dice_in_a_formula_are_rolled_on_the_table_and_say_what_they_are_for():
    fee = {"let": "fee", "be": "2d6 * len(me.units) + d3"}
    game = after({"for": "me.leaders", "do": [fee, {"say": "{it} owes {fee}."}]}, real_dice=["red"])
    assert asked(game) == [("red", "Red rolls for fee, in Try, for Ash: roll 2d6.")]
    game.send("red", "roll", faces=[2, 5])
    game.send("red", "roll", faces=[3])
    assert "Ash owes 24." in game.told and game.verifies()


WOUNDS = {
    "name": "Wounds",
    "tasks": True,
    "rows": [
        {"range": "1-3", "text": "{it} limps."},
        {"range": "4-7", "text": "{it} learns.", "effects": [{"gain": "xp", "amount": "it.lost"}]},
        {"upto": 8, "text": "Taken.", "effects": [{"set": "captor", "to": "rival"}]},
    ],
}


def test_an_aftermath_reads_the_battle_and_rolls_for_each_casualty():
    spoils = {
        "always": [{"roll": "wounds", "on": "battle.casualties", "modifier": "it.lost"}],
        "won": [
            {"gain": "gold", "amount": "me.flags * 2 + rival.flags"},
            {"gain": "blood", "amount": "len(battle.fought)"},
        ],
    }
    keys = {
        "after": spoils,
        "tables": {"wounds": WOUNDS},
        "aftermath": {"flags": {"name": "Flags"}},
    }
    game = game_of(real_dice=["red", "blue"], **keys).raid()
    game.report(
        winner="red",
        losses={"foot": 2, "mob": 1, "guard": 3},
        tallies={"red-flags": 2, "blue-flags": 1},
    )
    for seat, face in (("red", 2), ("red", 2), ("blue", 5)):
        game.send(seat, "roll", faces=[face])
    assert [game[name] for name in ("foot.xp", "red.gold", "battle-1.blood")] == [2, 15, 3]
    assert [row["task"] for row in game.sheet("tasks")] == ["Red, Wounds, for Mob: Mob limps."]
    assert game.row("holdings", "guard")["side"] == "red" and game.verifies()


DOCTOR = {
    "choose": "Pay for {me.leaders}?",
    "options": [
        {"name": "Pay", "cost": {"gold": "2 * 2"}, "do": [{"gain": "standing"}]},
        {"name": "Beg", "if": "me.gold < 5", "do": [{"lose": "standing", "amount": 2}]},
        {"name": "No", "do": [{"lose": "standing"}]},
    ],
}


def test_a_choice_offers_what_is_open_and_holds_up_no_rival():
    game = game_of(after={"always": [DOCTOR]}).raid()
    game.report(winner="red")
    assert asked(game) == [("red", "Pay for Ash?"), ("blue", "Pay for none?")]
    with pytest.raises(Refused):
        game.send("blue", "choose", option="pay")
    game.send("blue", "choose", option="beg")
    assert (game["blue.standing"], asked(game)) == (-2, [("red", "Pay for Ash?")])
    game.send("red", "choose", option="pay")
    assert (game["red.standing"], game["red.gold"], game["game.turn"]) == (1, 6, 2)
    assert game.verifies()


@pytest.mark.parametrize(("by", "seat"), [(None, "red"), (BLUE, "blue"), ("umpire", "umpire")])
def test_a_pick_is_asked_of_whoever_it_names(by, seat):
    pick = {"pick": "hero", "from": "me.units", "where": "it.figures < 5", "ask": "Who?", "by": by}
    game = after(pick, {"gain": "xp", "on": "hero"})
    assert asked(game) == [(seat, "Who?")]
    with pytest.raises(Refused):
        game.send(seat, "choose", option="foot")
    game.send(seat, "choose", option="mob")
    assert (game["mob.xp"], game["ash.xp"]) == (1, 0)


def test_chance_deals_each_spare_once():
    deal = [{"pick": "turf", "from": "spares", "by": "chance"}, {"give": "turf", "to": "me"}]
    game = after({"repeat": 3, "do": deal})
    assert {row["id"]: row["crop"] for row in game.sheet("holdings")} == {
        "ford": 1,
        "mill": 5,
        "mine": 1,
    }


@pytest.mark.rule("campaign.fields")
def test_fields_are_shown_explained_corrected_and_brought_in():
    game = after(
        {"gain": "axe", "on": FOOT},
        standings={"order": ["rating"], "columns": {"rating": "me.rating"}},
    )
    assert [row["rating"] for row in game.sheet("seats")] == [7, 4]
    assert [row["rating"] for row in game.sheet("standings")] == [7, 4]
    assert game.sheet("campaign") == [{"id": "doom", "name": "Doom", "value": 0}]
    worth = why(Sight(game.game, "umpire"), "foot.worth")
    assert worth.value == 7 and "it.cost.gold is 4" in worth.text and "Axe adds 3" in worth.text
    game.power(
        "correct", set={"red.standing": -1, "ford.crop": 3, "game.doom": 2, "ash.skills": ["Spit"]}
    )
    assert (game.sheet("seats")[0]["standing"], game.row("leaders", "ash")["skills"]) == (
        -1,
        ["Spit"],
    )
    with pytest.raises(Refused, match="formula"):
        game.power("correct", set={"foot.worth": 1})
    new = {"name": "Luck", "of": "seats", "start": 4}
    game.power("house-rule", set={"fields.luck": new, "fields.size-of": {**new, "of": "holdings"}})
    assert (game["blue.luck"], game["ford.size-of"]) == (4, 4) and game.verifies()


def test_prices_income_and_upkeep_are_formulas():
    gold = {"income": "3 * len(me.holdings)", "upkeep": "len(me.leaders)"}
    spears = {"upkeep": {"gold": "it.figures // 5"}, "cost": {"gold": "len(me.units)"}}
    game = game_of(resources={"gold": gold}, kinds={"spears": spears})
    assert (game["red.gold"], game["blue.gold"]) == (10 + 3 - 1 - 2, 3 - 1)
    game.send("red", "buy", thing="axe")
    game.send("red", "hire", kind="spears")
    assert game["red.gold"] == 10 - 3 - 3


def test_what_fails_as_it_is_shown_is_blank_and_the_umpire_is_told():
    ratio = {"name": "Ratio", "of": "seats", "formula": "6 // len(it.leaders)"}
    game = game_of(
        fields={**FIELDS, "ratio": ratio},
        things={"axe": {"name": "Axe", "cost": {"gold": "me.ratio"}}},
    )
    assert [row["ratio"] for row in game.sheet("seats")] == [6, None]
    blank, price = game.ruleset.extras.umpires_alerts(game.ruleset.board(game.state))
    assert "blank for Blue, since fields.ratio.formula divides by 0" in blank
    assert "things.axe.cost.gold reads fields.ratio.formula" in price
    assert "divides by 0" in why(Sight(game.game, "umpire"), "blue.ratio").text


@pytest.mark.parametrize(
    ("amount", "problem"),
    [
        ("d6 // (me.gold - 11)", "divides by 0"),
        (f"{FOOT}.captor.gold", "reads the gold of nobody"),
        (
            "sum(" + "+".join(["me.gold"] * 40) + " for a in me.units" * 7 + ")",
            "takes more than 200,000 steps",
        ),
    ],
)
def test_a_formula_that_fails_names_its_place_and_writes_nothing(amount, problem):
    game = game_of({"gain": "gold"}, {"do": [{"gain": "gold", "amount": amount}]})
    seq = game.state.seq
    with pytest.raises(Refused, match=rf"actions.try.effects\[1\].do\[0\].amount {problem}"):
        game.send("red", "do", action="try")
    assert (game.state.seq, game["red.gold"]) == (seq, 10)


ROLL, BAD, LAST = (
    {"let": "n", "be": "d6"},
    {"gain": "gold", "amount": "n // 0"},
    {"gain": "gold", "amount": "n * 10"},
)


@pytest.mark.parametrize(
    ("rule", "gold"),
    [
        ({"actions.try.effects[1].amount": "n"}, 10 + 2 + 20),
        ({"actions.try.effects": [ROLL, LAST]}, 10 + 20),
        ({"actions.try.effects": []}, 10),
    ],
)
def test_a_house_rule_mends_an_effect_that_is_already_waiting(rule, gold):
    game = after(ROLL, BAD, LAST, real_dice=["red"])
    with pytest.raises(Refused, match="divides by 0"):
        game.send("red", "roll", faces=[2])
    game.power("house-rule", set=rule)
    if asked(game):
        game.send("red", "roll", faces=[2])
    assert (game["red.gold"], asked(game)) == (gold, []) and game.verifies()


def test_an_endless_run_is_stopped_and_named():
    row = {"upto": 6, "text": "Again.", "effects": [{"if": "me", "roll": "loop"}]}
    game = after({"roll": "loop"}, tables={"loop": {"name": "Loop", "rows": [row]}})
    assert any(
        "too many effects" in line and "tables.loop.rows[0].effects[0]" in line
        for line in game.told
    )


def test_an_amendment_keeps_the_dice_and_the_choices():
    effects = [
        {"pick": "u", "from": "me.units"},
        {"lose": "figures", "on": "u", "amount": "d3 + me.standing"},
    ]
    game = game_of(*effects, real_dice=["red"])
    seq = game.power("correct", set={"red.standing": 1})
    game.send("red", "do", action="try")
    game.send("red", "choose", option="foot")
    game.send("red", "roll", faces=[2])
    game.power(
        "amend", seq=seq, input={"type": "correct", "set": {"red.standing": 4}, "reason": "a slip"}
    )
    assert game["foot.figures"] == 10 - 2 - 4 and game.verifies()


def test_each_seat_has_its_own_briefing():
    game = game_of(battles={"raid": {"briefing": "Beat {rival} {as ever}."}}).raid()
    assert [game[f"battle-1.briefing.{seat}"] for seat in ("red", "blue")] == [
        "Beat Blue {as ever}.",
        "Beat Red {as ever}.",
    ]


def test_a_formula_that_a_house_rule_brings_reads_earlier_results():
    game = game_of({"say": "Hello."}).raid()
    game.report(winner="red", losses={"foot": 2}, fates={"ash": "dead"})
    hurt = {"name": "Hurt", "of": "battles", "formula": "sum(p.lost for p in it.casualties)"}
    game.power("house-rule", set={"fields.hurt": hurt})
    assert game.row("battles", "battle-1")["hurt"] == 3


def test_a_seat_that_joins_a_league_has_its_fields_under_any_name():
    luck = {"name": "Luck", "of": "seats", "roll": "d6"}
    keys = {"fields": FIELDS | {"luck": luck}, "newcomer": {"fields": {"standing": 2}}}
    game = game_of(options={"pace": "free"}, **keys)
    game.send("umpire", "add-seat", name="Mill")
    seat = game.sheet("seats")[-1]["side"]
    game.send("umpire", "rename", id=seat, name="The Millers")
    row = game.sheet("seats")[-1]
    assert seat != "mill" and row["luck"] == game.results()[-1][0]
    assert (row["name"], row["standing"], row["rating"]) == ("The Millers", 2, 0)
    assert game.service.fork(game.id) and game.verifies()


CARDS = {
    "pie": {"name": "Pie", "copies": 2},
    "trap": {"name": "Trap", "effects": [{"gain": "doom"}]},
}


@pytest.mark.rule("campaign.hands")
@pytest.mark.parametrize(
    ("effects", "left"),
    [
        ([{"discard": "me.hand"}], []),
        ([{"discard": "'pie'"}], ["Pie", "Trap"]),
        ([{"discard": "'axe'"}], ["Pie", "Pie", "Trap"]),
        ([{"discard": "me.hand", "where": "it == 'pie'", "one": True}], ["Pie", "Trap"]),
        ([{"pick": "card", "from": "me.hand"}, {"discard": "card"}], ["Pie", "Pie"]),
        ([{"discard": "me.hand", "one": True}] * 3, []),
    ],
)
def test_cards_are_discarded_unplayed_and_unseen(effects, left):
    draw = {"draw": "plays", "amount": 3, "keep": True}
    game = after(draw, *effects, decks={"plays": {"seen_by": "owner", "cards": CARDS}})
    if asked(game):
        game.send("red", "choose", option="trap")
    assert sorted(row["name"] for row in game.sheet("hands")) == left
    assert not game["game.doom"]
    assert len(game.sheet("hands", "blue")) == len(left)
    seen = repr(game.story("blue")[1:]).lower()
    assert "is discarded" in seen or len(left) == 3
    assert not re.search(r"\b(trap|pie)\b", seen)


def test_a_table_with_no_dice_looks_its_modifier_up():
    rows = [
        {"upto": 3, "text": "Low."},
        {"upto": 9, "text": "High.", "effects": [{"gain": "doom"}]},
    ]
    looks = [{"roll": "chart", "modifier": total} for total in ("3", "4", "me.gold")]
    game = after(*looks, tables={"chart": {"name": "Chart", "dice": "0", "rows": rows}})
    assert game["game.doom"] == 2


def test_a_house_rule_in_a_long_list_tells_only_what_changed():
    effects = [{"gain": "gold", "amount": f"me.gold + {n}"} for n in range(19)]
    game, said = game_of(*effects), "From now on, actions, try, effects: "
    game.power("house-rule", set={"actions.try.effects[7].amount": "2 * me.gold"})
    game.power("house-rule", set={"actions.try.effects[7]": None})
    longer = [*effects[:2], {"say": "Hello"}, *effects[2:7], *effects[8:]]
    game.power("house-rule", set={"actions.try.effects": longer})
    assert [line.removeprefix(said) for line in game.told if line.startswith("From now")] == [
        "[7].amount is 2 * me.gold.",
        "[7] is taken out.",
        "[2] is added, as say Hello.",
    ]


PRIZE = {"pick": "prize", "from": "things"}


def test_a_picked_thing_is_gained_lost_and_borne():
    game = after(
        PRIZE,
        {"gain": "prize", "amount": 3},
        {"lose": "prize"},
        {"gain": "prize", "on": "leaders"},
    )
    assert (game["red.axe"], game.row("leaders", "ash")["gear"]) == (2, ["Axe"])
    game = after(PRIZE | {"where": "it.rarity > 1"}, {"gain": "prize"})
    assert "An effect of Try comes to nothing: there is no prize." in game.told


def test_an_effect_and_an_award_read_a_rank():
    game = after(
        {"gain": "standing", "on": "seats", "amount": "me.rank + seats[1].rank"},
        standings={"order": ["-gold"], "columns": {"gold": "me.gold"}},
        awards={"spoon": {"name": "The Spoon", "most": "me.rank"}},
    )
    assert (game["red.standing"], game.row("awards", "spoon")["winners"]) == (2 + 1, ["red"])


def test_the_standings_cannot_read_the_rank_that_they_decide():
    with pytest.raises(Malformed, match="has no 'rank'"):
        game_of(standings={"order": ["a"], "columns": {"a": "me.rank"}})
    game = game_of(
        fields=FIELDS | {"place": {"name": "Place", "of": "seats", "formula": "it.rank"}},
        standings={"order": ["a"], "columns": {"a": "me.place"}},
    )
    assert "reads a rank" in view(Sight(game.game, "umpire")).alerts[0]


def test_lots_and_hands_are_told_by_name():
    cards = {"tip": {"name": "A Word in the Ear"}, "rat": {"name": "An Informer"}}
    game = after(
        {"pick": "turf", "from": "spares", "by": "chance"},
        {"draw": "tricks", "keep": True, "amount": 2},
        {"pick": "card", "from": "me.hand"},
        decks={"tricks": {"cards": cards}},
    )
    assert any("draws from the lots for the turf: The Mi" in line for line in game.told)
    [paused] = game.state.pauses
    assert {c.value: c.label for c in paused.question.options} == {
        id: card["name"] for id, card in cards.items()
    }


def test_an_else_lifts_no_limit_from_its_effect():
    otherwise = {"if": "True", "else": [{"say": "Not so."}]}
    raid, gift = {"fight": "raid"} | otherwise, {"gain": "gold", "unless": "gold"} | otherwise
    game = after(raid, raid, gift, options={"battles_a_turn": 1})
    assert (len(game.sheet("battles")), game["red.gold"]) == (1, 10)


def test_a_waiting_effect_on_a_field_that_a_house_rule_took_out_comes_to_nothing():
    effects = ({"gain": "gold", "amount": "d6"}, {"gain": "xp", "on": "units"})
    game = after(*effects, fields={}, things={}, holdings={}, real_dice=["red"])
    game.power("house-rule", set={"fields": {}, "actions.try.effects": []})
    game.send("red", "roll", faces=[2])
    assert game["red.gold"] == 12
    assert "comes to nothing" in game.told[-1]
