"""The figures of a file's standings on one board."""

from collections.abc import Iterator
from functools import cached_property

from battles.engine import spoken
from battles.engine.schema.steps import TooMuchWork, count_steps
from battles.engine.schema.wording import some_of
from battles.engine.story.workings import Working
from campaign.kit import coverage
from campaign.kit.formulas.columns import Columns
from campaign.kit.formulas.explaining import Source, working
from campaign.kit.formulas.names import Failure
from campaign.kit.formulas.parsing import Formula
from campaign.kit.formulas.world import STEPS_FOR_ALL, Allowance, World, for_seat

STEPS_FOR_A_COLUMN = 500_000


class _ReadsBlank(Failure):
    """The fault lies in the column that it reads."""


class Figures:
    """A column is worked out for every seat at once, after the columns that it reads."""

    def __init__(self, world: World, columns: Columns) -> None:
        self.world, self.columns = world, columns
        self.board, self.seats = world.board, world.seats
        world.column, world.is_ranking = self.read, True
        self._found: dict[str, dict[str, int | Failure]] = {}

    @cached_property
    def found(self) -> dict[str, dict[str, int | Failure]]:
        # Finding the battles is charged to no column.
        left, _ = STEPS_FOR_ALL, self.world.records
        for id, problem in self.columns.mistakes.items():
            self._found[id] = dict.fromkeys(self.seats, Failure(f"has a mistake: {problem}"))
        for id, formula in self.columns.formulas.items():
            allowance = Allowance(min(left, STEPS_FOR_A_COLUMN))
            try:
                with allowance:
                    self._found[id] = dict(self._work_out(id, formula))
            except TooMuchWork:
                failure = Failure(f"takes more than the {allowance.most:,} steps left to it")
                self._found[id] = dict.fromkeys(self.seats, failure)
            left = max(0, left - allowance.spent)
            count_steps(allowance.spent)
        return self._found

    def _work_out(self, id: str, formula: Formula) -> Iterator[tuple[str, int | Failure]]:
        from campaign.kit.formulas.evaluating import Evaluator

        evaluator = Evaluator(formula, self.world)
        for seat in self.seats:
            try:
                yield seat, self.world.run(evaluator, for_seat(seat))
            except Failure as failure:
                coverage.failed(f"standings.columns.{id}", str(failure))
                yield seat, failure

    def read(self, column: str, seat: str) -> int:
        """For a formula that reads another column."""
        if isinstance(value := self._found[column].get(seat), int):
            return value
        raise _ReadsBlank(f"reads the {spoken(column)} of {self.board.name(seat)}, which is blank")

    def value(self, column: str, seat: str) -> int | None:
        value = self.found[column][seat]
        return value if isinstance(value, int) else None

    def alerts(self) -> Iterator[str]:
        """One for each way in which a column has failed."""
        for column, values in self.found.items():
            failed: dict[str, list[str]] = {}
            for seat, value in values.items():
                if isinstance(value, Failure) and not isinstance(value, _ReadsBlank):
                    failed.setdefault(str(value), []).append(self.board.name(seat))
            for problem, names in failed.items():
                who = some_of(names)
                yield (
                    f"The standings have a blank for {who}, since standings.columns.{column} "
                    f"{problem}. A house rule can change that formula."
                )

    def working(self, column: str, seat: str) -> Working:
        if isinstance(value := self.found[column][seat], Failure):
            return Working(None, f"since its formula {value}")
        return working(self.world, Source(column, seat, True), value, self.columns.formulas)
