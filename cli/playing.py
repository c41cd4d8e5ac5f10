"""Sending inputs."""

from contextlib import suppress
from itertools import islice
from typing import Annotated

import typer
from msgspec.structs import replace

from battles.engine.log.inputs import Input, type_of
from battles.engine.schema.errors import HongoError, Malformed
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.umpire.accepting import installed
from battles.engine.umpire.inputs import Submit, TakeBack
from battles.engine.umpire.previews import Preview
from campaign import registry
from campaign.battle_games import campaign_of
from campaign.bots import autoplay as bots
from campaign.reading.sight import Sight
from campaign.reading.story import story
from campaign.reading.views import view
from campaign.service import Service
from campaign.store.games import Game
from cli.common import As, AsJson, Db, GameId, Previewing, opened
from cli.display import print_alerts, print_preview, print_story, print_waiting
from cli.output import print_json, progress, say
from cli.shorthand import read_input

app = typer.Typer()

Words = Annotated[
    list[str], typer.Argument(metavar="INPUT", help="As `hire-levies units=1`, or as JSON.")
]


def typed(game: Game, words: list[str], base: Json | None = None) -> Json:
    ruleset = registry.ruleset_of(state := game.state())
    try:
        return read_input(ruleset, words, base)
    except Malformed:
        installed(ruleset, state)
        raise


def send(
    service: Service,
    game: Game,
    seat: str,
    input: Input | Json,
    *,
    json: bool,
    preview: bool = False,
    after: int | None = None,
    key: str | None = None,
) -> None:
    """Send or preview an input, then tell what happened and who is next."""
    if preview:
        seen = service.preview(game.id, seat, input)
        if json:
            print_json(seen)
        else:
            print_preview(_for_seat(seen, seat))
        return
    campaign, foreseen = campaign_of(game), None
    kind = input["type"] if isinstance(input, dict) else type_of(input)
    if kind in ("amend", "rewind", "take-back") or (campaign and game.state().closed):
        # If it is refused, sending it says why. With a key, it may have been taken already.
        with suppress(HongoError):
            foreseen = service.preview(game.id, seat, input)
    seq = service.act(game.id, seat, input, after=after, key=key)
    if foreseen and not json:
        print_preview(replace(_for_seat(foreseen, seat), story=[], stops_at=""))
    tell(service, game, campaign, seat, seq, json=json, seen=foreseen)


def _for_seat(preview: Preview, seat: str) -> Preview:
    """Only the umpire has any use for the flags that the rules keep within a turn."""
    return replace(preview, changes=[c for c in preview.changes if seat == UMPIRE or not c.passing])


def tell(
    service: Service,
    before: Game,
    campaign: Game | None,
    seat: str,
    seq: int,
    *,
    json: bool,
    seen: Preview | None = None,
) -> None:
    """`before` and its `campaign` are as they were opened before the input.

    `seen` is the preview of an input that goes back, or mends a closed battle.
    """
    if json:
        print_json({"seq": seq, "preview": seen} if seen else {"seq": seq})
        return
    sight = Sight(service.game(before.id), seat)
    told = story(sight, min(before.seq, seq - 1), changes=False)
    print_story(entry for entry in told if entry.record.redoes is None)
    if redone := [entry.seq for entry in told if entry.record.redoes]:
        say(f"Records {redone[0]} to {redone[-1]} are the amended history.", indent=7)
    if campaign and service.game(campaign.id).seq > campaign.seq:
        say(
            ("The campaign has changed too: ", "bold"),
            f"hongo log {campaign.id} --after {campaign.seq}",
        )
    now = view(sight)
    print_alerts(now)
    print_waiting(now)


@app.command()
def act(
    id: GameId,
    words: Words,
    seat: As = UMPIRE,
    preview: Previewing = False,
    after: Annotated[
        int | None, typer.Option(metavar="SEQ", help="Refuse it if it is stale since this record.")
    ] = None,
    key: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A request key: sent twice, it counts once.")
    ] = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Send one input. The umpire may send anybody's, and the log says so."""
    with opened(db, id) as (service, game):
        input = typed(game, words)
        send(service, game, seat, input, json=json, preview=preview, after=after, key=key)


@app.command()
def take_back(id: GameId, seat: As = UMPIRE, json: AsJson = False, db: Db = None) -> None:
    """Void a seat's last input, if it rolled and revealed nothing and nobody has acted since."""
    with opened(db, id) as (service, game):
        send(service, game, seat, TakeBack(), json=json)


@app.command()
def submit(id: GameId, words: Words, seat: As, json: AsJson = False, db: Db = None) -> None:
    """Send in a battle's result as a player, for the umpire to approve."""
    with opened(db, id) as (service, game):
        send(service, game, seat, Submit(typed(game, words, {"type": "report"})), json=json)


@app.command()
def autoplay(
    id: GameId,
    inputs: Annotated[int | None, typer.Option(min=0, metavar="N", help="Stop after N.")] = None,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Have bots answer for every seat, in a campaign's battles too, until the game is closed."""
    with opened(db, id) as (service, game), progress("Playing", inputs) as advance:
        sent = 0
        for _ in islice(bots.autoplay(service, game.id), inputs):
            sent += 1
            advance(1)
        now = view(Sight(service.game(game.id), UMPIRE))
    if json:
        print_json({"seq": now.seq, "over": now.over, "closed": now.closed, "inputs": sent})
    else:
        say(f"The bots sent {sent} inputs. Read them with: hongo log {now.id} --after {game.seq}")
        print_waiting(now)
