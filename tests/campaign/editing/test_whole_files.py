"""`hongo init --from`, and the schema that text editors are given."""

import tomllib
from importlib.resources import files

import pytest
from jsonschema import Draft7Validator

from battles.engine.schema.errors import Malformed
from campaign import registry
from campaign.editing.schema import file_schema
from campaign.editing.shipped import BLANK, starter, whole_file

SHIPPED = [id for id in registry.all_scenario_ids() if not id.startswith("shells/")]


def shipped_texts(id):
    folder = files(registry.ruleset_for({"extends": id}).package)
    both = (folder / "scenarios" / f"{id.partition('/')[2]}.toml", folder / "common.toml")
    return [file.read_text(encoding="utf-8") for file in both if file.is_file()]


def faults(ruleset, data):
    return [error.message for error in Draft7Validator(file_schema(ruleset)).iter_errors(data)]


@pytest.mark.parametrize("id", SHIPPED)
def test_a_whole_file_is_the_same_scenario_with_its_comments_and_fits_the_schema(id):
    ruleset, scenario = registry.scenario(id)
    text = whole_file(id)
    data = tomllib.loads(text)
    assert registry.scenario(data)[1] | {"id": id} == scenario
    assert "extends" not in data
    own, *common = shipped_texts(id)
    assert all(tomllib.loads(each).keys() <= data.keys() for each in common)
    lines = [line.strip() for each in (own, *common) for line in each.splitlines()]
    assert [line for line in lines if line.startswith("#") and line not in text] == []
    assert faults(ruleset.name, data) == []
    assert faults(ruleset.name, {"ruleset": ruleset.name} | tomllib.loads(own)) == []


def test_init_writes_a_scenario_that_starts(hongo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hongo("init", "--from", "open/campaign")
    assert "Started The Wreck of the Perihelion" in hongo("new", "campaign.toml").out
    assert "is there already" in hongo("init", "--from", "open/league", code=1).err
    assert hongo("init", "--from", "tusk/the-hunt", "--json").json == {"file": "battle.toml"}
    assert "'open/league'" in hongo("init", "--from", "open/leage", "a.toml", code=1).err
    assert not (tmp_path / "a.toml").exists()


def test_the_command_and_the_api_give_one_schema(hongo, http):
    schema = hongo("schema").json
    Draft7Validator.check_schema(schema)
    assert http(None).get("/api/schema").json() == schema
    assert "nobody waits" in schema["properties"]["options"]["properties"]["pace"]["description"]
    effect = schema["definitions"]["Effect"]["properties"]
    assert effect["roll"]["description"] == "Rolls on this table."
    assert "Did you mean 'warband'" in hongo("schema", "warbands", code=1).err


OWN = 'ruleset = "open-campaign"\nname = "Ours"\nseats = []\n'
EXTENDS = 'extends = "open/campaign"\n'
TABLE = 'extends = "open/table"\n'
RIGHT = [
    BLANK,
    starter(),
    EXTENDS,
    EXTENDS + "resources.air.limit = 12",
    TABLE + 'table = [147.5, "90 CM"]',
]
WRONG = [
    'name = "Ours"\nseats = []',
    'ruleset = "open-campaign"\nseats = []',
    OWN + "resources.air.limit = 12",
    TABLE + 'table = [48, "wide"]',
    TABLE + "table = [48]",
    OWN + 'resources.Air.name = "air"',
    EXTENDS + "resorces = {}",
    EXTENDS + "resources.air.limit = -1",
    EXTENDS + 'options.pace = "slow"',
    EXTENDS + 'each_turn = [{ gian = "air" }]',
    EXTENDS + 'seats = [{ id = "red" }]',
]


@pytest.mark.parametrize("text", RIGHT + WRONG, ids=range(len(RIGHT + WRONG)))
def test_the_schema_and_the_decoder_agree(text):
    data = tomllib.loads(text)
    ruleset = "open-table" if text.startswith(TABLE) else "open-campaign"
    assert bool(faults(ruleset, data)) == (text in WRONG)
    if text in WRONG:
        with pytest.raises(Malformed):
            registry.scenario(data)
    else:
        registry.scenario(data)
