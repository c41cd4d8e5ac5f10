"""Every combination of a plain effect's keys, in each campaign that has effects.

Each is turned away by `hongo check`, or else does something where it can, and says so where it
cannot. These are the keys that hold no formula. `test_language_mistakes.py` tries them all.
"""

from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from battles.effects import Effect, RollTable, Row
from battles.engine import GAME, Malformed, Table
from battles.engine.log.events import Noted
from battles.engine.play.catalogue import merged
from battles.engine.play.chance import Seeded
from battles.engine.play.procedure import Run
from battles.engine.schema.errors import AgainstTheRules
from battles.engine.umpire.referee import start
from campaign import registry
from campaign.kit.effects import changing, queue, running
from campaign.kit.effects.keys import wrong_keys
from campaign.kit.effects.places import PLAIN_KEYS
from campaign.rules.expedition.cards import OnTheMarch
from campaign.rules.open_campaign.effects.happenings import Happenings
from campaign.service import Service
from tests.campaign.rules.expedition.club import VILLAGE, Club
from tests.campaign.rules.open_campaign.small import FILE, Campaign

pytestmark = pytest.mark.xdist_group("effects")

VERBS = ("gain", "lose", "mark", "roll", "draw", "fight", "task")
ROW = {"upto": 6, "text": "Luck."}


class Walk(NamedTuple):
    """`scenes` are scenarios, each with marks to put on its pieces. `values` are by key."""

    seat: str
    host: object
    scenes: list
    values: dict


def open_scene(ash, *, xp, herb=0, gear=(), **more):
    units = [
        {"id": id, "name": id, "kind": "spears", "fields": {"xp": xp, "morale": xp}, **more}
        for id in ("foot", "pikes")
    ]
    leaders = [
        {"id": id, "name": id, "kind": "chief", "fate": fate, "fields": {"xp": xp}}
        for id, fate in (("ash", ash), ("oak", ash), ("elm", "captured"), ("yew", "captured"))
    ]
    for member in (*units, *leaders):
        member["gear"] = list(gear)
    red = {"id": "red", "name": "Red", "units": units, "leaders": leaders[: 4 if xp else 2]}
    keys = {
        "seats": [red, FILE["seats"][1]],
        "resources": {"gold": {"start": 4 * xp, "limit": 12}},
        "things": {"herb": {"name": "herb", "start": herb}},
        "fields": {"morale": {"name": "Morale", "of": "units", "limit": 3}},
        "kinds": {"chief": {"name": "Chief", "leader": True}},
        "decks": {"events": {"cards": {"calm": {"name": "Calm", "copies": 9 * bool(xp)}}}},
        "tables": {"luck": {"name": "luck", "rows": [ROW | {"effects": [{"gain": "herb"}]}]}},
    }
    subjects = {"fought": ["foot", "pikes", "ash"], "leader": ["ash"]} if xp else {}
    return merged(FILE, keys), {GAME: {"_subjects": subjects}}


def with_fog(scene):
    scenario, marks = scene
    weather = {"fog": True, "morale": True}
    ids = ("foot", "pikes", "ash", "oak", "elm", "yew", "a", "b", "c", "d")
    return scenario, marks | {id: {"fog": True} for id in ids} | {GAME: marks[GAME] | weather}


def expedition_scene(figures, food, tents=0, kinds=("regular-cavalry", "porters")):
    two_each = zip("abcd", (*kinds, *kinds), strict=True)
    keys = {
        "extends": "expedition/wilkinson",
        "force": [
            {"id": id, "name": id, "kind": kind, "figures": figures} for id, kind in two_each
        ],
        "leaders": [{"id": "wilkinson", "name": "Wilkinson", "kind": "regular-leader"}],
        "baggage": ["ox-wagon"] * bool(food),
        "stores": {"food": food, "tents": tents, "ammunition": 0, "beads": 0, "wire": 0},
        "opening": {"turn": 2, "supplies_checked": True},
        "tables": {"luck": {"name": "luck", "rows": [ROW | {"effects": [{"gain": "rum"}]}]}},
    }
    return keys, {GAME: {}}


COMMON = {"amount": [0, 2, "d3-1"], "one": [True], "lasts": ["turn"], "roll": ["luck"]}
COMMON["task"] = ["name the ruin"]
WALKS = {
    "open-campaign": Walk(
        "red",
        lambda t: Happenings(t, t.lane),
        [
            open_scene("survived", xp=1, figures=5, gear=["herb"]),
            open_scene("survived", xp=1, figures=5, herb=2),
            with_fog(open_scene("escaped", xp=3)),
            open_scene("dead", xp=0),
        ],
        {
            **COMMON,
            "gain": ["gold", "figures", "morale", "xp"],
            "lose": ["gold", "herb", "figures", "morale"],
            "mark": ["fog", "morale", "morale.cold", "fate"],
            "draw": ["events"],
            "fight": ["raid"],
            "value": [False, 2, "dead"],
            "on": ["all", "units", "leaders", "fought", "leader", "captives", "spears", "chief"],
            "unless": ["herb"],
        },
    ),
    "expedition": Walk(
        "wilkinson",
        OnTheMarch,
        [
            expedition_scene(3, food=3),
            expedition_scene(3, food=3, tents=1),
            with_fog(expedition_scene(None, food=4)),
            expedition_scene(None, food=0, kinds=("tribal-infantry",) * 2),
        ],
        {
            **COMMON,
            "gain": ["food", "figures"],
            "lose": ["food", "tents", "figures"],
            "mark": ["fog", "figures", "discipline.omens", "territory", "load.more", "hungry"],
            "draw": ["event", "object"],
            "fight": ["jungle-ambush"],
            "value": [False, 2, "hostile"],
            "on": ["units", "mounted", "baggage", "porters"],
            "unless": ["tents"],
        },
    ),
}


@cache
def scenes(name):
    found = []
    for source, marks in WALKS[name].scenes:
        ruleset, whole = registry.scenario(source)
        state = start(ruleset, whole, Seeded("effects")).state
        t = Table(ruleset.scenario_of(state), Run(state, Seeded("effects")))
        for piece in filter(None, map(t.find, marks)):
            for mark, value in marks[piece.id].items():
                t.mark(piece, mark, value)
        found.append(t)
    return found


@cache
def well_formed(name):
    """Each verb with every choice of the other keys, less those that no campaign takes."""
    values = WALKS[name].values
    others = [key for key in values if key not in VERBS]
    found = []
    for verb, rest in product(VERBS, product(*([None, *values[key]] for key in others))):
        keys = {key: value for key, value in zip(others, rest, strict=True) if value is not None}
        effects = [Effect(**{verb: word}, **keys) for word in values[verb]]
        found += [effect for effect in effects if not any(wrong_keys("", effect))]
    return found


def passes_the_check(name, effect):
    scenario = scenes(name)[0].scenario
    table = RollTable(name="it", rows=[Row(upto=6, text="It.", effects=[effect])])
    lean = {"event_deck": {}} if name == "expedition" else {}
    scenario = replace(scenario, tables=scenario.tables | {"it": table}, **lean)
    try:
        scenario.check()
        errors = list(scenario.idle_entries())
    except Malformed as error:
        errors = [error]
    assert all(error.key.startswith("tables.it.rows[0].effects[0].") for error in errors)
    return not errors


@cache
def accepted(name):
    return [effect for effect in well_formed(name) if passes_the_check(name, effect)]


def position(state):
    pieces = {
        id: {mark: v for mark, v in piece.marks.items() if not mark.startswith("_effects")}
        for id, piece in state.pieces.items()
    }
    counts = {(who, id): n for who, held in state.counts.items() for id, n in held.items() if n}
    return pieces, counts, state.lapsing


def outcomes(name, effect):
    """For each scene: what it left if that differs, and whether the story says that it is idle."""
    walk, found = WALKS[name], []
    for scene in scenes(name):
        run = Run(scene.state.copy(), Seeded("effects"))
        t = Table(scene.scenario, run)
        queue.queue_effects(t, [effect], walk.seat, "the trial")
        while queue.QUEUE.next(t.game):
            running.next_effect(t, walk.host(t))
        notes = " ".join(event.text for event in run.events if isinstance(event, Noted))
        after = position(run.state)
        said = "comes to nothing" in notes or "does no harm" in notes
        found.append((after if after != position(scene.state) else None, said))
    return found


def silent(name, effects):
    return [e for e in effects if any(not (left or said) for left, said in outcomes(name, e))]


def never_work(name, effects):
    """Dice can come to 0 in every scene, so those are left out."""
    sure = [effect for effect in effects if isinstance(effect.amount, int)]
    return [effect for effect in sure if not any(left for left, _ in outcomes(name, effect))]


@pytest.mark.parametrize("name", WALKS)
def test_every_key_is_walked(name):
    assert set(WALKS[name].values) == PLAIN_KEYS


@pytest.mark.parametrize("name", WALKS)
def test_a_sample_of_those_that_pass_the_check_can_work_and_are_never_silent(name):
    sample = [e for e in Random(name).sample(well_formed(name), 150) if passes_the_check(name, e)]
    assert sample
    assert silent(name, sample) == never_work(name, sample) == []


@pytest.mark.thorough
@pytest.mark.parametrize("name", WALKS)
def test_an_effect_does_something_or_says_that_it_did_not(name):
    assert {verb for verb in VERBS for e in accepted(name) if getattr(e, verb)} == set(VERBS)
    assert silent(name, accepted(name)) == []


@pytest.mark.thorough
@pytest.mark.parametrize("name", WALKS)
def test_an_effect_that_could_never_do_anything_fails_the_check(name):
    assert never_work(name, accepted(name)) == []


@pytest.mark.thorough
@pytest.mark.parametrize("name", WALKS)
def test_each_key_that_a_verb_takes_makes_a_difference(name):
    plain, taken, matters = Effect(), set(), set()
    known = set(map(repr, accepted(name)))
    for effect in accepted(name):
        verb = next(verb for verb in VERBS if getattr(effect, verb))
        for key in PLAIN_KEYS - set(VERBS):
            without = replace(effect, **{key: getattr(plain, key)})
            if without != effect and (verb, key) not in matters:
                taken.add((verb, key))
                if repr(without) not in known or outcomes(name, without) != outcomes(name, effect):
                    matters.add((verb, key))
    assert taken == matters


def test_the_walk_finds_an_effect_that_is_passed_over_in_silence(monkeypatch):
    monkeypatch.setattr(running, "why_idle", lambda *_: "")
    monkeypatch.setattr(changing, "_able", lambda d, there, able: able)
    effect = Effect(gain="figures", on="units", one=True)
    assert silent("open-campaign", [effect]) == [effect] == silent("expedition", [effect])


def test_the_walk_finds_an_effect_that_the_check_should_have_refused():
    effects = [Effect(gain="figures", on="leaders"), Effect(mark="fate", value="dead", on="units")]
    assert never_work("open-campaign", effects) == effects
    assert not any(passes_the_check("open-campaign", effect) for effect in effects)


RECRUIT = {"gain": "figures", "on": "units", "one": True}


def with_action(*effects, cost=2, **keys):
    action = {"name": "Recruit", "cost": {"gold": cost}, "times": 9, "effects": list(effects)}
    return Campaign.of(Service(None), actions={"recruit": action}, **keys)


def offered(game, seat):
    offers = (offer for p in game.prompts if p.seat == seat for offer in p.offers)
    return next(offer for offer in offers if offer.type == "do").values("action")


@pytest.mark.rule("campaign.actions")
def test_an_action_picks_among_those_who_can_gain_and_is_refused_when_nobody_can():
    game = with_action(RECRUIT)
    game.power("correct", set={"foot.figures": 7})
    for _ in range(3):
        game.send("red", "do", action="recruit")
    assert (game["foot.figures"], game["mob.figures"], game["red.gold"]) == (10, 4, 4)
    assert (offered(game, "red"), offered(game, "blue")) == (["raid"], ["raid", "recruit"])
    with pytest.raises(AgainstTheRules, match="nobody can gain any more figures"):
        game.send("red", "do", action="recruit")
    assert game["red.gold"] == 4
    game.power("overrule", seat="red", input={"type": "do", "action": "recruit"})
    assert "An effect of Recruit comes to nothing: nobody can gain any more figures." in game.told


def test_an_action_is_judged_by_the_stores_that_its_cost_leaves():
    game = with_action({"gain": "gold", "amount": 5}, resources={"gold": {"limit": 10}})
    game.send("red", "do", action="recruit")
    assert game.ledger("red", "gold")[1:] == [(-2, "Recruit"), (2, "Recruit")]


def test_a_row_that_its_dice_cannot_reach_is_warned_of_and_the_file_still_runs(hongo, tmp_path):
    rows = '[{ upto = 6, text = "Low." }, { upto = 12, text = "High." }]'
    file = tmp_path / "luck.toml"
    file.write_text(f'extends = "open/campaign"\n[tables.luck]\nname = "Luck"\nrows = {rows}\n')
    [warning] = hongo("check", str(file), "--json").json["warnings"]
    assert (warning["key"], "1d6 gives 1 to 6" in str(warning)) == (
        "tables.luck.rows[1].upto",
        True,
    )
    assert hongo("new", str(file), "--json").json["id"]


def test_a_house_rule_answers_only_for_the_idle_effects_that_it_brings():
    idle = {"gain": "figures", "on": "leaders"}
    game = with_action(idle)
    game.power("house-rule", set={"options.turns": 5})
    with pytest.raises(Malformed, match=r"each_turn\[0\].on: a leader is one figure"):
        game.power("house-rule", set={"each_turn": [idle]})
    assert game.service.fork(game.id) and game.verifies()


def test_the_expeditions_own_marks_reach_the_roster_and_the_briefing():
    effects = [{"mark": "fog"}, {"mark": "footsore", "on": "irregular-infantry"}]
    club = Club(battles={VILLAGE: {"before": effects}}).fight()
    roster = {row["id"]: row["notes"] for row in club.ruleset.sheets["roster"](club.board)}
    assert [id for id in roster if "footsore" in roster[id]] == ["askaris-1", "askaris-2"]
    assert "Fog." in club.mark("battle-1", "briefing.wilkinson")
