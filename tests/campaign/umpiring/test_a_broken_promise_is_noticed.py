"""Each check catches a mistake that is planted in the product."""

from collections import Counter

import pytest

from battles.engine.play.naming import Naming
from tests.campaign.umpiring import amending, steps
from tests.campaign.umpiring.openings import OPENINGS
from tests.campaign.umpiring.promises import Promise
from tests.campaign.umpiring.sequences import run
from tests.sampling import sampled

SEED = list(OPENINGS).index("warband/desert")
MARKER = {"type": "place-piece", "kind": "marker", "reason": "it was forgotten"}


def drop_the_last_input(club, random):
    order = {"type": "amend", "seq": club.campaign.seq, "drop": True, "reason": "a mistake"}
    club.send(club.campaign, "umpire", order)


def open_a_battle(club, random):
    club.send(club.campaign, "umpire", MARKER)
    club.send(club.campaign, "umpire", {"type": "open-battle", "sides": ["red", "blue"]})


def put_a_marker_first(club, random):
    order = {"type": "amend", "seq": 1, "before": [MARKER], "reason": "a mistake"}
    overruled = {"seq": club.campaign.seq, "overrule": True}
    club.send(club.campaign, "umpire", order | {"settle": [overruled]})


def amend_the_first_input_to_itself(club, random):
    amending.check_amending_to_itself(club, club.campaign, club.campaign.record(1))


MISTAKES = {
    "a battle gets a new game": (
        Promise.BATTLES,
        "battles.engine.umpire.identity.Former.game",
        Naming.game,
        [put_a_marker_first],
    ),
    "a thing gets a new id": (
        Promise.IDENTITY,
        "battles.engine.umpire.identity.Former._candidates",
        lambda *_: [],
        [put_a_marker_first],
    ),
    "a preview names no battle": (
        Promise.PREVIEW,
        "battles.engine.umpire.previews.touched",
        lambda *_: [],
        [drop_the_last_input],
    ),
    "a preview shows no change": (
        Promise.PREVIEW,
        "battles.engine.umpire.previews.changes",
        lambda *_: [],
        [],
    ),
    "an amendment keeps no dice": (
        Promise.SAME,
        "battles.engine.umpire.kept.Kept.find",
        lambda *_: None,
        [steps.finish_a_battle, amend_the_first_input_to_itself],
    ),
    "a closed battle tells nobody": (
        Promise.FORWARD,
        "campaign.battle_reports.write_report",
        lambda *_, **__: None,
        [],
    ),
    "an export holds all": (Promise.SECRETS, "campaign.logfiles.jsonl.is_public", bool, []),
    "a battle has its closed campaign's seed": (
        Promise.SECRETS,
        "campaign.disclosure._never_closed",
        lambda _: [],
        [steps.end_the_campaign] * 3,
    ),
}


@pytest.mark.parametrize("mistake", sampled(MISTAKES, quick=["a thing gets a new id"]))
def test_it_is_caught(monkeypatch, mistake):
    promise, where, wrong, later = MISTAKES[mistake]
    plan = [(step, i) for i, step in enumerate([open_a_battle, *later])]
    assert run(SEED, Counter(), plan) is None
    monkeypatch.setattr(where, wrong)
    failure = run(SEED, Counter(), plan)
    assert failure and failure.kind == promise, failure
