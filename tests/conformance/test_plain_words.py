"""No machine's word reaches a player, by any outlet of any shipped game."""

import re
from itertools import islice

import pytest

from battles.engine.play.catalogue import deeds_of, scenario_ids
from battles.engine.story.headings import COMMON_DEEDS
from battles.engine.umpire.parsing import COMMON
from campaign import registry
from campaign.bots.autoplay import next_move
from campaign.reading import sheets
from campaign.reading.changed import changed_since
from campaign.reading.sight import Sight
from campaign.reading.story import story
from campaign.reading.views import view
from campaign.reading.why import why
from tests.driving import Driver

SHIPPED = [r for r in registry.rulesets() if r.package.startswith(("battles", "campaign"))]
LEAGUE = {
    "extends": "open/league",
    "seats": [{"id": "s1", "name": "Ants"}, {"id": "s2", "name": "Bees"}],
    "resources": {"gp": {"name": "Crowns", "start": 9, "income": "d6"}},
    "fields": {"rep": {"name": "Renown", "aftermath": True}},
    "newcomer": {"units": [{"name": "Foot", "figures": 10}]},
}
MACHINES = r"\w_\w|\b(null|None|true|false|True|False)\b|[\[\]{}`]|\b(yes|no) → "


def slips(text, state):
    """An id counts if nobody would say it: it has a digit or a dash, or is a file's short form."""
    names = " ".join(map(state.name, ids := [*state.seats, *state.pieces, *state.removed])).lower()
    odd = {id for id in ids if re.search(r"[-\d]", id) and id not in names} | {"gp", "rep"}
    return [*re.findall(MACHINES, text), *odd.intersection(re.findall(r"[\w-]+", text))]


def as_play_goes_on(game, inputs):
    """Each player's preview of their move, and their prompts and alerts before it."""
    for _ in range(inputs):
        if (move := next_move(game.game)) is None:
            return
        at, seat, input = move
        if at.id == game.id and seat != "umpire":
            seen = view(Sight(at, seat))
            yield from (*seen.alerts, *(prompt.text for prompt in seen.prompts))
            preview = game.service.preview(at.id, seat, input)
            yield from (each.text for each in (*preview.story, *preview.changes))
            yield preview.stops_at
        game.service.act(at.id, seat, input)


def afterwards(sight):
    for told in story(sight, changes=False):
        assert ": " not in told.heading
        yield from (told.heading, *(line.text for line in told.story))
    for changed in changed_since(sight, -1):
        yield from (changed.text, *(each.text for each in (*changed.changes, *changed.others)))
    for name in sheets.sheet_names(sight):
        for row in sheets.in_words(sight, sheets.sheet(sight, name)):
            for column in row.keys() - {"id", "rule"}:
                yield f"{sheets.title(sight.labels, column)} {row[column] or ''}"
    state = sight.state
    counts = (f"{holder}.{id}" for holder, held in state.counts.items() for id in held)
    own = (piece.id for piece in state.pieces.values() if piece.side == sight.seat)
    for name in (*islice(counts, 3), *islice(own, 2)):
        answer = why(sight, name)
        yield from (answer.label, answer.text, *(cause.text for cause in answer.causes))


@pytest.mark.parametrize(
    "scenario", [*(scenario_ids(r)[0] for r in SHIPPED), pytest.param(LEAGUE, id="league")]
)
def test_a_player_reads_only_names_and_words(service, scenario):
    game = Driver.start(service, scenario)
    said = [*as_play_goes_on(game, 14)]
    state = game.state
    said += afterwards(Sight(game.game, seat := next(iter(state.seats))))
    game.power("rewind", to=1)
    said += afterwards(Sight(game.game, seat))
    assert len(set(said)) > 20
    assert {text for text in said if slips(text, state)} == set()


@pytest.mark.parametrize(
    "text", ["Ants: gp +5.", "Won by s1.", "Played_on", "Winner: None", "Foot: acted: no → yes"]
)
def test_a_machines_word_is_noticed(service, text):
    assert slips(text, Driver.start(service, LEAGUE).state)


@pytest.mark.parametrize("ruleset", SHIPPED, ids=lambda ruleset: ruleset.name)
def test_every_input_has_a_deed_that_names_its_own_fields(ruleset):
    deeds, kinds = {**COMMON_DEEDS, **deeds_of(ruleset)}, COMMON | ruleset.input_types
    assert kinds.keys() - deeds.keys() == set()
    for type, kind in kinds.items():
        fields = {*kind.__struct_encode_fields__, *["battle"] * (type == "submit")}
        assert set(re.findall(r"\{(\w+)\}", deeds[type])) <= fields, type
        assert "{" not in deeds[type].split("|")[-1], type
