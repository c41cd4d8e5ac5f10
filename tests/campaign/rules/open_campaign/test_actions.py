"""Actions with picks and prices, and what bars an order."""

import pytest

from battles.engine.schema.errors import AgainstTheRules, FileFault, Refused
from campaign.reading.sight import Sight
from campaign.reading.views import view
from cli.shorthand import read_input, usage
from tests.campaign.rules.open_campaign.small import FILE, GREEN

# The picks are not in the order of the alphabet, and the second reads the first.
TRAIN = {
    "name": "Train",
    "times": "len(me.units)",
    "pick": {
        "unit": {"from": "me.units", "where": "it.xp < 3 and not it.leader"},
        "gift": {"options": ["Aim", "No"], "where": "it != 'Aim' or unit.figures > 4"},
    },
    "cost": {"gold": "unit.figures // 2 + unit.xp"},
    "barred": [{"if": "me.gold < 2", "why": "{me} has only {me.gold} gold."}],
    "effects": [{"gain": "xp", "on": "unit", "amount": "2 if gift == 'Aim' else 1"}],
}
BRIBE = {
    "name": "Bribe",
    "pick": {"rival": {"from": "seats", "where": "it != me"}, "purse": {"least": 2, "most": 20}},
    "cost": {"gold": "2 * purse"},
    "effects": [{"gain": "gold", "on": "rival", "amount": "purse"}],
}
FREE = {"pace": "free", "challenges": True, "trades": True}


def form(game, seat, label):
    forms = (form for each in view(Sight(game.game, seat)).prompts for form in each.offers)
    return next(form for form in forms if form.label == label)


def field(form, name):
    return next(each for each in form.fields if each.name == name)


def offered(holder):
    return [choice.value for choice in holder.choices]


@pytest.mark.rule("campaign.actions")
@pytest.mark.parametrize("options", [{}, FREE])
def test_an_action_is_paid_for_and_befalls_what_was_picked(campaign, options):
    game = campaign(actions={"train": TRAIN}, options=options)
    game.send("red", "do", action="train", picks={"unit": "foot", "gift": "aim"})
    assert (game["red.gold"], game["foot.xp"]) == (10 - 5, 2)
    assert "Red: Train (Foot, Aim)." in game.told
    # This is how a form sends it.
    game.send("red", "do", action="train", **{"picks.unit": "mob", "picks.gift": "No"})
    assert (game["red.gold"], game["mob.xp"]) == (5 - 2, 1)
    assert game.verifies()


def test_its_form_prices_each_choice_and_narrows_the_next(campaign):
    game = campaign(actions={"train": TRAIN, "bribe": BRIBE})
    train = form(game, "red", "Train")
    units = field(train, "picks.unit")
    assert [(each.name, each.kind) for each in train.fields] == [
        ("action", "one"),
        ("picks.unit", "one"),
        ("picks.gift", "one"),
    ]
    assert [(c.value, c.note) for c in units.choices] == [
        ("foot", "costs 5 gold"),
        ("mob", "costs 2 gold"),
    ]
    assert offered(field(train, "picks.gift")) == ["aim", "no"]
    assert offered(units.choices[1].fields["picks.gift"]) == ["no"]
    assert usage(train) == "do action=train picks.unit=foot|mob picks.gift=aim|no"
    purse = field(form(game, "red", "Bribe"), "picks.purse")
    assert (purse.kind, purse.least, purse.most) == ("number", 2, 10 // 2)
    assert form(game, "blue", "Bribe").barred == "It costs 4 gold, which is more than you have."
    assert offered(field(form(game, "red", "Take an action"), "action")) == ["raid"]


def test_the_terminal_reads_picks(campaign):
    game = campaign(actions={"train": TRAIN, "bribe": BRIBE})
    for words in (
        "do action=bribe picks.rival=blue picks.purse=3",
        "do action=train picks=unit:mob,gift:no",
    ):
        game.service.act(game.id, "red", read_input(Sight(game.game, "red").ruleset, [words]))
    assert (game["red.gold"], game["blue.gold"], game["mob.xp"]) == (10 - 6 - 2, 3 + 3, 1)


@pytest.mark.parametrize(
    ("action", "picks", "error", "message"),
    [
        ("train", {}, Refused, "Give picks.unit, such as foot, mob or ash"),
        ("train", {"unit": "fot"}, Refused, "Did you mean 'foot'"),
        ("train", {"unit": "guard"}, Refused, "'guard' is no unit that can be picked"),
        ("train", {"unti": "foot"}, Refused, "no pick 'unti'. Did you mean 'unit'"),
        ("train", {"unit": "mob", "gift": "aim"}, AgainstTheRules, "Aim cannot be the gift"),
        ("bribe", {"rival": "blue", "purse": 1}, AgainstTheRules, "from 2 to 20, and not 1"),
        ("bribe", {"rival": "blue", "purse": 6}, AgainstTheRules, "costs 12 gold"),
        ("bribe", {"rival": "blue", "purse": "lots"}, Refused, "needs a whole number"),
    ],
)
def test_a_wrong_pick_is_refused(campaign, action, picks, error, message):
    game = campaign(actions={"train": TRAIN, "bribe": BRIBE})
    with pytest.raises(error, match=message):
        game.send("red", "do", action=action, picks=picks)


@pytest.mark.rule("campaign.bars")
def test_a_barred_action_says_why_and_the_umpire_can_overrule(campaign):
    game = campaign(actions={"train": TRAIN})
    game.power("correct", set={"red.gold": 1})
    barred, order = form(game, "red", "Train"), {"unit": "mob", "gift": "no"}
    assert barred.barred == "Red has only 1 gold."
    assert offered(field(barred, "picks.unit")) == ["foot", "mob", "ash"]
    with pytest.raises(AgainstTheRules, match="Red has only 1 gold"):
        game.send("red", "do", action="train", picks=order)
    game.power("overrule", seat="red", input={"type": "do", "action": "train", "picks": order})
    assert (game["red.gold"], game["mob.xp"]) == (0, 1)


def test_an_amendment_keeps_the_picks_and_prices_them_again(campaign):
    game = campaign(actions={"train": TRAIN})
    game.power("correct", set={"foot.xp": 1})
    game.send("red", "do", action="train", picks={"unit": "foot", "gift": "no"})
    assert (game["red.gold"], game["foot.xp"]) == (10 - 6, 2)
    game.power("amend", seq=1, drop=True)
    assert (game["red.gold"], game["foot.xp"]) == (10 - 5, 1)


def test_a_preview_tells_what_an_action_would_set_off(campaign):
    veteran = {"for": "me.units", "when": "it.xp > 1", "effects": [{"gain": "gold", "amount": 7}]}
    game = campaign(actions={"train": TRAIN}, triggers={"veteran": veteran})
    seen = game.preview("do", "red", action="train", picks={"unit": "foot", "gift": "aim"})
    assert {each.value: each.now for each in seen.changes}["red.gold"] == 10 - 5 + 7
    assert game["red.gold"] == 10


def test_a_price_that_fails_is_named_and_a_house_rule_mends_it(campaign):
    game = campaign(actions={"train": TRAIN | {"cost": {"gold": "6 // unit.xp"}}})
    order = {"action": "train", "picks": {"unit": "foot", "gift": "no"}}
    assert "actions.train.cost.gold divides by 0" in form(game, "red", "Train").barred
    with pytest.raises(FileFault, match=r"actions\.train\.cost\.gold"):
        game.send("red", "do", **order)
    game.power("house-rule", set={"actions.train.cost.gold": "6 // (unit.xp + 2)"})
    game.send("red", "do", **order)
    assert game["red.gold"] == 10 - 3


THINGS = {
    "axe": {"name": "Axe", "cost": {"gold": 1}, "sells": {"gold": 1}, "start": 1},
    "gem": {"name": "Gem", "cost": {"gold": 5}, "start": 1},
}
BARRED = {
    "buy": [{"if": "it.cost.gold > 2", "why": "{it} is not on sale."}],
    "sell": [{"if": "round == 1", "why": "The market is shut."}],
    "hire": [{"if": "it.kind == 'spears' and it.cost.gold < me.gold", "why": "No {it}."}],
    "equip": [{"if": "it.id == 'gem' and not bearer.leader", "why": "{bearer} would lose it."}],
    "give": [{"if": "rival.gold > 5", "why": "{rival} is rich."}],
}


@pytest.mark.rule("campaign.bars")
def test_built_in_orders_are_refused_and_their_forms_narrowed(campaign):
    seats = [*FILE["seats"], GREEN]
    game = campaign(things=THINGS, barred=BARRED, options=FREE, seats=seats)
    assert offered(field(form(game, "red", "Buy"), "thing")) == ["axe"]
    assert form(game, "red", "Sell").barred == "The market is shut."
    assert form(game, "red", "Hire").barred == "No Spears."
    assert offered(field(form(game, "red", "Give something"), "to")) == ["blue"]
    bearers = field(form(game, "red", "Equip"), "piece").choices
    assert {each.value: offered(each.fields["thing"]) for each in bearers} == {
        "foot": ["axe"],
        "mob": ["axe"],
        "ash": ["axe", "gem"],
    }
    for type, fields, why in (
        ("buy", {"thing": "gem"}, "Gem is not on sale."),
        ("sell", {"thing": "axe"}, "The market is shut."),
        ("hire", {"kind": "spears"}, "No Spears."),
        ("equip", {"piece": "mob", "thing": "gem"}, "Mob would lose it."),
        ("give", {"to": "green", "goods": {"gold": 1}}, "Green is rich."),
    ):
        with pytest.raises(AgainstTheRules, match=why):
            game.send("red", type, **fields)
    with pytest.raises(Refused, match="no thing 'ax'"):
        game.send("red", "buy", thing="ax")
    game.power("house-rule", set={"barred.buy": []})
    game.send("red", "buy", thing="gem")
    assert game["red.gem"] == 2


TURF = {
    "seats": [*FILE["seats"], GREEN],
    "options": FREE,
    "holdings": {
        "ford": {"name": "The Ford", "owner": "blue"},
        "mill": {"name": "The Mill", "owner": "green"},
        "moor": {"name": "The Moor"},
    },
    "barred": {
        "challenge": [
            {"if": "not it", "why": "Name a stake."},
            {"if": "it and it.owner != rival", "why": "{it} is not theirs."},
        ],
        "played": [{"if": "True", "why": "Challenge first."}],
    },
    "battles": {
        "ambush": {"name": "Ambush", "barred": [{"if": "rival.gold < 5", "why": "Too poor."}]},
    },
}


@pytest.mark.rule("campaign.bars")
def test_a_challenge_is_offered_only_for_stakes_and_kinds_that_are_not_barred(campaign):
    game = campaign(**TURF)
    blue, green = field(form(game, "red", "Challenge a rival"), "rival").choices
    assert (offered(blue.fields["stake"]), offered(green.fields["stake"])) == (["ford"], ["mill"])
    assert (offered(blue.fields["kind"]), "kind" in green.fields) == (["raid"], False)
    assert offered(field(form(game, "blue", "Challenge a rival"), "rival")) == ["green"]
    for terms, why in (
        ({}, "Name a stake."),
        ({"stake": "moor"}, "The Moor is not theirs."),
        ({"stake": "ford", "kind": "ambush"}, "Ambush is barred. Too poor."),
    ):
        with pytest.raises(AgainstTheRules, match=why):
            game.send("red", "challenge", rival="blue", **terms)


@pytest.mark.rule("campaign.bars")
def test_a_battle_with_no_kind_takes_the_first_that_is_not_barred(campaign):
    game = campaign(**TURF)
    assert form(game, "red", "Enter a game that you played").barred == "Challenge first."
    with pytest.raises(AgainstTheRules, match="Challenge first"):
        game.send("red", "played", rival="blue", winner="red")
    game.send("red", "challenge", rival="blue", stake="ford")
    game.send("blue", "accept")
    game.send("umpire", "pair", pairs=[["red", "green"]])
    assert [row["name"] for row in game.sheet("battles")] == ["The Raid", "Ambush"]
    game.send("red", "played", rival="blue", winner="red")
    assert game.row("battles", "battle-1")["status"] == "with the umpire"


def test_an_effect_brings_no_battle_that_is_barred(campaign):
    bars = [{"if": "rival.gold < 5", "why": "{rival} is too poor."}]
    battles = {"raid": {"name": "The Raid", "barred": bars}}
    game = campaign(battles=battles)
    game.send("red", "do", action="raid")
    assert "The Raid is not fought. Blue is too poor." in game.told
    game = campaign(battles=battles, seats=[*FILE["seats"], GREEN])
    game.send("red", "do", action="raid")
    assert game.row("battles", "battle-1")["sides"] == ["red", "green"]


FAILS = "1 // (me.gold - 3)"
BARS = [{"if": FAILS, "why": "No."}]


@pytest.mark.parametrize(
    ("keys", "key"),
    [
        ({"barred": {"hire": BARS}}, "barred.hire[0].if"),
        ({"barred": {"dismiss": BARS}}, "barred.dismiss[0].if"),
        ({"barred": {"challenge": BARS}}, "barred.challenge[0].if"),
        ({"barred": {"trade": BARS}}, "barred.trade[0].if"),
        ({"battles": {"raid": {"barred": BARS}}}, "battles.raid.barred[0].if"),
        ({"actions": {"raid": {"barred": BARS}}}, "actions.raid.barred[0].if"),
        ({"actions": {"raid": {"pick": {"n": {"most": FAILS}}}}}, "actions.raid.pick.n.most"),
    ],
)
def test_the_umpire_hears_of_a_formula_that_fails_on_a_form(campaign, keys, key):
    game = campaign(options=FREE, **keys)
    [alert] = view(Sight(game.game, "umpire")).alerts
    assert alert.startswith(f"The formula at {key} divides by 0. It fails for Blue.")
    assert view(Sight(game.game, "red")).alerts == []


def test_the_umpire_hears_of_an_upkeep_that_is_going_to_fail(campaign):
    game = campaign(options=FREE, resources={"gold": {"upkeep": "0 // (me.gold - 6)"}})
    assert view(Sight(game.game, "umpire")).alerts == []
    game.send("red", "hire", kind="spears")
    [alert] = view(Sight(game.game, "umpire")).alerts
    assert "resources.gold.upkeep divides by 0. It fails for Red." in alert


@pytest.mark.parametrize("kind", [{}, {"kind": "raid"}])
def test_a_challenge_whose_bar_was_overruled_can_be_accepted(campaign, kind):
    game = campaign(options=FREE, battles={"raid": {"barred": [{"if": "1", "why": "Too soon."}]}})
    challenge = {"type": "challenge", "rival": "blue", **kind}
    with pytest.raises(AgainstTheRules, match="Too soon"):
        game.service.act(game.id, "red", challenge)
    game.send("umpire", "overrule", seat="red", input=challenge, reason="Agreed at the club")
    game.send("blue", "accept")
    assert game.state.pieces["battle-1"].kind == "raid"


@pytest.mark.parametrize("allows", [["do"], ["do", "play-card"]])
def test_a_stage_says_whether_cards_are_played(campaign, allows):
    game = campaign(
        stages=[{"id": "calm", "name": "Calm", "allows": allows}],
        decks={"tricks": {"cards": {"tip": {"name": "Tip", "effects": [{"gain": "gold"}]}}}},
        actions={"raid": {"effects": [{"draw": "tricks", "keep": True}]}},
    )
    game.send("red", "do", action="raid")
    if "play-card" in allows:
        game.send("red", "play-card", card="tip")
        assert game["red.gold"] == 11
    else:
        assert form(game, "red", "Play a card").barred.endswith("this stage: Calm.")
        with pytest.raises(AgainstTheRules, match="this stage: Calm"):
            game.send("red", "play-card", card="tip")
