"""Every key of every ruleset's scenario, against what its rules are seen to read.

A house rule may be allowed only on a key that is read afterwards. So a new key that only set-up
reads, or that nothing reads, fails here until its ruleset's `keys` says so.
"""

import ast
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest
from msgspec import defstruct, structs

from battles.engine import Partial, Settled, Unread
from battles.engine.play.catalogue import scenario_ids
from campaign import registry
from campaign.setting_up.scenario_forms import house_rule_form
from tests.conformance.tracing import SET_UP, every_key, trace
from tests.sampling import sampled

pytestmark = pytest.mark.xdist_group("scenario keys")

RULESETS = [
    *("antares", "kings", "mordheim", "open-table", "passage", "tusk"),
    *("expedition", "open-campaign", "warband"),
]
TRACED = sampled(RULESETS, quick=("mordheim", "open-table", "tusk", "warband"))
THE_ENGINES = {"id", "ruleset", "unit", "name", "about", "real_dice"}
# A briefing's house rule is itself told to the seat, in the story.
TOLD = {"open-table": {"private"}}
# A key that set-up reads must be seen to be read again, so a game has to come to its rule.
VARIANTS = {
    "mordheim": [{"extends": "mordheim/sandstorm", "tables": {"mirage": ["oasis"] * 11}}],
    "open-campaign": [
        {
            "extends": "open/league",
            "newcomer": {"units": [{"name": "Foot"}]},
            "resources": {"gold": {"name": "Gold"}},
            "things": {"rope": {"name": "Rope"}},
        }
    ],
}
NOT_RULES = {"scenario.py", "validation.py", "keys.py", "roster.py", "set_up.py"}


@cache
def traces(name):
    sources = [*scenario_ids(registry.find(name)), *VARIANTS.get(name, ())]
    return [trace(source, "keys") for source in sources]


@cache
def words_in_the_rules(package):
    """Every attribute and string in the code that plays a game, the shared parts included."""
    return words_in(package) | words_in("battles.effects") | words_in("campaign.kit")


@cache
def words_in(package):
    paths = Path(files(package)).rglob("*.py")
    trees = [ast.parse(p.read_text("utf-8")) for p in paths if p.name not in NOT_RULES]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    return {node.attr for node in nodes if isinstance(node, ast.Attribute)} | {
        node.value for node in nodes if isinstance(node, ast.Constant)
    }


def is_noted(key, notes, kinds):
    return any(key[: len(k)] == k for note in notes if isinstance(note, kinds) for k in note.keys)


def allowed_in_vain(ruleset):
    """The keys on which a house rule is taken, at some stage after which nothing reads them."""
    games = traces(ruleset.name)
    ever = set().union(*(game.read_from(SET_UP) for game in games))
    for_new_pieces = set().union(*(game.read_for_new_pieces for game in games))
    keys = [
        k for k in every_key(ruleset) if k[0] not in THE_ENGINES | TOLD.get(ruleset.name, set())
    ]
    found = set()
    for stage, board in [pair for game in games for pair in game.boards.items()]:
        notes = list(ruleset.keys(board))
        later = set().union(*(game.read_from(stage) for game in games if stage in game.boards))
        for key in keys:
            if key in later or is_noted(key, notes, Settled | Unread):
                continue
            if key in for_new_pieces and is_noted(key, notes, Partial):
                continue
            # These few games do not come to every rule, and then its code must at least name it.
            if key in ever | for_new_pieces or key[-1] not in words_in_the_rules(ruleset.package):
                found.add(".".join(key))
    return found


def test_those_are_all_the_rulesets():
    shipped = [r.name for r in registry.rulesets() if r.package.startswith(("battles", "campaign"))]
    assert sorted(shipped) == sorted(RULESETS)


@pytest.mark.parametrize("name", TRACED)
def test_a_key_that_a_house_rule_may_change_is_read_afterwards(name):
    assert allowed_in_vain(registry.find(name)) == set()


@pytest.mark.parametrize(
    ("name", "forgotten"),
    [
        ("open-table", {"seats.*.name", "counters.*.start"}),
        ("warband", {"options.players", "first_round"}),
        pytest.param(
            "expedition", {"stores", "options.tembe_supplies", "table"}, marks=pytest.mark.thorough
        ),
        ("mordheim", {"options.terrain_each", "distances.mirages_apart"}),
        ("tusk", {"herd.count", "entry.by", "beasts.*.letters"}),
    ],
)
def test_a_key_that_is_spent_and_not_noted_is_found(name, forgotten):
    traces(name)
    assert forgotten <= allowed_in_vain(replace(registry.find(name), keys=lambda board: ()))


def test_a_new_key_that_nothing_reads_is_found():
    tusk = registry.find("tusk")
    grown = defstruct("Grown", [("weather", str, "")], bases=(tusk.scenario,), kw_only=True)
    assert allowed_in_vain(replace(tusk, scenario=grown)) == {"weather"}


def leads_somewhere(noted, key):
    """A note may name one entry where the type has `*`, or a part of what is handed on whole."""
    return all(part in (name, "*") for name, part in zip(noted, key, strict=False))


@pytest.mark.parametrize("name", TRACED)
def test_every_note_is_about_a_key_that_exists(name):
    ruleset = registry.find(name)
    keys = every_key(ruleset)
    boards = [board for game in traces(name) for board in game.boards.values()]
    noted = {key for board in boards for note in ruleset.keys(board) for key in note.keys}
    assert [k for k in noted if not any(leads_somewhere(k, key) for key in keys)] == []


def asked(fields, above=()):
    for field in (field for field in fields if field.kind != "fixed"):
        key = (*above, field.name)
        yield key
        if field.kind == "each":
            yield from asked([structs.replace(field.fields[0], name="*")], key)
        elif field.kind in ("group", "rows"):
            yield from asked(field.fields, (*key, "*") if field.kind == "rows" else key)


@pytest.mark.parametrize("name", TRACED)
def test_the_form_asks_for_every_key_that_is_not_refused_and_no_other(name):
    ruleset = registry.find(name)
    keys = {k for k in every_key(ruleset) if k[0] not in (*THE_ENGINES, "muster")}
    for board in [board for game in traces(name) for board in game.boards.values()]:
        notes = list(ruleset.keys(board))
        allowed = {key for key in keys if not is_noted(key, notes, Settled | Unread)}
        assert keys & set(asked(house_rule_form(ruleset, board.state).fields)) == allowed
