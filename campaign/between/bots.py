"""The job that makes the bot's moves, in every game that has handed it a seat."""

from collections import Counter
from datetime import datetime, timedelta

from battles.engine.schema.errors import HongoError, Stale
from battles.engine.schema.types import UMPIRE
from battles.engine.schema.wording import plural
from battles.engine.umpire.inputs import SetBot, SetSolo
from battles.engine.umpire.parsing import takes
from campaign import registry
from campaign.battle_games import battles_in_play, campaign_of, is_archived
from campaign.between.bot_moves import bot_moves, giving_up
from campaign.between.jobs import Done, Ticked
from campaign.between.standing_in import Move
from campaign.reading.bot_seats import bots_in
from campaign.service import Service
from campaign.store.database import StoreDown
from campaign.store.games import Game
from campaign.store.kept_beside import WITH_BOTS

# For each campaign or lone battle, in one tick. Games take turns, a move each.
MOST_MOVES = 200
RETRY = timedelta(seconds=5)


class BotsJob:
    name = "bots"

    def __init__(self, service: Service) -> None:
        self.service, self.store = service, service.store
        self._cursor = 0
        # Each game's campaign, or else itself. Of those, some have had a bot, and some may be due.
        self._tops: dict[str, str] = {}
        self._watched: set[str] = set()
        self._due: set[str] = set()

    def run(self, now: datetime, ticked: Ticked) -> datetime | None:
        moves, down = Counter[str](), set[str]()
        for _ in range(MOST_MOVES):
            self._catch_up(ticked)
            if not self._due:
                break
            for id in sorted(self._due):
                self._due.remove(id)
                with ticked.trying(self.name, id):
                    try:
                        moves.update(self._move_in(self.service.game(id), ticked))
                    except StoreDown:
                        down.add(id)
                        raise
        for id, count in moves.items():
            ticked.done.append(Done(self.name, id, f"The bot made {plural(count, 'move')}."))
        self._catch_up(ticked)
        is_busy, self._due = bool(self._due), self._due | down
        return now if is_busy else now + RETRY if down else None

    def _catch_up(self, ticked: Ticked) -> None:
        """A game is looked at again only when it, or one of its battles, has changed."""
        new, reached = WITH_BOTS.written_since(self.store.database, self._cursor)
        changed = self.store.all_changed_since(self._cursor) if self._watched else set()
        for id in new | changed:
            with ticked.trying(self.name, id):
                if id not in self._tops and (game := self.store.find(id)):
                    self._tops[id] = game.metadata.campaign or id
        self._watched |= {self._tops.get(id, id) for id in new}
        self._due |= {self._tops.get(id, id) for id in new | changed} & self._watched
        self._cursor = reached

    def _move_in(self, top: Game, ticked: Ticked) -> list[str]:
        """Make a move in a campaign and in each of its battles. Gives the games that took one."""
        # Most games that are closed end with their closing, which spares folding them.
        if is_archived(top) or top.record(top.seq).type == "close":
            return []
        return [game.id for game in (*battles_in_play(top), top) if self._moved(game, ticked)]

    def _moved(self, game: Game, ticked: Ticked) -> bool:
        bots, ruleset = bots_in(game), registry.ruleset_of(game.state())
        if ruleset is None or bots.held or not (bots.seats or bots.solo) or is_archived(game):
            return False
        why = "It has no answer."
        for seat, order in bot_moves(game, ruleset, bots):
            where, move = game, Move(seat, order)
            is_lacking = isinstance(order, SetBot | SetSolo) and not takes(ruleset, type(order))
            if is_lacking and (campaign := campaign_of(game)):
                # The battle cannot take the seat back, so the campaign that it follows does.
                where = campaign
                move = giving_up(seat if seat in campaign.state().seats else UMPIRE)
            try:
                self.service.act_as_bot(where, *move)
            except Stale:
                return False
            except StoreDown:
                raise
            except HongoError as error:
                why = error.message
                continue
            if isinstance(order, SetBot | SetSolo):
                text = f"The bot could not go on for {game.state().name(seat)}. {why}"
                ticked.failed.append(Done(self.name, game.id, text))
            return True
        return False
