"""Who sees one effect's dice and words. Who sees a value that it changes is the screen's affair."""

from contextlib import AbstractContextManager, ExitStack
from typing import Any

from battles.effects import Effect, SeenBy
from battles.engine import Piece, Table
from battles.engine.log.events import Revealed
from battles.engine.log.screen import Audience, Screen, both
from battles.engine.play.scenario import declared_screen
from campaign.kit.audiences import audience, narrowest
from campaign.kit.effects.host import Host
from campaign.kit.formulas.names import Scope, item_of


def consult_once(t: Table[Any]) -> None:
    """Once in a record is enough to stop its preview, and its taking back."""
    if not any(isinstance(event, Revealed) for event in (*t.run.so_far, *t.run.events)):
        t.consult_secret()


class Discretion(ExitStack):
    """Whatever narrows the audience holds to the end of the step, and for all that it queues."""

    def __init__(self, t: Table[Any], host: Host[Any], seat: str) -> None:
        super().__init__()
        self.t, self.host, self.seat = t, host, seat
        self.screen: Screen = declared_screen(t.scenario)
        self.told: Audience = None

    def begin(self, effect: Effect, inherited: Audience, scope: Scope) -> None:
        """An effect's own `seen_by` wins. Else one about a piece is as secret as its roster."""
        state = self.t.state
        if effect.seen_by:
            inherited = audience(state, effect.seen_by, self.seat)
        else:
            level = narrowest(self.host.kind_seen_by(item_of(type)) for type in scope.values())
            inherited = both(inherited, audience(state, level, self.seat))
        self.told = inherited
        self.enter_context(self.t.run.shown_to(inherited))

    def narrow(self, level: SeenBy | None) -> None:
        self.narrow_to(audience(self.t.state, level, self.seat))

    def narrow_to(self, seats: Audience) -> None:
        self.enter_context(self.t.run.hidden_from_all_but(seats))

    def of_goods(self, seat: str, id: str) -> Audience:
        return self.screen.of_count(self.t.state, seat, id)

    def of_change(self, piece: Piece, effect: Effect) -> Audience:
        """Who sees what an effect changes on a piece."""
        state, words = self.t.state, self.host.vocabulary
        what = effect.gain or effect.lose or effect.set or effect.mark or ""
        if piece.id in state.seats and what in words.resources:
            return self.of_goods(piece.id, what)
        if piece.id in state.seats and words.recruits(effect):
            return audience(state, self.host.rosters_seen_by, piece.id)
        return both(state.hidden.get(piece.id), self.screen.of_mark(state, piece, what, None))

    def changing(self, piece: Piece, effect: Effect) -> AbstractContextManager[None]:
        return self.t.run.shown_to(both(self.told, self.of_change(piece, effect)))

    def depends_on(self, seat: str, id: str) -> Audience:
        """What follows depends on how much of something a seat has. Gives those who know that."""
        if (seats := self.of_goods(seat, id)) is not None:
            consult_once(self.t)
        return seats
