"""The JSON Schema of a ruleset's files: its structs, as the decoder takes them from TOML."""

import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from battles.engine.play.catalogue import gather, scenario_ids
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.lengths import WRITTEN
from battles.engine.schema.types import Json
from campaign import registry
from campaign.files.long_tables import A_TABLE
from campaign.setting_up.set_up_notes import SetUpNotes, names_for, notes_of, wording_of

# Text editors read this draft best.
_DRAFT = "http://json-schema.org/draft-07/schema#"
_LENGTH = {
    "type": ["number", "string"],
    "pattern": f"^{WRITTEN}$",
    "description": "A length: a number in the file's unit, or text such as 12.5cm.",
}
_WHEN_EXTENDING = "A shipped scenario to lay this file over. Tables merge, and lists are replaced."


def file_schema(name: str) -> Json:
    return _schema(registry.ruleset_for({"ruleset": name}))


@cache
def _schema(ruleset: AnyRuleset) -> Json:
    [top], made = msgspec.json.schema_components(
        [ruleset.scenario], ref_template="#/definitions/{name}"
    )
    walk = _Walk(json.loads(msgspec.json.encode(made)), notes_of(ruleset))
    schema, needs = walk.merging(top, (), gather(ruleset, {}))
    schema["properties"] |= {
        "extends": {"enum": scenario_ids(ruleset), "description": _WHEN_EXTENDING},
        "ruleset": {"const": ruleset.name, "description": "The rules that read this file."},
    }
    needs["required"] = ["ruleset", *needs.get("required", ())]
    return {
        "$schema": _DRAFT,
        **schema,
        "title": f"A hongo file for {ruleset.name}",
        "description": "`hongo check` finds the mistakes of sense that this cannot.",
        "if": {"required": ["extends"]},
        "else": needs,
        "definitions": walk.used,
    }


class _Walk:
    def __init__(self, structs: Json, notes: SetUpNotes) -> None:
        self.structs, self.notes = structs, notes
        self.used: Json = {}

    def merging(self, node: Json, key: tuple[str, ...], common: Any) -> tuple[Json, Json]:
        """A table may get keys from what it is laid over, so the keys that it needs come apart."""
        node = _for_toml(node)
        if "$ref" in node and len(key) < 6:
            own = {word: said for word, said in node.items() if word != "$ref"}
            node = _for_toml(self.structs[_named(node)]) | own
        if node.get("type") != "object":
            return self.whole(node, key), {}
        given = common if isinstance(common, dict) else {}
        needs: Json = {"required": [k for k in node.pop("required", ()) if k not in given]}
        if "properties" in node:
            parts = {
                name: self.merging(part, (*key, name), given.get(name))
                for name, part in node["properties"].items()
            }
            node["properties"] = {name: part for name, (part, _) in parts.items()}
            needs["properties"] = {name: need for name, (_, need) in parts.items() if need}
        elif isinstance(entry := node.get("additionalProperties"), dict):
            node = self._or_text(node, entry, {"name"})
            node["additionalProperties"], need = self.merging(entry, (*key, ""), None)
            needs |= {"additionalProperties": need, "properties": dict.fromkeys(given, True)}
        return self._described(node, key), {word: need for word, need in needs.items() if need}

    def whole(self, node: Json, key: tuple[str, ...]) -> Json:
        """What is in a list is never merged, and so has every key that it needs."""
        node = _for_toml(node)
        if "$ref" in node:
            if (name := _named(node)) not in self.used:
                self.used[name] = {}
                self.used[name] = self.whole(self.structs[name], (name.lower(), ""))
            return self._described(node, key)
        inner = (*key, "")
        node = self._or_text(node, node.get("items"), {"upto", "effects"})
        for word, part in node.items():
            if word == "properties":
                node[word] = {name: self.whole(each, (*key, name)) for name, each in part.items()}
            elif word in ("anyOf", "items") and isinstance(part, list):
                node[word] = [self.whole(each, inner) for each in part]
            elif word in ("items", "additionalProperties") and isinstance(part, dict):
                node[word] = self.whole(part, inner)
        return self._described(node, key)

    def _or_text(self, node: Json, row: Any, needs: set[str]) -> Json:
        """A long table may be pasted, or be a file's name."""
        struct = self.structs[_named(row)] if isinstance(row, dict) and "$ref" in row else {}
        if needs.isdisjoint(struct.get("properties", ())) and struct.get("title") != "Link":
            return node
        return node | {"type": [node["type"], "string"], "pattern": A_TABLE}

    def _described(self, node: Json, key: tuple[str, ...]) -> Json:
        if not (key and key[-1]):
            return node
        steps = [step for step in key if step]
        own = [
            _words()[name]
            for name in (*names_for(steps), ".".join([*steps[:-1], "*"]))
            if name in _words()
        ]
        said = wording_of(self.notes, steps)
        # A form asks for an effect's keys in words of its own.
        helps = ("" if steps[0] == "effect" else said.help, node.get("description"), *own[-1:])
        words = next(filter(None, helps), said.label and f"{said.label}.")
        return node | {"description": words} if words else node


@cache
def _words() -> dict[str, str]:
    return tomllib.loads((files(__package__) / "keys.toml").read_text(encoding="utf-8"))


def _named(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _for_toml(node: Json) -> Json:
    """TOML has no null, no struct takes an unknown key, and a length is not in the rules' units."""
    node = {word: said for word, said in node.items() if said is not None and word != "title"}
    node.pop("discriminator", None)
    if members := [each for each in node.pop("anyOf", ()) if each != {"type": "null"}]:
        node = {"anyOf": members, **node} if members[1:] else _for_toml(members[0]) | node
    if "x-length" in node:
        return dict(_LENGTH)
    if isinstance(node.get("default"), dict | list):
        del node["default"]
    if "enum" in node:
        node["enum"] = [each for each in node["enum"] if each is not None]
    if "properties" in node:
        node["additionalProperties"] = False
    if "prefixItems" in node:
        node["items"] = node.pop("prefixItems")
    return node
