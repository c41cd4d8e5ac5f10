"""What is still to be done before the next die is drawn. It is kept in the state."""

from typing import Literal, NamedTuple

from battles.rulesets.antares.pieces import AntaresBoard, AntaresTable

Job = Literal["scatter", "ambush", "arrive", "shoot", "point-blank", "strike", "emerge", "prowl"]


class Task(NamedTuple):
    job: Job
    piece: str
    target: str = ""


def next_task(board: AntaresBoard) -> Task | None:
    agenda = board.game.items("_agenda")
    return Task(*agenda[0]) if agenda else None


def do_next(t: AntaresTable, *tasks: Task) -> None:
    t.mark(t.game, "_agenda", [*map(list, tasks), *t.game.items("_agenda")] or None)


def tick_off(t: AntaresTable) -> None:
    t.mark(t.game, "_agenda", t.game.items("_agenda")[1:] or None)
