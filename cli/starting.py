"""Finding something to play, and starting it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from battles.engine.schema.types import Json
from battles.engine.umpire.house_rules import key_of
from campaign import registry
from campaign.files.pictures import map_picture_in, with_picture_beside
from campaign.files.scenarios import unread_options
from campaign.files.text import at_home, read_file, scenario_keys
from campaign.picturing import store_picture
from campaign.service import Service
from campaign.store.locations import locate
from campaign.store.pictures import DESK
from cli.authoring import scenario_in, warn
from cli.common import AsCsv, AsJson, Db, Options, Seed
from cli.display import print_started
from cli.output import print_json, print_rows, print_table, progress, say
from cli.rosters import confirm_rosters, with_rosters
from cli.shorthand import read_options

app = typer.Typer()

Scenario = Annotated[
    str, typer.Argument(metavar="SCENARIO_OR_FILE", help="A scenario's id, or a TOML file.")
]


@app.command()
def scenarios(json: AsJson = False, csv: AsCsv = False, db: Db = None) -> None:
    """List what can be started."""
    only = ("id", "kind", "name", "options")
    print_rows(registry.listings(), json=json, csv=csv, empty="None.", only=only)


@app.command()
def rules(
    id: Annotated[str | None, typer.Argument(help="A rule's id, or a game such as tusk.")] = None,
    json: AsJson = False,
    csv: AsCsv = False,
    db: Db = None,
) -> None:
    """Explain the rules, with their standing and our rulings."""
    found = registry.rules(id)
    if json or csv or id is None:
        print_rows(found, json=json, csv=csv, empty="None.", only=("id", "title", "standing"))
        return
    for rule in found:
        say((rule.title, "bold"), (f"  {rule.id}, {rule.standing}", "dim"))
        say(rule.text, indent=2)
        for ruling in rule.rulings:
            say(("Ruling: ", "yellow"), ruling, indent=2)
        say()
    for book in registry.rulebooks().values():
        if found[0] in book.rules:
            say((book.credit, "dim"))


def _scenario(source: str, pairs: list[str] | None) -> Json:
    path = Path(source)
    if path.suffix.lower() != ".toml" and not path.is_file():
        ruleset, whole = registry.scenario(source)
    else:
        ruleset, whole = registry.scenario(scenario_in(path))
    _, changed = registry.scenario(whole, read_options(ruleset, whole, pairs or ()))
    for warning in unread_options(ruleset, whole, changed) if pairs else ():
        warn(warning)
    return changed


def _value_of(whole: Json, name: str) -> Any:
    value: Any = whole
    for part in key_of(whole, name):
        if isinstance(value, list):
            value = {str(i): item for i, item in enumerate(value)}
        value = value.get(part) if isinstance(value, dict) else None
    return value


def _overridden(pairs: list[str] | None, typed: Json, enlisted: Json) -> list[str]:
    names = (pair.partition("=")[0] for pair in pairs or ())
    return [name for name in names if _value_of(typed, name) != _value_of(enlisted, name)]


def _taken_out(whole: Json, refilled: Json, above: str = "") -> Iterator[str]:
    """The entries that options took out, and that the ruleset's common data would put back."""
    for key, value in refilled.items():
        if key not in whole:
            yield f"{above}{key}"
        elif isinstance(value, dict) and isinstance(whole[key], dict):
            yield from _taken_out(whole[key], value, f"{above}{key}.")


def _store_map_picture(service: Service, whole: Json, file: Path) -> None:
    if (hash := map_picture_in(whole)) is None:
        return
    keys = scenario_keys(read_file(file)) if file.is_file() else {}
    if data := with_picture_beside(keys, file.parent)[1]:
        store_picture(service.store, data, DESK)
    if not service.store.pictures.get(hash):
        warn("The map's picture is not in this database, so the map is drawn without it.")


@app.command()
def new(
    scenario: Scenario,
    seed: Seed = None,
    option: Options = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The game's name.")] = None,
    real_dice: Annotated[
        list[str] | None, typer.Option(metavar="SEAT", help="A seat that rolls its own dice.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT", help="Play solo: the bot takes this seat, and the chores."),
    ] = None,
    roster: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=FILE", help="A seat's force, from a roster file."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Take rosters without asking.")] = False,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Start a game."""
    whole = typed = _scenario(scenario, option)
    if roster:
        whole = with_rosters(whole, roster, stderr=json)
        for key in _overridden(option, typed, whole):
            say(("Note: ", "yellow"), f"A roster changes what --option {key} set.", stderr=json)
        if not yes:
            confirm_rosters()
    changes: Json = dict.fromkeys(_taken_out(whole, registry.scenario(whole)[1]))
    changes |= {key: value for key, value in (("name", name), ("real_dice", real_dice)) if value}
    with Service(locate(db)) as service:
        _store_map_picture(service, whole, at_home(scenario))
        started = service.new(whole, seed, changes, bots=bot or ())
    if json:
        print_json(started)
    else:
        print_started(started, f"Started {name or whole['name']} as")


@app.command()
def simulate(
    scenario: Scenario,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 100,
    seed: Seed = None,
    option: Options = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Have bots play many games on every core, and say who wins and how. Nothing is stored."""
    from campaign.bots.simulate import findings, simulate, win_rates

    whole = _scenario(scenario, option)
    with progress("Playing", games) as advance:
        result = simulate(whole, games, seed, progress=advance)
    if json:
        print_json(result)
        return
    print_table(win_rates(result))
    for sentence in findings(result):
        say(sentence)
