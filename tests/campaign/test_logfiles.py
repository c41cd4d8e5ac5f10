import json
from dataclasses import replace
from datetime import datetime, timedelta, timezone

import pytest

from battles.engine.log.seeds import pick
from battles.engine.schema.errors import Damaged, Malformed, Refused
from campaign import registry
from campaign.logfiles.importing import Diverged, import_log
from campaign.logfiles.jsonl import read_sections
from campaign.logfiles.verify import verify
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.service import Service
from tests.driving import Driver, as_file, lines, rehashed
from tests.shells import SHELLS, Walk


@pytest.fixture
def game(service):
    """Record 3 holds a roll from the seed."""
    game = Driver.start(service, "shells/game")
    game.send("umpire", "note", text="Café \u2028 “quoted”")
    game.find_pea()
    game.send("umpire", "note", text="Tea")
    return game


@pytest.fixture
def elsewhere(tmp_path):
    with Service(tmp_path / "other.db") as service:
        yield service


def checks(data):
    verdict = verify(read_sections(data))
    return verdict.chain, verdict.dice, verdict.rules, verdict.seq


def roll_in(entry):
    return next(event for event in entry["record"]["events"] if event["type"] == "rolled")


@pytest.mark.rule("game.start")
def test_the_file_has_the_published_shape(game):
    header, first, *_, last = file = lines(game.export())
    assert list(header) == ["format", "id", "commitment", "seed", "head"]
    assert (header["format"], header["seed"], header["head"]) == (2, "bakambo", last["hash"])
    assert list(first) == ["at", "hash", "record"]
    assert first["record"]["input"]["scenario"]["options"] == {"turns": 3}
    assert {"rule", "round", "by", "nth", "die", "faces", "source"} <= set(roll_in(file[4]))
    assert game.id not in json.dumps(file[1:])


def test_a_changed_die_fails_at_its_record(game):
    file = lines(game.export())
    roll = roll_in(file[4])
    roll["faces"][0] = roll["faces"][0] % 6 + 1
    assert checks(as_file(file)) == ("failed", "failed", "failed", 3)
    assert checks(rehashed(file)) == ("ok", "failed", "failed", 3)


def test_a_die_passed_off_as_kept_fails(game):
    file = lines(game.export())
    roll_in(file[4])["source"] = "kept"
    assert checks(rehashed(file))[1:] == ("failed", "failed", 3)


def test_a_draw_cannot_skip_ahead_to_a_better_card_from_the_seed(game):
    file = lines(game.export())
    draw = file[4]["record"]["events"][-1]
    assert (draw["type"], draw["nth"]) == ("drew", 1)
    draw |= {"nth": 2, "face": 1 + pick("bakambo", 1, "shells.prize", "seeker", 2, 0, 3)}
    assert checks(rehashed(file)) == ("ok", "failed", "failed", 3)


def test_a_forged_event_fails_only_the_replay(game):
    file = lines(game.export())
    file[4]["record"]["events"][0]["change"] = 0
    assert checks(rehashed(file)) == ("ok", "ok", "failed", 3)


@pytest.mark.parametrize(
    ("harm", "seq"),
    [
        (lambda data: data[:-30], 4),
        (lambda data: b"".join(data.splitlines(True)[:-1]), 4),
        (lambda data: data.splitlines(True)[0], 0),
        (lambda data: as_file([line for i, line in enumerate(lines(data)) if i != 3]), 2),
        (lambda data: data.replace(b'"bakambo"', b'"other"'), 0),
        (lambda data: data.replace(b'"seq":2', b'"seq":2.0'), 2),
    ],
)
def test_a_damaged_file_is_named_at_its_record_and_not_imported(game, elsewhere, harm, seq):
    data = harm(game.export())
    assert checks(data)[::3] == ("failed", seq)
    with pytest.raises(Damaged, match=f"Record {seq} "):
        import_log(elsewhere, data)
    assert elsewhere.store.ids() == []


@pytest.mark.parametrize("data", [b"", b"turn,food\n", b"[1]", b"\x89PNG\x81\x00", b"[" * 100_000])
def test_what_is_no_log_is_refused(elsewhere, data):
    with pytest.raises((Damaged, Malformed), match=r"not a (hongo log|text) file"):
        import_log(elsewhere, data)


def test_a_newer_format_is_refused(game, elsewhere):
    with pytest.raises(Malformed, match="format 3"):
        import_log(elsewhere, game.export().replace(b'"format":2', b'"format":3'))


def test_a_file_with_no_seed_is_skipped_and_not_imported(game, elsewhere):
    assert checks(game.export("umpire")) == ("skipped", "skipped", "skipped", None)
    with pytest.raises(Refused, match="no seed"):
        import_log(elsewhere, game.export("umpire"))


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: "".join(json.dumps(x, indent=2, sort_keys=True) for x in lines(data)).encode(),
    ],
)
def test_a_file_saved_another_way_is_the_same_file(game, elsewhere, saved):
    assert import_log(elsewhere, saved(game.export())).id == game.id
    assert Driver(elsewhere, game.id).export() == game.export()


def test_the_same_file_changes_nothing_a_longer_one_appends_and_another_is_refused(game, elsewhere):
    short, copy = game.export(), Driver(elsewhere, game.id)
    first, second = import_log(elsewhere, short), import_log(elsewhere, short)
    assert (copy.export(), elsewhere.store.ids()) == (short, [game.id])
    assert first.tokens != second.tokens
    game.send("umpire", "note", text="More")
    import_log(elsewhere, game.export())
    assert copy.export() == game.export()
    assert import_log(elsewhere, short).outcome == "already-here"
    assert copy.export() == game.export()
    game.send("umpire", "note", text="Here")
    copy.send("umpire", "note", text="There")
    with pytest.raises(Diverged, match="another history"):
        import_log(elsewhere, game.export())
    assert import_log(elsewhere, game.export(), as_new=True).id != game.id


def test_new_rules_do_not_judge_old_history(shells, monkeypatch):
    shells.send("hider", "hide", shell=1)
    shells.send("seeker", "walk", to=[14, 10])
    stricter = {**SHELLS.inputs, Walk: lambda t, order: t.refuse("nobody walks")}
    monkeypatch.setitem(
        registry._registered, "shells", replace(SHELLS, revision=2, inputs=stricter)
    )
    shells.send("seeker", "guess", shell=2)
    assert shells.values["walker.at"] == (1400, 1000)
    verdict = verify(read_sections(shells.export()))
    assert (verdict.chain, verdict.dice, verdict.rules) == ("ok", "ok", "skipped")
    assert verdict.differ == {shells.id: [2]}
    assert "record 2: the rules refuse its input: Nobody walks" in verdict.notes[0]


def test_a_game_opens_without_its_ruleset(game, elsewhere, monkeypatch):
    monkeypatch.delitem(registry._registered, "shells")
    copy = Driver(elsewhere, import_log(elsewhere, game.export()).id)
    assert view(Sight(copy.game, "umpire")).scores == {"seeker": 1}
    assert copy.story()[4].story[0].text == "Tea."
    assert checks(copy.export()) == ("ok", "ok", "skipped", None)
    with pytest.raises(Refused, match="not installed"):
        copy.send("hider", "hide", shell=1)


def in_india(entry):
    moment = datetime.fromisoformat(entry["at"]).astimezone(timezone(timedelta(minutes=330)))
    return {**entry, "at": moment.isoformat(" ")}


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: b"```json\n" + data + b"```\n",
        lambda data: json.dumps(lines(data), indent=2).encode(),
        lambda data: as_file([lines(data)[0], *map(in_india, lines(data)[1:])]),
    ],
    ids=["fence", "one-list", "local-times"],
)
def test_a_file_that_another_tool_saved_is_the_same_file(game, elsewhere, saved):
    assert saved(game.export()) != game.export()
    import_log(elsewhere, saved(game.export()))
    assert Driver(elsewhere, game.id).export() == game.export()


def test_a_file_that_was_spoilt_in_saving_is_told_how(game, elsewhere):
    with pytest.raises(Damaged, match=r"Record 1 .* in another encoding"):
        import_log(elsewhere, game.export().decode("cp437").encode("utf-16"))
    with pytest.raises(Damaged, match="it starts with '# my game'"):
        import_log(elsewhere, b"# my game\n" + game.export())
    header, first, *rest = lines(game.export())
    with pytest.raises(Damaged, match=r"line 2 .*'25/12/2026' is not a time"):
        import_log(elsewhere, as_file([header, {**first, "at": "25/12/2026"}, *rest]))


def test_a_file_that_is_no_log_passes_no_check(hongo, tmp_path):
    (file := tmp_path / "notes.txt").write_text("Tea")
    verdict = hongo("verify", file, "--json", code=1).json
    checks = [verdict[check] for check in ("chain", "dice", "rules", "battles")]
    assert checks == ["failed", "skipped", "skipped", "skipped"]
