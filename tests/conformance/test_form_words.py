"""Every form that a game offers speaks a player's language, and asks nobody for an id."""

import re

import pytest

from campaign.reading.powers import power_forms
from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.campaign.club.league import League
from tests.conformance.walking import GAMES, moments

MACHINE = re.compile(
    r"`|\w_\w|\b(null|ids?|true|false|input|JSON|by default)\b"
    r"|\b(leave it out|left out,|if there are several|if several are|if the umpire sends)"
    r"|^(No unit can|There is none)\.",
    re.IGNORECASE,
)
# Where "None" is what choosing nothing means.
NONE_WILL_DO = {"swings.target", "door", "grapple", "director", "helper", "team", "kind"}
# A troop's kind in another game is that game's own word, and the umpire's mark is any words.
FREE_WORDS = {"kinds.value", "mark"}


def narrowed_names(limits):
    """The fields that get their choices from another's choice, which a page asks only then."""
    for name, limit in limits.items():
        if limit.choices is not None:
            yield name
        yield from narrowed_names(limit.fields)
        for choice in limit.choices or ():
            yield from narrowed_names(choice.fields)


def words_in(choices):
    for choice in choices or ():
        yield from (choice.label, choice.note)
        for limit in choice.fields.values():
            yield from words_in(limit.choices)


def faults_in(fields, barred, above="", narrowed=()):
    choices = [choice for field in fields for choice in field.choices or ()]
    narrowed = {*narrowed, *(name for each in choices for name in narrowed_names(each.fields))}
    for field in fields:
        if field.kind in ("fixed", "input") or field.choices == []:
            continue
        name = above + field.name
        for text in (field.label, field.help, field.blank, *words_in(field.choices)):
            if MACHINE.search(text):
                yield f"{name}: {text}"
        can_be_empty = field.kind == "one" and not field.required and field.default is None
        if can_be_empty and not field.blank and not {name, field.name} & NONE_WILL_DO:
            yield f"{name} does not say what choosing nothing means"
        # The page offers every piece to an umpire who overrules a barred form.
        if field.takes_id and not (barred or field.name in narrowed or name in FREE_WORDS):
            yield f"{name} asks for an id"
        yield from faults_in(field.fields, barred, f"{name}.", narrowed)


def faults(sight):
    seen = view(sight)
    forms = [*(form for prompt in seen.prompts for form in prompt.offers), *seen.results]
    if sight.seat == "umpire":
        forms += power_forms(sight.ruleset, sight.state)
    for form in forms:
        said = (text for text in (form.label, form.help, form.barred) if MACHINE.search(text))
        for fault in (*said, *faults_in(form.fields, form.barred)):
            yield f"{form.type}: {fault}"


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_forms_of_games_that_bots_play(ruleset):
    found = set()
    for scenario, inputs in GAMES[ruleset].items():
        asked = {}
        for moment in moments(scenario, inputs, "values 0"):
            asked.setdefault(str([p.types for p in moment.state().prompts]), moment)
        for moment in asked.values():
            found.update(faults(Sight(moment.game, "umpire", at=moment.start)))
    assert sorted(found) == []


def test_the_forms_of_a_league(service):
    league = League.of(service, seats=4, books="approved")
    league.umpire("add-holding", name="The Ferry", owner="bees")
    league.arrange("ants", "bees")
    league.send("cats", "played", rival="dogs", winner="cats")
    league.send("dogs", "dispute", reason="It was a draw")
    league.send("cats", "challenge", rival="ants")
    seats = ("umpire", "ants", "dogs")
    assert sorted({fault for seat in seats for fault in faults(Sight(league.game, seat))}) == []
