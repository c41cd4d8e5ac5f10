"""All that an amendment would write, and what still stands in its way."""

from dataclasses import dataclass, field
from itertools import takewhile

from msgspec import Struct

from battles.engine.kit.musters import reported_in
from battles.engine.log.questions import Question
from battles.engine.log.records import Paused, Record
from battles.engine.log.state import State
from battles.engine.schema.errors import Refused
from battles.engine.schema.types import Json
from battles.engine.story.headings import Deeds, heading
from battles.engine.umpire.kept import Seen

RULE = "umpire.amend"


class Misfit(Struct, frozen=True):
    """An old input that no longer fits, for the umpire to drop, replace or overrule."""

    seq: int
    heading: str
    input: Json
    why: str
    rule: str | None
    can_overrule: bool


@dataclass
class Amendment:
    """It can be committed only with no misfit, and no roll that it still `needs`.

    `needs_for` says in a sentence where in the history that roll comes.
    `met` has the state in which each old input was sent again, after any steps put before it.
    """

    records: list[Record]
    state: State
    misfits: list[Misfit] = field(default_factory=list)
    needs: Question | None = None
    needs_for: str = ""
    unused: list[Seen] = field(default_factory=list)
    met: dict[int, State] = field(default_factory=dict)

    def where(self, paused: Paused, deeds: Deeds) -> str:
        """The turn in which a roll comes, the record that led to it, and any battle behind it."""

        def waits(record: Record) -> bool:
            return any(each.lane == paused.lane for each in record.pauses)

        *_, first = takewhile(waits, reversed(self.records))
        round = paused.question.round
        when = "It comes in " + (f"{self.state.round_name} {round}" if round else "the setting up")
        if first.redoes is None:
            return f"{when}, and was already owed where the amendment starts."
        step = "what is put in at " if first.inserted else ""
        named = reported_in(first) or [first.meant.get("battle", "")]
        battle = f", which is about {self.state.name(named[0])}" if named[0] else ""
        did = heading(first, self.state, deeds)
        return f"{when}, after {step}record {first.redoes} ({did}){battle}."

    def check_settled(self) -> None:
        if self.misfits:
            first = self.misfits[0]
            message = f"Record {first.seq} ({first.heading}) no longer fits. {first.why}"
            raise Refused(f"{message} Drop, replace or overrule it.", rule=first.rule or RULE)
        if self.needs:
            asked = f"{self.needs.text} {self.needs_for}"
            raise Refused(f"The amendment needs a new result. {asked}", rule=RULE)
