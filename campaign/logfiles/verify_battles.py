"""Checking a campaign against its battles: each has its own game, and that game counts once."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from battles.engine.kit.musters import BATTLE, REPORTED, game_number, laid_out_for, reported_in
from battles.engine.log.events import Mustered
from battles.engine.log.history import Log
from battles.engine.log.pieces import Piece
from battles.engine.log.records import Record
from battles.engine.schema.wording import listed
from battles.engine.umpire.lineage import game_behind, lineage
from campaign import registry
from campaign.battle_reports import (
    as_last_closed,
    openings,
    told_by,
    was_set_by_hand,
)


class Finding(NamedTuple):
    """What is wrong at a record, and how to mend it. With no record, it is only worth knowing."""

    seq: int | None
    text: str


class BattlesCheck:
    def __init__(self, id: str, campaign: Log, games: Mapping[int, Log]) -> None:
        self.id = id
        self.campaign = campaign
        self.games = games
        self.standing = campaign.standing()
        self.opened = openings(campaign)
        self.sent = {
            event.piece: (record, event)
            for record in self.standing
            for event in record.events
            if isinstance(event, Mustered)
        }

    def findings(self) -> Iterator[Finding]:
        counted: dict[int, Piece] = {}
        reports = {id: record for record in self.standing for id in reported_in(record)}
        for battle in self.campaign.state().pieces.values():
            if battle.group != BATTLE:
                continue
            report = reports.get(battle.id) if battle[REPORTED] else None
            gave = self._game_that_gave(report) if report else None
            wrong = self._wrong_game(battle, gave)
            if wrong := wrong or (self._wrong_result(battle, report, gave) if report else None):
                yield wrong
            elif report and gave and counted.setdefault(gave, battle) is not battle:
                also = f"{battle.name} has the result of game {gave}, as {counted[gave].name} has."
                yield Finding(report.seq, f"{also} Amend this record to its own result")

    def _game_that_gave(self, report: Record) -> int | None:
        """A game that was never closed gave nothing, so its battle's result was typed."""
        number = game_behind(self.campaign, report)
        game = self.games.get(number or 0)
        return number if game and game.state().seed_shown else None

    def _wrong_game(self, battle: Piece, gave: int | None) -> Finding | None:
        number = game_number(battle)
        if number is None or battle.id not in self.sent:
            return None
        record, sent = self.sent[battle.id]
        own = self._own_games(record, sent)
        played = (n for n in own if n in self.games and self.games[n].seq)
        due = gave if gave in own else next(played, own[0] if own else None)
        laid_out = laid_out_for(self.opened[number][1].scenario)
        if laid_out != laid_out_for(sent.scenario):
            wrong = f"has game {number}, which was laid out as {laid_out[0]} for "
            wrong += listed([self.campaign.state().name(side) for side in laid_out[1]])
        elif due == number or not self._came_unasked(battle, record, number):
            return None
        elif number in own:
            wrong = f"was played in game {due}, which an amendment set aside"
        else:
            wrong = f"was given game {number}, which is another battle's, by an amendment"
        command = f"hongo act {self.id} set-game battle={battle.id}{f' game={due}' if due else ''}"
        then = "" if gave in (None, due) else f". Then {self._its_own_result(due)}"
        cure = f"To mend it, run `{command} reason=...`{then}"
        return Finding(record.seq, f"{battle.name} {wrong}. {cure}")

    def _own_games(self, record: Record, sent: Mustered) -> list[int]:
        """The games that this record, or one that it redoes, opened for it. The latest is first."""
        versions = {version.seq for version in lineage(self.campaign, record)}
        return [
            number
            for number, (opener, event) in sorted(self.opened.items(), reverse=True)
            if opener.seq in versions
            and laid_out_for(event.scenario) == laid_out_for(sent.scenario)
        ]

    def _came_unasked(self, battle: Piece, record: Record, number: int) -> bool:
        """Only the first release's amendments changed a battle's game unasked."""
        versions = (version for version in lineage(self.campaign, record) if version.format == 1)
        if (last := next(versions, None)) is None or last.redoes is None:
            return False
        if was_set_by_hand(self.standing, battle):
            return False
        return any(isinstance(event, Mustered) and event.number == number for event in last.events)

    def _wrong_result(self, battle: Piece, report: Record, gave: int | None) -> Finding | None:
        number = game_number(battle)
        if number is None or number not in self.games:
            return None
        if gave not in (None, number):
            wrong = f"The result of {battle.name} is that of game {gave}, and not of its own."
            cure = self._its_own_result(number if was_set_by_hand(self.standing, battle) else None)
            return Finding(report.seq, f"{wrong} To mend it, {cure}")
        game, versions = self.games[number], lineage(self.campaign, report)
        first = [version for version in versions if battle.id in reported_in(version)][-1]
        if not registry.ruleset_of(game.state()):
            return None
        if (source := first.source) and source.game == number:
            then = game.state(source.seq) if source.seq <= game.seq else None
            if not (then and then.closed and _winner(first) == told_by(then).get("winner")):
                wrong = f"The result of {battle.name} is not what game {number} gave."
                return Finding(first.seq, f"{wrong} Its log is of another copy of this campaign")
        if (closed := as_last_closed(game)) and _winner(report) != told_by(closed).get("winner"):
            return Finding(None, f"{battle.name} has another winner here than in game {number}")
        return None

    def _its_own_result(self, number: int | None) -> str:
        if number is None:
            return "amend its report to the result that it should have"
        return f"close game {number}, again if need be, and its result takes the other's place"


def _winner(report: Record) -> object:
    return report.meant.get("winner")
