"""Which seats the bot plays, and whether it is holding off."""

from contextlib import suppress

from msgspec import Struct

from battles.engine.log.state import State
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.errors import Damaged, NotFound
from battles.engine.schema.types import UMPIRE
from battles.engine.umpire.botting import marked
from battles.engine.umpire.inputs import Power, SetBot, SetSolo
from battles.engine.umpire.parsing import common_inputs
from campaign import registry
from campaign.battle_games import battles_in_play, campaign_of
from campaign.store.games import Game
from campaign.store.kept_beside import WITH_BOTS

_MOST_LOOKED_BACK = 200
_UNTIL = "until the umpire resumes it or somebody plays on."


class Bots(Struct, frozen=True):
    """The `seats` that the bot plays. In `solo` play it does the umpire's chores too.

    While it is `held` it makes no move, and `text` says why.
    """

    seats: list[str] = []
    solo: bool = False
    held: bool = False
    text: str = ""


def bots_in(game: Game, state: State | None = None) -> Bots:
    """A battle follows its campaign, but for the seats of which its own log has spoken."""
    state, campaign, above = state or game.state(), None, None
    with suppress(Damaged, NotFound):
        campaign = campaign_of(game)
        above = campaign and campaign.state()
    marks = (marked(above) if above else {}) | marked(state)
    solo = marks.get(UMPIRE) == "on"
    # An enemy that has no seat in the campaign is otherwise the umpire's to play.
    enemies = {*state.seats} - {*above.seats, *marks} if above and solo else set()
    seats = [seat for seat in state.seats if marks.get(seat) == "on" or seat in enemies]
    if state.closed or not (seats or solo):
        return Bots()
    if state.seq != game.seq:
        return Bots(seats, solo)
    if is_held(game):
        return Bots(seats, solo, True, f"The game has gone back, so the bot holds off {_UNTIL}")
    if not any(WITH_BOTS.read(game.store.database, g.id) for g in (game, campaign) if g):
        return Bots(seats, solo, True, f"The game was imported, so the bot holds off {_UNTIL}")
    if campaign and state.over and is_held(campaign):
        text = f"Its campaign has gone back. There, the bot holds off {_UNTIL}"
        return Bots(seats, solo, False, text)
    if seats and not may_be_played(game, registry.ruleset_of(state)):
        text = "This table has no rules for the bot to play by. It agrees to the result you give."
        return Bots(seats, solo, False, text)
    return Bots(seats, solo)


def may_be_played(game: Game, ruleset: AnyRuleset | None) -> bool:
    """Where the players say who won, a bot's moves would make up a campaign's result."""
    return ruleset is not None and (ruleset.decides or not game.metadata.campaign)


def is_held(game: Game) -> bool:
    """Whether it has gone back, and since then the umpire has at most been mending it."""
    state = game.state()
    if not state.voids:
        return False
    common = common_inputs(registry.ruleset_of(state))
    for seq in range(game.seq, max(0, game.seq - _MOST_LOOKED_BACK), -1):
        record = game.record(seq)
        if record.void or record.redoes is not None:
            return True
        kind = common.get(record.meant["type"])
        if kind is None or kind in (SetBot, SetSolo) or not issubclass(kind, Power):
            return False
    return False


def stuck_alerts(game: Game) -> list[str]:
    """For the umpire, of a game and of its battles, until somebody says who plays the seat."""
    states = [each.state() for each in (game, *battles_in_play(game))]
    return [
        f"The bot could not go on for {state.name(seat)} in {state.scenario['name']}. "
        "Make the move there, and set the bot on again."
        for state in states
        for seat, mark in marked(state).items()
        if mark == "stuck" and not state.closed
    ]
