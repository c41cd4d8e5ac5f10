"""A club with one campaign. All that it sends is previewed first, and checked afterwards."""

import json

from battles.engine.kit.musters import BATTLE
from campaign.battle_games import battles_in_play
from campaign.logfiles.jsonl import with_battles
from campaign.logfiles.verify import sections_of, verify
from campaign.service import Service
from tests.campaign.umpiring import previews
from tests.campaign.umpiring.model import Model
from tests.campaign.umpiring.promises import REFUSALS, Promise
from tests.campaign.umpiring.secrecy import Secrets

GOING_BACK = ("amend", "rewind", "take-back")


class Club:
    """`reached` counts the cases that it comes to, and `diary` lists what it has sent."""

    def __init__(self, reached, diary):
        self.reached, self.diary = reached, diary
        self.service = Service(None)
        self.secrets = Secrets(reached)

    def take_up(self, id):
        self.id, self.archived = id, False
        self.model = Model(self.campaign, self.reached)
        # Who had won each game when it was last closed.
        self.winners, self.closed_at = {}, {}
        self._follow_secrets()

    @property
    def campaign(self):
        return self.service.game(self.id)

    @property
    def battles(self):
        return with_battles(self.campaign)[1:]

    @property
    def open_battles(self):
        return battles_in_play(self.campaign)

    def name(self, game):
        return "the campaign" if game.id == self.id else f"game {game.metadata.number}"

    def copy(self):
        """The same games in another store, where the campaign is not archived."""
        service = Service(None)
        # The first row is the stamp that every store starts with.
        database = self.service.store.database
        service.store.database.insert(database.changes(1, database.last_change()))
        if self.archived:
            service.archive(self.id, False)
        return service

    def preview(self, game, seat, input, mending=None):
        """Gives the refusal, if there is one."""
        try:
            return self.service.preview(game.id, seat, input, mending)
        except REFUSALS as error:
            return error

    def send(self, game, seat, input, mending=None, preview=None):
        """Whether it was accepted."""
        game, campaign = self.service.game(game.id), self.campaign
        said = f"{self.name(game)} {game.seq + 1}, {seat}: {json.dumps(input)}"
        self.diary.append(said + (f" with {mending}" if mending else ""))
        before, known = campaign.state(), game.state(seat=seat)
        preview = preview or self.preview(game, seat, input, mending)
        is_ready = not isinstance(preview, Exception) and preview.ready
        written = self.service.store.database.last_change()
        try:
            self.service.act(game.id, seat, input, mending=mending)
        except REFUSALS as error:
            is_clean = written == self.service.store.database.last_change()
            Promise.PREVIEW.needs(is_clean, "a refused input wrote something.")
            is_foretold = not is_ready or self.archived
            Promise.PREVIEW.needs(is_foretold, f"it was ready, and is refused. {error.message}")
            self.diary.pop()
            return False
        Promise.BATTLES.needs(not self.archived, "an archived campaign took an input.")
        Promise.PREVIEW.needs(is_ready, f"it was not ready, and is accepted. {preview}")
        self.reached[input["type"]] += 1
        now = self.service.game(game.id)
        touched = (preview.campaign or preview).battles
        self.model.given = {each.battle for each in touched if "was entered for" in each.text}
        self.follow(now, before)
        if not preview.stops_at:
            previews.check_changes(preview, known, now.state(seat=seat))
        if game.id == self.id:
            self._check_going_back(preview, before)
        elif seat != "umpire":
            Promise.SECRETS.needs(not preview.campaign, f"{seat} has the umpire's preview.")
        elif self.campaign.seq > campaign.seq:
            Promise.PREVIEW.needs(preview.campaign, "the campaign changed with no word.")
            if not preview.campaign.stops_at:
                previews.check_changes(preview.campaign, before, self.campaign.state())
            self._check_going_back(preview.campaign, before)
        return True

    def follow(self, game, before):
        """Tell the models what a commit to one game wrote. `before` is the campaign's state."""
        campaign, number = self.campaign, game.metadata.number
        self._follow_secrets(game)
        if campaign.seq > before.seq:
            self.model.follow(campaign, number or None)
            self.model.check_battles(campaign)
        if number and (state := game.state()).closed:
            winner = state.winners[0] if len(state.winners) == 1 else None
            # A closed battle that gains a record tells a campaign that has gone back nothing.
            is_closing = self.closed_at.get(number, state.seq) == state.seq
            self.closed_at[number] = state.seq
            was_awaited = (
                is_closing
                and not before.over
                and any(
                    piece.marks.get("_number") == number and not piece.marks.get("_reported")
                    for piece in before.pieces.values()
                    if piece.group == BATTLE
                )
            )
            if was_awaited or self.winners.get(number, winner) != winner:
                self.model.check_report(campaign.state(), number, winner, was_awaited=was_awaited)
                self.reached["a game reports" if was_awaited else "a game's winner is mended"] += 1
            self.winners[number] = winner
        else:
            self.closed_at.pop(number, None)

    def _follow_secrets(self, *games):
        for game in (self.campaign, *games):
            self.secrets.follow(game)

    def _check_going_back(self, preview, before):
        after, kind = self.campaign.state(), self.model.records[before.seq + 1].type
        if kind in GOING_BACK and previews.check_battles_named(preview, before, after):
            self.reached[f"{kind}: a battle loses its game or its result"] += 1
        if kind == "amend":
            previews.check_nothing_is_left_to_roll(preview, before, after)

    def check_secrets(self, seats):
        self._follow_secrets(*self.battles)
        for seat in seats:
            self.secrets.check(self, seat)

    def check_verifies(self):
        verdict = verify(sections_of(self.campaign))
        passed = (verdict.chain, verdict.dice, verdict.rules) == ("ok", "ok", "ok")
        Promise.VERIFIES.needs(passed and not verdict.failed, f"{verdict.problems + verdict.notes}")
