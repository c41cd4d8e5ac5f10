"""Schemathesis on a club's routes and the page's, against a server on loopback.

For a longer search, set HONGO_EXAMPLES. That adds the coverage phase, and tries both callers on
both databases.
"""

import json
import os
import subprocess
import sys
from base64 import b64encode
from collections import Counter
from datetime import date, timedelta

import msgspec
import pytest
from litestar import Litestar

from api import bodies, inviting
from api.openapi import CONFIG
from api.pages import desk, editor, home, pages
from campaign import invitations
from campaign.between.notices.destinations import DESTINATIONS
from campaign.between.notices.subscriptions import token_for
from campaign.between.timetables import set_deadline
from campaign.editing.drafts import Draft
from campaign.editing.shipped import blank_map, starter
from campaign.posting import add_post
from campaign.reading.sight import Sight
from tests.api.test_callers import PLAYER, ROUTES
from tests.campaign.club.league import League
from tests.campaign.mishaps import table
from tests.campaign.starter import close
from tests.driving import ADMIN_KEY, ROOT, Driver
from tests.pictures import flag, saved

EXAMPLES = os.environ.get("HONGO_EXAMPLES")
SOON = f"{date.today() + timedelta(days=30)} 20:00"
ROSTER = b"Name,Figures,Cost\nSpearmen,10,90\n"

LEFT_OUT = {
    # A destination would have the server call whatever address was made up.
    *("add_destination", "test_destination", "remove_destination"),
    # A stream has no end, and only `hongo demo` has its page.
    *("stream_entries", "stream_pulses", "demo_page"),
    # tests/api/test_schema.py has these, which are no different for a club.
    *("start_game", "import_game", "send_input", "roll_for_amendment", "fork_game"),
    *("archive_game", "issue_link"),
}
# The page's routes are in no document, so nothing else says what they take.
PAGE_BODIES = {
    home.NewsRead: ["mark_read", "mark_seen"],
    bodies.Trying: ["try_input", "read_moment"],
    bodies.NewGame: ["start_draft"],
    inviting.Inviting: ["show_clubs_link"],
    inviting.Joining: ["sit_down"],
    desk.Drafting: ["draft_scenario"],
    desk.Draft: ["review_draft"],
    desk.Enlisting: ["draft_roster"],
    editor.Source: ["open_source"],
    Draft: ["proofread_draft", "try_draft", "start_game", "proofread_house_rule", "try_house_rule"],
}


def with_the_pages(document):
    router = pages()
    router.include_in_schema = True
    paths = Litestar([router], openapi_config=CONFIG, logging_config=None).openapi_schema.paths
    refs, components = msgspec.json.schema_components(
        PAGE_BODIES, ref_template="#/components/schemas/Page{name}"
    )
    document["components"]["schemas"] |= {f"Page{name}": each for name, each in components.items()}
    named = zip(refs, PAGE_BODIES.values(), strict=True)
    taken = {
        name: {"application/json": {"schema": ref}} for ref, names in named for name in names
    } | {"understand_roster": {"application/octet-stream": {"schema": {"type": "string"}}}}
    for path, item in paths.items():
        document["paths"][path] = item.to_schema()
        for operation in document["paths"][path].values():
            operation |= {"tags": ["page"], "responses": {"default": {"description": "Any"}}}
            operation.pop("requestBody", None)
            if content := taken.get(operation["operationId"]):
                operation["requestBody"] = {"required": True, "content": content}
            if path == "/page/editor/start":
                operation["operationId"] = "start_from_editor"
    return document


def club(service):
    """A league with a deadline, and a battle that was played on the table."""
    league = League.of(service, 4)
    league.umpire("play", battle=league.arrange("ants", "bees"))
    table(league, 1).send("ants", "roll-dice", dice="2d6", label="morale")
    close(table(league, 1), "ants")
    league.arrange("cats", "ants")
    set_deadline(service, league.id, SOON, "Europe/London", "week")
    return league


def aims_in(service, is_admin):
    """What most operations are aimed at, and what is different for the rest."""
    league, spare, cleared, joined = (club(service) for _ in range(4))
    war, seat = Driver.start(service, "open/map"), "umpire" if is_admin else "ants"

    def at(game, seat="ants"):
        token = ADMIN_KEY if is_admin else service.link(game.id, seat, replace=False)
        return {"id": game.id, "token": token}

    def photograph(red):
        file = saved(flag(left=(red, 0, 0)))
        return add_post(service, Sight(league.game, seat), "game", "A day", file=file)

    kept, removed, deleted = map(photograph, (80, 160, 240))
    invitation = invitations.invite(service, joined.id, cap=100).token
    battle, on_the_map = at(table(league, 1)), at(war, "brannoc")
    note = {"type": "note", "text": "Tea"}
    last = league.umpire(**note)
    amend = {"input": {"type": "amend", "seq": last, "reason": "A slip", "input": note}}
    drafts = {"text": starter(), "begun": starter()}
    usual = at(league) | {"post": kept.id, "hash": kept.picture, "sheet": "standings"}
    own = {
        "read_brief read_luck read_replay count_faces": battle,
        "read_summary read_after_action": {"query": {"battle": "battle-1"}},
        "read_map read_map_turns print_map_sheets": on_the_map,
        "find_way": on_the_map | {"query": {"army": "dunmarrow-watch", "to": "f5"}},
        "explain_value": {"query": {"value": "ants.gold"}},
        "read_force": {"query": {"whose": "ants"}},
        "read_career": {"query": {"of": "ants-chief"}},
        "read_sheets": {"query": {"names": "roster,battles"}},
        "read_album read_battles": {"query": {"most": 5}},
        "print_battle_sheets": {"query": {"battle": "battle-2"}},
        "rulebook": {"id": "club"},
        "set_deadline": {"body": {"at": SOON}},
        "move_deadline": {"body": {"extend": "1 hour"}},
        "clear_deadline": at(cleared),
        "close_invitation show_seats_link make_link_sheet": at(spare),
        "invite_club show_clubs_link": at(spare) | {"body": {}},
        "read_welcome": {"token": invitation},
        "take_seat": {"token": invitation, "body": {"name": "Otters"}},
        "sit_down": {"token": invitation, "body": {"name": "Voles"}},
        "join": {"secret": invitation},
        "read_atom read_calendar": {"secret": token_for(league.game, seat)},
        "store_picture store_game_picture add_photograph": {"file": saved(flag()).hex()},
        "delete_picture": {"hash": deleted.picture},
        "remove_post": {"post": removed.id},
        "add_report": {"body": {"text": "A *good* day.", "on": "battle-1"}},
        "reword_post": {"body": {"text": "A bad day."}},
        "bring_roster": at(cleared) | {"file": ROSTER.hex(), "query": {"whose": "ants"}},
        "understand_roster": {"file": ROSTER.hex()},
        "mark_read mark_seen": {"body": {"upto": 1}},
        "preview_input try_input": {"body": {"input": {"type": "away", "seat": "ants"}}},
        "view_amendment read_moment": {"body": amend, "query": {"record": last}},
        "draft_scenario start_draft": {"body": {"scenario": "open/league"}},
        "review_draft": {"body": {"scenario": {"extends": "open/league"}}},
        "draft_roster": {
            "body": {"scenario": {"extends": "open/table"}, "seat": "red", "name": "band.csv"}
            | {"file": b64encode(ROSTER).decode()}
        },
        "open_source": {"body": {"id": "map"}},
        "proofread_draft": {"body": {"text": blank_map()}},
        "start_from_editor": {"body": drafts},
        "try_draft try_house_rule": {
            "body": {"text": 'extends = "open/campaign"'},
            "is_slow": True,
        },
        "proofread_house_rule": at(Driver.start(service, "open/campaign"), "spectator")
        | {"body": drafts},
    }
    usual |= {"whose": "bees", "query": {}}
    return usual, {name: aim for names, aim in own.items() for name in names.split()}


def operations_in(document, is_admin):
    for path, item in document["paths"].items():
        for method, operation in item.items():
            is_shut = ROUTES[f"{method.upper()} {path}"].least > PLAYER and not is_admin
            if operation["operationId"] not in LEFT_OUT and not is_shut:
                yield operation["operationId"]


@pytest.fixture
def unhurried(monkeypatch):
    for name in ("HONGO_RATE", "HONGO_JOINS"):
        monkeypatch.setenv(name, "0")


CALLERS = [("postgres", "admin"), ("postgres", "seat"), ("sqlite", "admin"), ("sqlite", "seat")]


@pytest.mark.thorough
@pytest.mark.parametrize(("db", "who"), CALLERS if EXAMPLES else CALLERS[:1], indirect=["db"])
def test_every_operation_is_reached_and_none_fails(unhurried, service, url, http, who, tmp_path):
    document = with_the_pages(http().get("/schema/openapi.json").json())
    schemas = document["components"]["schemas"]
    schemas["Input"] = {"anyOf": [*schemas["OpenCampaignInput"]["anyOf"], schemas["CommonAmend"]]}
    usual, own = aims_in(service, who == "admin")
    names = list(operations_in(document, who == "admin"))
    aims = {name: usual | own.get(name, {}) for name in names}
    settings = ["max-redirects = 0"]
    for name, aim in aims.items():
        aim["path"] = aim | {"token": aim.get("secret")}
        settings += ["[[operations]]", f'include-operation-id = "{name}"']
        settings += [f'headers = {{ Authorization = "Bearer {aim["token"]}" }}']
        if name in ("view_amendment", "preview_input") and who == "admin":
            # Going through every field of every input is slow, and a seat's preview does that.
            settings += ["phases.coverage.enabled = false"]
    settings += ["[[operations]]", 'include-tag = "page"']
    settings += ["checks.negative_data_rejection.enabled = false"]
    (tmp_path / "schemathesis.toml").write_text("\n".join(settings))
    (tmp_path / "aims.json").write_text(json.dumps(aims))
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", "--url", url),
        *(word for name in names for word in ("--include-operation-id", name)),
        # The rules refuse most inputs that have the right shape.
        *("--exclude-checks", "positive_data_acceptance", "--continue-on-failure"),
        *("--max-examples", EXAMPLES or "2", "--seed", "1", "--no-shrink"),
        *(("--phases", "coverage,fuzzing") if EXAMPLES else ("--phases", "fuzzing")),
        *(() if EXAMPLES else ("--mode", "positive")),
        *("--suppress-health-check", "all", "--request-timeout", "60"),
    ]
    env = {**os.environ, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1", "PYTHONUTF8": "1"}
    env |= {"SCHEMATHESIS_HOOKS": "tests.safety.steering", "PYTHONPATH": str(ROOT)}
    ran = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    answers = [line.split()[:2] for line in (tmp_path / "answers.txt").read_text().splitlines()]
    print(len(names), "operations", Counter(status for _, status in answers))
    assert {name for name, status in answers if status.startswith("2")} == set(names)
    assert not DESTINATIONS.written_since(service.store.database, 0)[0]
