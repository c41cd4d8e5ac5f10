"""The umpire's chores in a campaign, which the bot does in solo play. It enters no result."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from battles.engine.kit.musters import BATTLE, awaited, game_number
from battles.engine.log.events import Mustered
from battles.engine.log.inputs import type_of
from battles.engine.log.prompts import Prompt
from battles.engine.play.board import Board
from battles.engine.play.chance import Seeded
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.whim import Whim
from battles.engine.schema.errors import HongoError
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.umpire.inputs import Approve
from battles.engine.umpire.offers import own_prompts
from battles.engine.umpire.parsing import takes
from battles.engine.umpire.referee import decide
from battles.engine.umpire.submissions import submissions
from campaign import registry
from campaign.between.standing_in import Move, unless_a_result
from campaign.kit.battles import Play
from campaign.kit.club.inputs import CloseRound, Pair, Postpone
from campaign.kit.marks import POSTPONED, REPORTED, SEATS, TURN
from campaign.kit.seats import playing
from campaign.reading.forces import sides_of
from campaign.reading.sheets import sheet
from campaign.reading.sight import Sight
from campaign.store.games import Game


def chores(game: Game, ruleset: AnyRuleset, bots: list[str]) -> Iterator[Move]:
    state = game.state()
    board, prompts = ruleset.board(state), own_prompts(ruleset, state, UMPIRE)
    people = [seat for seat in playing(board) if seat not in bots]
    # Between two people, a result may be in dispute.
    for sent in submissions(ruleset, state) if len(people) == 1 else ():
        yield Move(UMPIRE, Approve(sent.id))
    # A plug-in's own `play` may mean anything, so it is left to that plug-in's bot.
    play = type_of(Play) if takes(ruleset, Play) else None
    for form in (form for prompt in prompts for form in prompt.offers):
        order = {"type": play} | {k: v.default for k, v in form.fields.items() if v.default}
        if form.type == play and not form.barred and _is_decided_by_rules(game, ruleset, order):
            yield Move(UMPIRE, order)
    if any(prompt.seat != UMPIRE for prompt in state.prompts):
        return
    if takes(ruleset, Postpone):
        yield from _putting_off(game, board, people)
    for prompt in (each for each in prompts if each.owed and play not in each.types):
        if prompt.offer(CloseRound) and takes(ruleset, CloseRound):
            yield from _keeping_pace(board, people)
        elif not prompt.offer(Approve):
            yield from _arranging(game, ruleset, prompt)


def _is_decided_by_rules(game: Game, ruleset: AnyRuleset, order: Json) -> bool:
    with suppress(HongoError):
        events = decide(ruleset, game.state(), UMPIRE, order, Seeded(game.seed)).record.events
        tables = (event.scenario for event in events if isinstance(event, Mustered))
        return all(registry.ruleset_for(table).decides for table in tables)
    return False


def _putting_off(game: Game, board: Board[Any], people: list[str]) -> Iterator[Move]:
    """Nobody will ever play a battle between bots that the engine cannot."""
    idle = {b.id for b in awaited(board) if not (b[POSTPONED] or game_number(b))}
    for row in sheet(Sight(game, UMPIRE), "battles") if idle else ():
        if row.get("id") in idle and {*people}.isdisjoint(sides_of(row, board.state)):
            yield Move(UMPIRE, Postpone(row["id"]))


def _arranging(game: Game, ruleset: AnyRuleset, prompt: Prompt) -> Iterator[Move]:
    whim = Whim(game.seed, game.seq)
    if order := unless_a_result(ruleset.bot(ruleset.board(game.state()), prompt, whim)):
        yield Move(UMPIRE, order)


def _keeping_pace(board: Board[Any], people: list[str]) -> Iterator[Move]:
    """At a free pace, a round is over once each person has fought in it."""
    own = [battle for battle in board.pieces(BATTLE) if battle[TURN] == board.round]
    if not {*people} <= {seat for battle in own for seat in battle[SEATS]}:
        if not board.state.scenario["options"].get("challenges"):
            yield Move(UMPIRE, Pair())
    elif people and all(battle[REPORTED] or battle[POSTPONED] for battle in own):
        yield Move(UMPIRE, CloseRound())
