"""Tasks: what a rule leaves to be settled in words. Each stays in sight until it is ticked off."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from battles.engine import (
    UMPIRE,
    Board,
    Choice,
    Id,
    Input,
    Json,
    Mark,
    Offer,
    Piece,
    Prompt,
    Table,
    Text,
    among,
    capital,
    menu,
    offer,
    plural,
    rule,
    suggestion,
)

TASK = "task"
RULE = "club.tasks"

# On a task, whose side is the seat that it befell
TEXT = Mark("_task", str, default="", wording=True)
LEFT_TO = Mark("_left_to", Id, default=UMPIRE)
SUBJECT = Mark("_subject", Id, default="")
LEFT_IN = Mark("_left_in", int, default=0)
SETTLED_AS = Mark("_settled_as", Text, default="")
MARKS: list[Mark[Any]] = [TEXT, LEFT_TO, SUBJECT, LEFT_IN, SETTLED_AS]


class TickOff(Input, frozen=True):
    """Say that a task has been settled. This changes nothing else."""

    # A task may be a secret, and then so is its id.
    secret: ClassVar[bool] = True

    task: Id
    note: Annotated[Text, Meta(title="How it was settled")] = ""


def leave_task(
    t: Table[Any], seat: str, text: str, *, about: Piece | None = None, to: str = UMPIRE
) -> Piece:
    """Leave something that befell a seat for the umpire to settle, or for the seat `to`."""
    text = capital(text) if text.endswith((".", "!", "?")) else f"{capital(text)}."
    marks = TEXT.of(text) | LEFT_TO.of(to) | LEFT_IN.of(t.round)
    marks |= SUBJECT.of(about.id if about else None)
    # Each seat's are numbered apart, so that no gap tells of a rival's secret one.
    id = t.next_id(
        f"{'secret-' if t.run.screen and t.run.audience is not None else ''}{TASK}-{seat[:40]}"
    )
    t.note(text)
    return t.place(
        Piece(id=id, name=f"the task “{text[:100]}”", group=TASK, side=seat, marks=marks)
    )


def _open_to(board: Board[Any], seat: str) -> list[Piece]:
    return [task for task in board.pieces(TASK) if seat in (UMPIRE, task[LEFT_TO])]


@rule(RULE)
def tick_off(t: Table[Any], order: TickOff) -> None:
    own = {task.id: task for task in _open_to(t, t.seat)}
    if order.task not in own:
        done = t.state.removed.get(order.task)
        if done and done.group == TASK and t.sees(t.seat, done.id):
            t.refuse("that task has been ticked off already.")
        t.refuse(f"{t.name(t.seat)} has no task {order.task!r}.{suggestion(order.task, own)}")
    note = order.note.strip()
    task = t.set(own[order.task], SETTLED_AS, note or None)
    t.remove(task, f"is settled: {note}" if note else "is settled")


@menu(TickOff)
def task_menu(board: Board[Any], seat: str) -> list[Offer]:
    tasks = [Choice(task.id, task[TEXT]) for task in _open_to(board, seat)]
    only = tasks[0].value if len(tasks) == 1 else None
    return [offer(TickOff, "Tick it off", task=among(tasks, default=only))]


def may(board: Board[Any], seat: str) -> Iterator[Prompt]:
    """Nobody waits for a task."""
    if count := len(_open_to(board, seat)):
        yield task_menu.prompt(seat, f"{plural(count, 'task')} to settle.", RULE)


def rows(board: Board[Any]) -> list[Json]:
    """The sheet `tasks`: those that are open, and then those that are settled."""
    return [
        {
            "id": task.id,
            "turn": task[LEFT_IN],
            "side": task.side,
            "task": task[TEXT],
            "left_to": task[LEFT_TO],
            "status": "open" if board.find(task.id) else "settled",
            "note": task[SETTLED_AS] or None,
        }
        for task in board.ever(TASK)
    ]
