"""What `hongo check` finds in formulas and effects, and that nothing it lets by can do harm."""

import builtins
import re
import tomllib
from random import Random

import pytest
from msgspec import convert
from msgspec.structs import replace

from battles.effects import VERBS, Effect
from battles.engine import Malformed
from battles.engine.play.catalogue import merged
from battles.engine.schema.errors import FileFault, Refused
from campaign import registry
from campaign.kit.effects.keys import ANY_VERB, TAKES
from campaign.kit.formulas.kinds import PIECE
from campaign.kit.formulas.names import ANYTHING, Bound, scope_of
from campaign.kit.formulas.world import for_seat
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from tests.campaign.rules.open_campaign.small import FILE
from tests.campaign.rules.open_campaign.test_language import FIELDS, HOLDINGS, THINGS, game_of
from tests.manuals import blocks, page

HURT = {
    "name": "Hurt",
    "rows": [{"upto": 6, "text": "Ouch.", "effects": [{"gain": "xp", "amount": "it.size"}]}],
}


def checked(**keys):
    return registry.scenario(
        merged(
            {**FILE, "fields": FILE["fields"] | FIELDS, "things": THINGS, "holdings": HOLDINGS},
            keys,
        )
    )


@pytest.mark.parametrize(
    ("effects", "problem"),
    [
        ([{"gain": "gold", "amount": "me.glod"}], r"\[0\].amount: .*Did you mean 'gold'"),
        ([{"gain": "gold", "amount": "rival.gold"}], "`rival` is not known here"),
        ([{"gain": "gold", "amount": "me.units"}], "where a number is needed"),
        ([{"gain": "gold", "amount": "me.units[0].lost"}], "known only where `battle` is"),
        ([{"gain": "gold", "to": "me"}], r"\[0\].to: this goes only with set or give"),
        ([{"gain": "gold", "else": [{"lose": "gold"}]}], "else: this goes only with if"),
        ([{"gain": "gold", "say": "Both."}], "give exactly one of"),
        ([{"gain": "gold", "name": "Nugget"}], "name: this means nothing"),
        ([{"gain": "xp"}], 'say whose, as in on = "units"'),
        ([{"gain": "xp", "on": "me"}], "there is no 'xp' for a seat"),
        ([{"gain": "xp", "on": "unist"}], "Did you mean 'units'"),
        ([{"gain": "worth", "on": "units"}], "worked out by its formula"),
        ([{"gain": "skills", "on": "units"}], "say which item"),
        ([{"set": "standing"}], "needs `to`"),
        ([{"set": "standing", "to": "'high'"}], "is text, where a number"),
        ([{"set": "fate", "on": "leaders", "to": "dead"}], "Text has quotes of its own"),
        ([{"set": "fate", "on": "leaders", "to": "'daed'"}], "Did you mean 'dead'"),
        ([{"if": "me.units[0].kind == 'spear'", "gain": "gold"}], "Did you mean 'spears'"),
        ([{"give": "seats", "to": "me"}], "a seat cannot be given"),
        ([{"give": "gold", "to": "me.units"}], "this is a seat, or nobody"),
        ([{"for": "me", "do": []}], "where a list is needed"),
        (
            [{"do": [{"let": "n", "be": 1}]}, {"gain": "gold", "amount": "n"}],
            r"\[1\].amount: `n` is not",
        ),
        ([{"let": "n", "be": 1, "if": "me"}], "it gives a name"),
        ([{"let": "me", "be": 1}], "means something already"),
        ([{"say": "{d6} coins"}], "cannot be rolled here"),
        (
            [{"roll": "hurt"}],
            r"tables.hurt.rows\[0\].effects\[0\].amount: .*each_turn\[0\] leads here",
        ),
        (
            [{"roll": "hurt", "on": "units"}, {"roll": "hurt", "on": "holdings"}],
            "holding has no 'size'",
        ),
    ],
)
def test_a_mistake_in_an_effect_is_named(effects, problem):
    tables = {"hurt": HURT} if "roll" in effects[0] else {}
    with pytest.raises(Malformed, match=problem):
        checked(each_turn=effects, tables=tables)


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        (
            {"fields": {"worth": {"formula": "me.rating"}}},
            "depends on itself: .*rating reads worth",
        ),
        ({"fields": {"worth": {"formula": "2d6 + 1"}}}, "worth.formula: `2d6` cannot be rolled"),
        ({"fields": {"worth": {"limit": 3}}}, "has no formula"),
        ({"fields": {"gold": {"name": "Gold", "of": "seats"}}}, "means something already"),
        ({"things": {"axe": {"cost": {"gold": "d6"}}}}, "things.axe.cost.gold: `d6` cannot be"),
        ({"things": {"axe": {"fields": {"crop": 1}}}}, "only holdings have this field"),
        ({"holdings": {"ford": {"spare": True}}}, "has no owner"),
        ({"newcomer": {"fields": {"standing": -3}}}, "under the least"),
    ],
)
def test_a_mistake_in_a_field_or_a_price_is_named(keys, problem):
    with pytest.raises(Malformed, match=problem):
        checked(**keys)


def test_check_gives_each_mistakes_line_and_warns_of_braces(hongo, tmp_path):
    file = tmp_path / "mine.toml"
    head = 'extends = "open/league"\n[tables.luck]\nname = "Luck"\n'
    file.write_text(head + 'rows = [{ upto = 6, text = "A {curly} tale." }]\n')
    [warning] = hongo("check", str(file), "--json").json["warnings"]
    assert warning["problem"].startswith("nothing leads here, and `curly` is not known")
    action = '[actions.a]\nname = "A"\neffects = [\n{ roll = "luck" },\n%s]\n'
    file.write_text(file.read_text() + action % "")
    assert "{curly} will stay as it is written" in str(hongo("check", str(file), "--json").json)
    file.write_text(
        head
        + 'rows = [{ upto = 6, text = "A." }]\n'
        + action % '{ do = [{ say = "{me.nmae}" }] },\n'
    )
    result = hongo("check", str(file), code=1)
    assert "line 9, actions.a.effects[1].do[0].say" in result.err and "mean 'name'" in result.err


ATOMS = [
    *("me", "it", "seats", "spares", "things", "campaign", "nobody", "round", "0", "7", "2d6"),
    *("'x'", "True", "999999999999", "me.units", "me.gold", "__import__", "()", "None", "\0"),
]
FIELD_NAMES = [
    *("units", "captor", "owner", "gear", "cost", "gold", "worth", "rating", "skills", "name"),
    *("holdings", "battles", "crop", "doom", "__class__", "__globals__", "format", "board"),
]
SHAPES = [
    *("{a}.{f}", "{a}.{f}", "{a}.{f}", "({a} // {b})", "({a} * {b})", "({a} or {b})", "{a}[{b}]"),
    *("len({a})", "sum(x.{f} for x in {a})", "[x for x in {a} if {b}]", "({a} if {b} else {a})"),
    *("({a} == {b})", "({a} in {b})", "set({a})", "max({a})", "{a}[:{b}]", "({a}, {b})", "-{a}"),
    *("open({a})", "(lambda: {a})", "f'{{{a}}}'", "({a} ** {b})", "(x := {a})", "{a}.{f}()"),
]


def some_formula(dice, depth):
    if not depth:
        return dice.choice(ATOMS)
    a, b = (some_formula(dice, dice.randrange(depth)) for _ in "ab")
    return dice.choice(SHAPES).format(a=a, b=b, f=dice.choice(FIELD_NAMES))


def is_plain_data(value):
    items = value if type(value) is list else [value]
    return all(type(item) in (int, bool, str, type(None)) for item in items)


def test_any_formula_is_refused_or_fails_by_name_or_gives_plain_data(monkeypatch):
    game, dice, values = game_of(), Random(16), 0
    world = CampaignWorld(game.ruleset.board(game.state))
    names = for_seat("red") | {"it": Bound(PIECE, "foot")}
    world.bound("", "1", names)
    for door in ("open", "eval", "exec"):
        monkeypatch.setattr(builtins, door, None)
    for _ in range(4000):
        text = some_formula(dice, dice.randrange(1, 4))
        try:
            world.language.formula(text, scope_of(names), ANYTHING, rolls=True)
            found = world.bound("here", text, names, roll=lambda _: 3)
        except (Malformed, FileFault):
            continue
        assert is_plain_data(found.value) and type(world.words(*found)) is str, text
        values += 1
    assert values > 100


SOME = [
    "me",
    "it",
    "x",
    "seats",
    "me.units",
    "units",
    "me.captives",
    "holdings",
    "spares",
    "things",
]
NUMBERS = [2, "d3 - 1", "x", "len(me.units)", "4 // me.standing", "it.figures"]
NAMED = ["gold", "xp", "figures", "standing", "crop", "doom", "axe", "spears", "skills"]
# Every key of an effect, with values to try. None stands for more effects.
VALUES = {
    "gain": NAMED,
    "lose": NAMED,
    "set": [*NAMED, "x", "name", "kind", "fate", "captor"],
    "give": ["gold", *SOME],
    "remove": SOME,
    "mark": ["fog", "xp.luck"],
    "roll": ["luck"],
    "draw": ["omens"],
    "discard": ["me.hand", "'omen'"],
    "fight": ["raid"],
    **{
        key: ["{me} and {seats}", "{x}", "{it.captor.name}"]
        for key in ("task", "say", "choose", "ask", "name")
    },
    **{key: ["x"] for key in ("let", "pick", "as")},
    **dict.fromkeys(("on", "for", "from"), SOME),
    **dict.fromkeys(("amount", "repeat", "modifier"), NUMBERS),
    **{key: ["me.gold > 3", "it", "d6 > 3", "x"] for key in ("if", "where")},
    **{
        key: [*NUMBERS, "me", "nobody", "seats[1]", "'dead'", "''", "['a']"] for key in ("be", "to")
    },
    "by": ["umpire", "chance", "seats[1]", "nobody"],
    "value": ["Dodge", 1],
    "one": [True],
    "keep": [True],
    "seen_by": ["all", "team", "owner", "umpire"],
    "lasts": ["turn"],
    "unless": ["axe"],
    **dict.fromkeys(("do", "else", "options")),
}
NEEDED = {"set": ["to"], "give": ["to"], "let": ["be"], "pick": ["from"], "choose": ["options"]}


def some_effect(dice, depth=2, verb=None):
    verb = verb or dice.choice([verb for verb in VERBS if depth or verb not in ("do", "choose")])
    may = [key for key in (*TAKES.get(verb, ()), *ANY_VERB) if depth or key != "else"]
    keys = [key for key in may if dice.random() < (0.6 if key in ("on", "for") else 0.15)]

    def value(key):
        if key == "options":
            return [{"name": name, "cost": {"gold": 1}, "do": value("do")} for name in "AB"]
        return dice.choice(VALUES[key]) if VALUES[key] else [some_effect(dice, depth - 1)]

    return {key: value(key) for key in (verb, *NEEDED.get(verb, ()), *keys)}


def test_any_effects_that_pass_the_check_run_or_fail_by_name():
    dice, ran = Random(16), set()
    card = {"name": "Omen", "text": "For {me}.", "effects": [{"gain": "doom"}]}
    luck = {
        "name": "Luck",
        "rows": [{"upto": 3, "text": "Bad."}, {"upto": 6, "text": "{me} wins."}],
    }
    game = game_of(tables={"luck": luck}, decks={"omens": {"cards": {"omen": card}}})
    file = game.ruleset.scenario_of(game.state)
    keys = {key: game.state.scenario[key] for key in ("tables", "decks")}
    for n in range(12):
        effects = dice.choice([[], [{"let": "x", "be": 2}], [{"pick": "x", "from": "me.units"}]])
        while len(effects) < 8:
            effect = some_effect(dice, verb=VERBS[(n * 7 + len(effects)) % len(VERBS)])
            tried = [*effects, dice.choice([effect, {"for": "me.units", "do": [effect]}])]
            if not any(mistakes_of(file, tried)):
                effects = tried
                ran |= effect.keys()
        game = game_of(*effects, **keys)
        try:
            game.send("red", "do", action="try")
            while paused := [each for each in game.prompts if each.lane]:
                game.send(paused[0].seat, "choose", option=paused[0].offers[0].values("option")[0])
        except Refused as refusal:
            assert "The formula at actions.try.effects" in refusal.message, effects
        assert all(game.sheet(name) is not None for name in ("roster", "seats", "holdings"))
        assert game.story() and game.verifies()
    assert ran >= set(VERBS)


def test_every_key_is_tried():
    assert set(VALUES) == set(Effect.__struct_encode_fields__)


def mistakes_of(file, effects):
    action = replace(file.actions["try"], effects=convert(effects, list[Effect]))
    return replace(file, actions={"try": action}).mistakes()


def test_every_effect_in_the_manual_is_sound():
    manual = page("language.md")
    file = tomllib.loads(blocks(manual, "toml")[0])
    examples = re.findall(
        r"^\| `(\{ .* \})` \|", manual.partition("\n## Effects")[2].partition("\n#")[0], re.M
    )
    effects = [tomllib.loads(f"it = {each}")["it"] for each in examples]
    assert {verb for verb in VERBS for each in effects if verb in each} == set(VERBS)
    keys = {
        "seats": [*file["seats"], {"id": "owls", "name": "Owls"}],
        "fields": {"skills": FIELDS["skills"]},
        "things": {"axe": {"name": "Axe"}},
        "tables": {"wounds": HURT},
        "decks": {"events": {"cards": {"calm": {"name": "Calm"}}}},
        "battles": {"raid": {"name": "Raid"}},
        "after": {"won": effects[:20], "lost": effects[20:]},
    }
    assert registry.scenario(merged(file, keys))


@pytest.mark.parametrize(
    ("effect", "problem"),
    [
        ({"discard": "me.units"}, "a card's id"),
        ({"for": "me.units", "as": "p", "where": "it.xp > 0", "do": []}, "calls each of them p"),
    ],
)
def test_a_likely_slip_is_told_its_cure(effect, problem):
    game = game_of()
    [found] = mistakes_of(game.ruleset.scenario_of(game.state), [effect])
    assert problem in found.message
