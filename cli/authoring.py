"""Writing a game of your own."""

from pathlib import Path
from typing import Annotated

import typer

from battles.engine.schema.errors import Malformed, Refused
from battles.engine.schema.types import Json
from battles.engine.schema.wording import plural
from campaign import registry
from campaign.files.scenarios import Checked, check_file
from campaign.files.text import at_home, read_file
from cli.common import AsJson, Db
from cli.output import print_json, say

app = typer.Typer()


@app.command()
def init(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="campaign.toml, or battle.toml.")
    ] = None,
    battle: Annotated[bool, typer.Option("--battle", help="One battle on an open table.")] = False,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="SCENARIO", help="Any shipped scenario, written out whole."),
    ] = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Write a commented starter for a campaign of your own, which plays as it is."""
    from campaign.editing.shipped import starter, whole_file

    if source and battle:
        raise Malformed("Give either --from or --battle.")
    text = whole_file(source) if source else starter(battle=battle)
    if source:
        battle = registry.ruleset_for({"extends": source}).kind == "battle"
    path = at_home(file or ("battle.toml" if battle else "campaign.toml"))
    try:
        with path.open("xb") as new:
            new.write(text.encode())
    except FileExistsError:
        raise Refused(f"{path} is there already. Give another name.") from None
    except OSError as error:
        raise Malformed(f"Cannot write {path}: {error.strerror}.") from None
    if json:
        print_json({"file": str(path)})
    else:
        say(f"Wrote {path}. Edit it, and then:")
        say(f"hongo check {path}\nhongo new {path}", indent=2)


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A battle's or a campaign's TOML.")],
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Name each mistake in a scenario file, and each key with no effect. Nothing is stored."""
    whole, mistakes, warnings = _checked(Path(file))
    if json:
        more = {"warnings": warnings} if warnings else {}
        print_json({"ok": not mistakes, "mistakes": mistakes, **more})
    elif whole:
        for warning in warnings:
            warn(f"In {file}, {warning}", stderr=False)
        say(f"{file} has no mistakes. Start {whole['name']} with: hongo new {file}")
    if mistakes:
        raise _with_mistakes(file, list(map(str, mistakes)))


@app.command()
def schema(
    ruleset: Annotated[
        str, typer.Argument(metavar="[RULESET]", help="As in the file's `ruleset` key.")
    ] = "open-campaign",
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Print the JSON Schema of scenario files, with which a text editor completes the keys."""
    from campaign.editing.schema import file_schema

    print_json(file_schema(ruleset))


def _checked(path: Path) -> Checked:
    return check_file(read_file(path), at_home(path).parent)


def scenario_in(path: Path) -> Json:
    whole, mistakes, warnings = _checked(path)
    if whole is None:
        raise _with_mistakes(str(path), list(map(str, mistakes)))
    for warning in warnings:
        warn(f"In {path}, {warning}")
    return whole


def warn(text: str, *, stderr: bool = True) -> None:
    say(("Warning. ", "yellow"), text, stderr=stderr)


def _with_mistakes(file: str, mistakes: list[str]) -> Malformed:
    if len(mistakes) == 1:
        return Malformed(f"In {file}, {mistakes[0]}")
    return Malformed("\n  ".join([f"{file} has {plural(len(mistakes), 'mistake')}.", *mistakes]))
