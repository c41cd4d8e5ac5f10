"""A campaign's map at a terminal."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from battles.engine.play.atlas import ArmySeen, BattleSeen, GridPlan, PlaceHeld
from battles.engine.schema.errors import Malformed
from battles.engine.schema.types import UMPIRE
from battles.engine.story.labels import called
from campaign.kit.maps.cells import cell_name
from campaign.reading.maps import MapView, atlas_of, map_view
from campaign.reading.sight import Sight
from cli.common import As, AsJson, At, Db, GameId, Side, Turn, opened
from cli.output import print_json, say

app = typer.Typer()

_MOST_COLUMNS_DRAWN = 26
_SIGNS = "= road, ~ river, # bridge, * place, @ army, ? sighting, X battle"


@app.command("map")
def show_map(
    id: GameId,
    seat: As = UMPIRE,
    at: At = None,
    turn: Turn = None,
    side: Side = None,
    army: Annotated[str | None, typer.Option(help="Give only its way, with --to.")] = None,
    to: Annotated[str | None, typer.Option(metavar="PLACE", help="Where it would go.")] = None,
    via: Annotated[list[str] | None, typer.Option(metavar="PLACE", help="Go by it.")] = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Show a campaign's map as a seat knows it, with its latest report."""
    if (army or to or via) and not (army and to):
        raise Malformed("For a way, give both --army and --to.")
    with opened(db, id) as (_, game):
        sight = Sight(game, seat, at=at, turn=turn, side=side)
        seen = atlas_of(sight).way(army, to, via or ()) if army and to else map_view(sight)
        if json:
            print_json(seen)
        elif isinstance(seen, MapView):
            _print_map(seen, called(sight.labels, "turn"))
        else:
            say(seen.text)


def _print_map(seen: MapView, turn: str) -> None:
    ground, situation = seen.ground, seen.situation
    say((f"The map in {turn} {seen.turn}", "bold"))
    if ground.grid and len(ground.grid.rows[0]) <= _MOST_COLUMNS_DRAWN:
        for line in _drawn(seen, ground.grid):
            say(line)
        used = set("".join(ground.grid.rows))
        lands = [f"{land.letter} {land.name}" for land in ground.terrain if land.letter in used]
        say((", ".join([*lands, _SIGNS]), "dim"))
    _list("Armies", [army for army in situation.armies if army.seen is None])
    _list("Sightings", [army for army in situation.armies if army.seen is not None])
    _list("Battles", situation.battles)
    _list("Places", situation.places)
    if ground.links:
        say(("Links", "bold"))
        say(", ".join(f"{a} to {b}" + f" ({n})" * (n != 1) for a, b, n in ground.links), indent=2)
    for report in seen.reports:
        say((f"The report of {turn} {report.turn}", "bold"))
        for text in [line.text for line in report.story] or ["There is nothing to report."]:
            say(text, indent=2)


def _list(title: str, things: Sequence[ArmySeen | BattleSeen | PlaceHeld]) -> None:
    if things:
        say((title, "bold"))
    for thing in things:
        say(f"{thing.name} ", (f"[{thing.id}] ", "dim"), thing.text, indent=2)


def _drawn(seen: MapView, grid: GridPlan) -> Iterator[str]:
    """A row of hexes takes two lines, since every second column is lower."""
    cells = {place.id: cell_name(place.cell) for place in seen.ground.places if place.cell}
    signs = {cell_name(cell): "=" for road in grid.roads for cell in road}
    signs |= {cell_name(cell): "~" for river in grid.rivers for cell in river}
    signs |= {cell_name(cell): "#" for cell in grid.bridges} | dict.fromkeys(cells.values(), "*")
    for army in sorted(seen.situation.armies, key=lambda army: army.seen is None):
        if not army.is_lost:
            signs[cells.get(army.place, army.place)] = "@" if army.seen is None else "?"
    signs |= {cells.get(b.place, b.place): "X" for b in seen.situation.battles if not b.is_over}
    yield "    " + " ".join(cell_name((n, 0))[0] for n in range(len(grid.rows[0])))
    for row, letters in enumerate(grid.rows):
        shown = [signs.get(cell_name((n, row)), letter) for n, letter in enumerate(letters)]
        if grid.shape == "hex":
            yield f"{row + 1:>3} " + "   ".join(shown[::2])
            yield "      " + "   ".join(shown[1::2])
        else:
            yield f"{row + 1:>3} " + " ".join(shown)
