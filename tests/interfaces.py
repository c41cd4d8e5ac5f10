"""All that a program may rely on, a line for each thing.

`uv run python -m tests.interfaces` lists in `fixtures/current/interfaces/` whatever no release has
promised yet, and rewrites the command reference.
"""

import inspect
from importlib import import_module

import msgspec
import typer

from api.app import create_app
from api.openapi import document
from campaign import registry
from campaign.reading.sheets import columns, sheet, sheet_names
from campaign.reading.sight import Sight
from campaign.service import Service
from campaign.tables.schema import COLUMNS
from cli.main import application
from tests.driving import ROOT
from tests.outputs import json_fields, keys_in, sheet_columns

PROMISED = sorted(ROOT.glob("fixtures/released/interfaces*"))
UNRELEASED = ROOT / "fixtures/current/interfaces"
REFERENCE = ROOT / "docs/commands.md"
PUBLIC = (
    "battles.engine",
    "battles.engine.testing",
    "battles.notation",
    "campaign.conformance",
    "campaign.kit",
)


def _commands():
    """A group's commands go by both words."""
    found = {}
    for name, command in typer.main.get_command(application()).commands.items():
        inner = getattr(command, "commands", {"": command})
        found |= {f"{name} {word}".strip(): each for word, each in inner.items()}
    return found


def commands():
    for name, command in _commands().items():
        yield name
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        for i, argument in enumerate(arguments):
            yield f"{name} argument {i} {argument.name}"
        for param in command.params:
            if param not in arguments:
                yield from (f"{name} {flag}" for flag in (*param.opts, *param.secondary_opts))
        # A new demand would break old callers as surely as a removal.
        yield f"{name} needs {' '.join(p.name for p in command.params if p.required) or 'nothing'}"


def _shapes(place, schema):
    """Each type, field and value that a JSON schema allows."""
    if "$ref" in schema:
        yield f"{place} is {schema['$ref'].rpartition('/')[2]}"
    kinds = schema.get("type", [])
    yield from (f"{place} is {kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds))
    yield from (f"{place} may be {value}" for value in schema.get("enum", ()))
    for member in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _shapes(place, member)
    for name, field in schema.get("properties", {}).items():
        yield f"{place}.{name}"
        yield from _shapes(f"{place}.{name}", field)
    for key, mark in (("items", "[]"), ("additionalProperties", "{}")):
        if isinstance(inner := schema.get(key), dict):
            yield from _shapes(place + mark, inner)


def openapi():
    with Service(None) as service:
        api = document(create_app(service, "key"))
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            place = f"{method.upper()} {path}"
            for each in route.get("parameters", ()):
                yield from _shapes(f"{place} {each['in']} {each['name']}", each["schema"])
            bodies = {"takes": route.get("requestBody", {}), **route["responses"]}
            for status, body in bodies.items():
                for media, content in body.get("content", {}).items():
                    if not status.startswith(("4", "5")):
                        yield from _shapes(f"{place} {status} {media}", content.get("schema", {}))
    for name, schema in api["components"]["schemas"].items():
        yield from _shapes(name, schema)


def _parameters(place, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return
    for i, each in enumerate(parameters):
        position = "" if each.kind == each.KEYWORD_ONLY else f"{i} "
        yield f"{place}({position}{each.name})"
    needed = [p.name for p in parameters if p.default is p.empty]
    yield f"{place} needs {' '.join(needed) or 'nothing'}"


def python():
    for module in map(import_module, PUBLIC):
        for name in module.__all__:
            thing, place = getattr(module, name), f"{module.__name__}.{name}"
            yield place
            if inspect.isfunction(inspect.unwrap(thing)) or inspect.isclass(thing):
                yield from _parameters(place, thing)
            ours = [c for c in getattr(thing, "__mro__", ()) if c.__module__.startswith(PUBLIC)]
            for member in {m for each in ours for m in vars(each) if not m.startswith("_")}:
                yield f"{place}.{member}"
                if inspect.isfunction(method := getattr(thing, member, None)):
                    yield from _parameters(f"{place}.{member}", method)


def data():
    """Scenarios with their seats, keys and sheets, rules' ids, and the read tables."""
    with Service(None) as service:
        for id in registry.all_scenario_ids():
            sight = Sight(service.game(service.new(id, "seed").id), "umpire")
            yield from (f"{id} seat {seat}" for seat in sight.state.seats)
            for name in sheet_names(sight):
                yield from (f"{id} sheet {name} {column}" for column in columns(sheet(sight, name)))
    for ruleset in registry.rulesets():
        schema = msgspec.json.schema(ruleset.scenario)
        yield from keys_in(f"{ruleset.name} key ", schema, schema["$defs"])
    yield from (f"rule {rule.id}" for rule in registry.rules())
    yield from (f"table {table} {column}" for table in COLUMNS for column in COLUMNS[table])


KINDS = (commands, openapi, python, data, json_fields, sheet_columns)


def listed(kind, *folders):
    paths = [path for folder in folders for path in folder.glob(f"{kind.__name__}.txt")]
    return {line for path in paths for line in path.read_text(encoding="utf-8").splitlines()}


def compare(kind):
    """What a release promised that is now gone, and what is there that none has promised."""
    # The tests' own game is no part of the product.
    now = {line for line in kind() if "shells" not in line.lower()}
    promised = listed(kind, *PROMISED)
    return sorted(promised - now), sorted(now - promised)


def reference():
    lines = [
        "# Commands",
        "",
        "This page is made from the code. Every command takes `--help` and `--db`, and nearly all",
        "take `--json`. [Scripts](scripts.md#commands) has what they have in common.",
    ]
    for name, command in _commands().items():
        params = [p for p in command.params if p.name not in ("db", "json")]
        arguments = [p for p in params if p.param_type_name == "argument"]
        usage = " ".join(["hongo", name, *map(_spelt, arguments)])
        lines += ["", f"## {name}", "", f"`{usage}`", "", " ".join(command.help.split())]
        rows = [p for p in params if p.help or p not in arguments]
        lines += ["", "| Argument | Meaning |", "|---|---|", *map(_row, rows)] if rows else []
    return "\n".join(lines) + "\n"


def _spelt(param):
    word = (param.metavar or param.name.upper()).strip("[]")
    if param.param_type_name == "argument":
        return word if param.required else f"[{word}]"
    flags = ", ".join((*param.opts, *param.secondary_opts))
    return flags if param.is_flag else f"{flags} {word}"


def _row(param):
    has_default = isinstance(param.default, str | int) and not isinstance(param.default, bool)
    notes = (
        param.help,
        param.required and param.param_type_name == "option" and "Required.",
        has_default and param.default != "" and f"Default: {param.default}.",
    )
    meaning = " ".join(filter(None, notes)).replace("|", "\\|")
    return f"| `{_spelt(param)}` | {meaning} |"


if __name__ == "__main__":
    UNRELEASED.mkdir(parents=True, exist_ok=True)
    for kind in KINDS:
        text = "".join(f"{line}\n" for line in compare(kind)[1])
        (UNRELEASED / f"{kind.__name__}.txt").write_text(text, encoding="utf-8", newline="\n")
    REFERENCE.write_text(reference(), encoding="utf-8", newline="\n")
