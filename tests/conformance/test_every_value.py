"""Every value that an umpire can name either takes effect, or is refused with the way to do it."""

import ast
import inspect
import re
import sys
from dataclasses import replace
from functools import cache

import pytest

from battles.engine import GAME, Mark, Settable
from battles.engine.play.forms import field_for
from battles.engine.play.settable import ANY_PIECE
from battles.engine.schema.decoding import read
from battles.engine.story.values import Path, values
from battles.engine.umpire.correctable import Correctable
from campaign import registry
from campaign.reading.powers import correctable, power_forms
from tests.conformance.walking import GAMES, REFUSALS, every_name, moments, other_value, sort_of
from tests.sampling import sampled

pytestmark = pytest.mark.xdist_group("every value")

# A refusal says what to do: it has one of these words.
A_WAY = re.compile(
    r"correct|amend|rewind|remove|give|set it|rub out|move|add |send|land|reveal|declare|leave|"
    r"name |it has|is set on|choose from|did you mean|too,|draw it|put |end the game|turn the|"
    r"approved|set `|house rule|drop its|its counts are|say which|mark it",
    re.I,
)


WALKED = sampled(GAMES, quick=("open-campaign", "open-table", "tusk", "warband"))
TIRED = Mark("tired", bool, default=False)

# These stay on a piece as a record, once the rules have finished with them.
ONLY_A_RECORD = {
    "expedition": {("battle", "territory"), ("battle", "briefing")},
    "mordheim": {("unit", "under")},
    "open-campaign": {("battle", "briefing")},
    "warband": {("battle", "briefing")},
}


def every_moment(name, seeds):
    for n in range(seeds):
        for scenario, inputs in GAMES[name].items():
            yield from moments(scenario, inputs * (1 if n == 0 else 4), f"values {n}")


def fresh_pieces(name, seeds):
    """Each moment that shows a new sort of piece, with one piece of each such sort."""
    seen = set()
    for moment in every_moment(name, seeds):
        state, fresh = moment.state(), []
        for piece in (*state.pieces.values(), *state.removed.values()):
            sort = sort_of(state, piece), (piece.id == GAME and state.phase)
            if (
                sort not in seen
                and moment.ruleset.stand_in(moment.ruleset.board(state), piece) is piece
            ):
                seen.add(sort)
                fresh.append(piece)
        if fresh:
            yield moment, fresh


def walk(moment, pieces, tried, steps):
    """Gives what is wrong with each value of some pieces, and of the seats along with the game."""
    state, ruleset = moment.state(), moment.ruleset
    offered = {value.name: value for value in correctable(ruleset, state)}
    for piece in pieces:
        owners = [
            piece.id,
            *(dict.fromkeys([*state.counts, *state.seats]) if piece.id == GAME else ()),
        ]
        for owner in owners:
            own = (name.partition(".")[2] for name in offered if name.startswith(f"{owner}."))
            for name in dict.fromkeys([*every_name(ruleset, state, piece), *own]):
                value = offered.get(path := f"{owner}.{name}")
                key = name, value is None, piece.group, owner == piece.id
                key += (bool(state.round) and (value is not None or steps > 1),)
                key += (piece.id in state.pieces, piece.kind if steps > 1 else "")
                if key not in tried:
                    tried.add(key)
                    if wrong := (
                        try_offered(moment, value, steps) if value else try_other(moment, path)
                    ):
                        yield f"{path}, after record {moment.start}: {wrong}"


def try_offered(moment, offered, steps):
    game, before = moment.branch(), moment.state()
    wanted = other_value(offered.field, offered.value)
    try:
        record = game.power("correct", set={offered.name: wanted})
    except REFUSALS as refusal:
        # It may have to agree with another value, and then that one is named.
        together = re.search(r"as well|hero who takes over|at full size|fewer", refusal.message)
        return (
            "" if together else f"the form offers it, and {wanted!r} is refused: {refusal.message}"
        )
    path = Path(*offered.name.split(".", 1))
    if offered.field.kind in ("point", "length"):
        kind = Correctable(game.ruleset, game.ruleset.board(before)).type_at(path)
        wanted = read(kind, wanted, before.unit)
    now = game.state().name(path.owner) if path.name == "name" else values(game.state()).get(path)
    went_on = any(type(event).__name__ in ("Began", "Rolled", "Drew") for event in record.events)
    if now != wanted and not went_on:
        return f"it was set to {wanted!r}, and is {now!r}"
    try:
        game.must_have_a_way_forward(steps)
    except Exception as error:
        return f"after {wanted!r}, the game cannot go on: {error!r} from {error.__cause__!r}"
    return ""


def try_other(moment, name):
    """What no form offers is refused whatever it is given, unless there is nothing to give."""
    known = Correctable(moment.ruleset, moment.ruleset.board(moment.state()))
    path = known.path_of(name)
    kind = known.type_at(path)
    value = other_value(field_for("", kind), values(moment.state()).get(path)) if kind else 1
    try:
        moment.branch().power("correct", set={name: value})
    except REFUSALS as refusal:
        said = A_WAY.search(refusal.message) or "Nothing would fit" in refusal.message
        return "" if said else f"its refusal gives no way: {refusal.message}"
    # The umpire names a new modifier, or a mark that may hold anything, with `mark-piece`.
    is_open = "." in path.name or (kind and field_for("", kind).kind == "any")
    return "" if is_open or str(path) != name else f"no form offers it, and {value!r} is taken"


def wrongs(name, seeds=1):
    tried = set()
    steps = 1 if seeds == 1 else 8
    return [w for at, new in fresh_pieces(name, seeds) for w in walk(at, new, tried, steps)]


def test_every_shipped_ruleset_is_walked():
    assert set(GAMES) == {each.name for each in registry.rulesets() if each.corrections}
    assert all(registry.find(name).corrections for name in registry._shipped())


@pytest.mark.parametrize("name", WALKED)
def test_every_value_takes_effect_or_is_refused_with_a_way(name, request):
    found = wrongs(name, request.config.getoption("seeds"))
    assert not found, "\n".join(found)


def forgotten(ruleset):
    listed = {getattr(key, "name", key) for key in ruleset.corrections.values}
    return [m.name for m in ruleset.declared if m.name[0] != "_" and m.name not in listed]


@pytest.mark.parametrize("name", GAMES)
def test_every_declared_mark_is_listed_in_the_corrections(name):
    assert forgotten(registry.find(name)) == []


def never_read(ruleset):
    """The marks that can be set, and that no rule, sheet or report reads. A map reads labels."""
    read = set()
    for name, module in list(sys.modules.items()):
        is_own = name.startswith((ruleset.package, "campaign.kit", "battles.leaders"))
        if is_own and not name.endswith(".corrections") and ".bot" not in name:
            read |= marks_read_by(module)
    values = ruleset.corrections.values.items()
    names = (key.name for key, how in values if isinstance(key, Mark) and isinstance(how, Settable))
    # A modifier is read with its number.
    return [name for name in names if name.partition(".")[0] not in (*read, "label")]


@cache
def marks_read_by(module):
    read = set()
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        for reader in readers(node):
            found = vars(module).get(reader.id) if isinstance(reader, ast.Name) else None
            marks = found.values() if isinstance(found, dict) else [found]
            read |= {mark.name for mark in marks if isinstance(mark, Mark)}
    return read


def readers(node):
    """What is looked up by `piece[MARK]`, `MARK in piece`, `piece.total(MARK)` or `MARK.name`."""
    match node:
        case ast.Subscript(slice=ast.Subscript(value=family)):
            return [family]
        case ast.Subscript(slice=mark) | ast.Compare(left=mark):
            return [mark]
        case ast.Call(func=ast.Attribute(attr="total"), args=marks):
            return marks
        case ast.Attribute(value=mark, attr="name" | "values" | "items"):
            return [mark]
    return []


@pytest.mark.parametrize("name", GAMES)
def test_the_rules_read_every_mark_that_can_be_set(name):
    assert never_read(registry.find(name)) == []


@pytest.mark.parametrize("name", WALKED)
def test_a_mark_that_the_rules_put_on_a_piece_is_known_to_belong_there(name):
    strays = set()
    for moment, pieces in fresh_pieces(name, 1):
        known = Correctable(moment.ruleset, moment.ruleset.board(moment.state()))
        strays |= {
            (piece.group, mark.partition(".")[0])
            for piece in pieces
            for mark in piece.marks
            if not (known.belongs(piece, mark) or isinstance(known.entry(piece, mark), str))
        }
    assert strays <= ONLY_A_RECORD.get(name, set())


class TestTheWalkCanFail:
    @pytest.fixture
    def tusk(self):
        def with_mark(mark, how):
            ruleset = registry.find("tusk")
            values = ruleset.corrections.values | ({mark: how} if how else {})
            corrections = replace(ruleset.corrections, values=values)
            return replace(ruleset, declared=[*ruleset.declared, mark], corrections=corrections)

        return with_mark

    def wrong_with(self, ruleset, name):
        moment = moments("tusk/escape-from-island-x", 12, "values 0")[3].branch(ruleset)
        base = next(piece for piece in moment.state().pieces.values() if piece.group == "unit")
        offered = {value.name: value for value in correctable(ruleset, moment.state())}
        value = offered.get(path := f"{base.id}.{name}")
        return try_offered(moment, value, 1) if value else try_other(moment, path)

    def test_on_a_mark_that_was_forgotten(self, tusk):
        assert forgotten(tusk(TIRED, None)) == ["tired"]

    def test_on_a_mark_that_no_rule_reads(self, tusk):
        assert never_read(tusk(TIRED, Settable(ANY_PIECE))) == ["tired"]

    def test_on_a_mark_that_is_overwritten(self, tusk):
        how = Settable(ANY_PIECE, then=lambda t, was: t.set(was, TIRED, None))
        assert self.wrong_with(tusk(TIRED, how), "tired") == "it was set to True, and is None"

    def test_on_a_mark_that_stops_the_game(self, tusk):
        how = Settable(ANY_PIECE, then=lambda t, was: t.mark(was, "label", None))
        ruleset = replace(
            tusk(TIRED, how), alerts=lambda b: [p.marks["label"] for p in b.ever("unit")]
        )
        assert "the game cannot go on" in self.wrong_with(ruleset, "tired")

    def test_on_a_form_that_offers_what_is_refused(self, tusk):
        how = Settable(ANY_PIECE, check=lambda board, piece: "never.")
        assert "the form offers it" in self.wrong_with(tusk(TIRED, how), "tired")

    def test_on_a_refusal_with_no_way(self, tusk):
        assert "gives no way" in self.wrong_with(tusk(TIRED, "it just is"), "tired")


@pytest.mark.parametrize("name", WALKED)
def test_every_choice_on_the_forms_for_pieces_works(name, request):
    seeds, tried, wrong = request.config.getoption("seeds"), set(), []
    for moment, _ in fresh_pieces(name, seeds):
        for input, sort in inputs_from_forms(moment):
            if (key := (input["type"], sort)) not in tried:
                tried.add(key)
                if why := try_power(moment, input, 1 if seeds == 1 else 8):
                    wrong.append(f"{input}, after record {moment.start}: {why}")
    assert not wrong, "\n".join(wrong)
    assert {"place-piece", "mark-piece", "remove-piece", "rename"} <= {kind for kind, _ in tried}


def inputs_from_forms(moment):
    state = moment.state()
    at = {"at": [3, 3]} if state.scenario.get("table") else {}
    rest = {
        "place-piece": at,
        "move-piece": {"to": [3, 3]},
        "mark-piece": {"mark": "muddy"},
        "remove-piece": {},
        "rename": {"name": "Another name"},
    }
    for form in power_forms(moment.ruleset, state):
        first = form.fields[0]
        for choice in first.choices if form.type in rest else ():
            piece = state.pieces.get(choice.value) or state.removed.get(choice.value)
            sort = sort_of(state, piece) if piece else (choice.value, bool(state.round))
            if piece and form.type in ("mark-piece", "rename"):
                sort = piece.group
            side = choice.fields.get("side")
            input = {"type": form.type, first.name: choice.value, **rest[form.type]}
            input |= {"side": side.default} if side and side.default else {}
            if form.type == "place-piece" and choice.value in state.removed:
                input.pop("at", None)
            yield input | ({} if form.type == "rename" else {"reason": "a test"}), sort


def try_power(moment, input, steps):
    game, before = moment.branch(), moment.state()
    try:
        record = game.send(input)
        now = game.state()
        game.must_have_a_way_forward(steps)
    except Exception as error:
        return f"{error!r} from {error.__cause__!r}"
    id = input.get("piece") or input.get("id")
    done = {
        "place-piece": lambda: record.events[0].piece.id in now.pieces,
        "move-piece": lambda: (now.pieces.get(id) or now.removed[id]).at != before.pieces[id].at,
        "mark-piece": lambda: now.pieces[id].marks["muddy"],
        "remove-piece": lambda: id in now.removed,
        "rename": lambda: "Another name" in (now.name(id), now.scenario["name"]),
    }
    return "" if done[input["type"]]() else "it changed nothing that lasts"
