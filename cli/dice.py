"""Rolling dice outside any game, and giving their odds."""

import secrets
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Annotated

import typer

from battles.engine.log.dice import faces_of
from battles.engine.log.seeds import pick
from battles.engine.schema.wording import printable
from battles.notation import Expression, parse
from battles.notation import odds as odds_of
from battles.notation.chances import readings
from battles.notation.expression import DEPTH, with_unit
from battles.notation.working import Throw, work_out
from cli.common import AsCsv, AsJson, Db, Seed
from cli.output import print_json, print_rows, say

app = typer.Typer()

Words = Annotated[
    list[str], typer.Argument(metavar="EXPR", help="Such as 2d6+1, 4d6kh3, D66 or '5d6 4+'.")
]
# So that the `-1` of `2d6 -1` is not taken for an option.
_SIGNED = {"ignore_unknown_options": True}

_MOST_ROWS = 50
_BAR = 40
# A chart that is too long for its rows gathers each tail that is rarer than this into one.
_RARE = Fraction(1, 2_000)


def _expression(words: list[str]) -> Expression:
    if option := next((word for word in words if word.startswith("--")), None):
        raise typer.BadParameter(f"No such option: {printable(option)}")
    return parse(" ".join(words))


def _as_read(expression: Expression) -> dict[str, object]:
    """The fields that only some expressions have."""
    fields = {"unit": expression.unit, "notes": readings(expression)}
    return {name: value for name, value in fields.items() if value}


def _say_readings(expression: Expression) -> None:
    for line in readings(expression):
        say(f"Note: {line}", stderr=True)


@app.command(context_settings=_SIGNED)
def roll(words: Words, seed: Seed = None, json: AsJson = False, db: Db = None) -> None:
    """Roll some dice, outside any game."""
    expression = _expression(words)
    key = secrets.token_hex(8) if seed is None else printable(seed)
    fallen: list[list[int]] = []

    def throw(throw: Throw) -> list[int]:
        faces, nth = faces_of(throw.dice.die), len(fallen)
        dice = range(throw.dice.count)
        fallen.append([faces[pick(key, 0, "roll", "", nth, i, len(faces))] for i in dice])
        return fallen[-1]

    total, working = work_out(expression, throw)
    if json:
        rolled = {"total": total, "working": working, "dice": fallen, "seed": key}
        print_json(rolled | _as_read(expression))
    else:
        say(f"{expression}: ", (working, "bold"))
        _say_readings(expression)


@app.command(context_settings=_SIGNED)
def odds(words: Words, json: AsJson = False, csv: AsCsv = False, db: Db = None) -> None:
    """Chart the exact odds of some dice. Ask about their total as in '(2d6)>=7'."""
    expression = _expression(words)
    chances = odds_of(expression)
    least, most = min(chances), None if expression.most is None else max(chances)
    mean = float(sum(total * chance for total, chance in chances.items()))
    if json:
        exact = {str(total): str(chance) for total, chance in chances.items()}
        depth = DEPTH if expression.explodes else None
        found = {"min": least, "max": most, "mean": mean, "depth": depth, "chances": exact}
        print_json(found | _as_read(expression))
        return
    if csv:
        rows = [{"total": n, "chance": float(c), "exactly": str(c)} for n, c in chances.items()]
        print_rows(rows, json=False, csv=True, empty="")
        _say_readings(expression)
        return
    if expression.is_question:
        say((str(expression), "bold"))
        _chart({"yes": chances.get(1, Fraction()), "no": chances.get(0, Fraction())}, tally=False)
    else:
        shown = partial(with_unit, expression)
        reach = f"{shown(least)} or more" if most is None else f"{least} to {shown(most)}"
        say((str(expression), "bold"), f": {reach}, mean {shown(f'{round(mean, 3):.12g}')}")
        _chart(_rows(chances), tally=True)
    if expression.explodes:
        say((f"A die explodes at most {DEPTH} times.", "dim"))
    _say_readings(expression)


def _rows(chances: dict[int, Fraction]) -> dict[str, Fraction]:
    """A row for each total, or for each run of totals if there are too many."""
    totals = list(chances)
    runs = [[total] for total in totals]
    if len(totals) > _MOST_ROWS:
        low, high = _tail(totals, chances), len(totals) - _tail(totals[::-1], chances)
        body = totals[low:high]
        width = -(-len(body) // _MOST_ROWS)
        runs = [totals[:low], *(body[i : i + width] for i in range(0, len(body), width))]
        runs.append(totals[high:])
    return {
        f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]): sum(
            (chances[total] for total in run), Fraction()
        )
        for run in runs
        if run
    }


def _tail(totals: list[int], chances: dict[int, Fraction]) -> int:
    """How many of the first totals are rare, all together."""
    so_far = accumulate(chances[total] for total in totals)
    return next(i for i, chance in enumerate(so_far) if chance >= _RARE)


def _chart(rows: dict[str, Fraction], *, tally: bool) -> None:
    """`tally` adds the chance of a row or any below it."""
    exact = [str(chance) for chance in rows.values()]
    columns = {"Total" if tally else "": list(rows), "Chance": [_percent(c) for c in rows.values()]}
    if max(map(len, exact)) <= len("1234567/1234567"):
        columns["Exactly"] = exact
    if tally:
        columns["Or more"] = [_percent(c) for c in accumulate(reversed(rows.values()))][::-1]
    cells = [[name, *column] for name, column in columns.items()]
    widths = [max(map(len, column)) for column in cells]
    head, *lines = ("  ".join(map(str.rjust, row, widths)) for row in zip(*cells, strict=True))
    say((head, "bold"))
    longest, length = max(rows.values()), min(_BAR, 77 - len(head))
    for line, chance in zip(lines, rows.values(), strict=True):
        bar = "█" * round(length * chance / longest)
        say(line, (f"  {bar}".rstrip(), "cyan"))


def _percent(chance: Fraction) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    text = f"{float(chance):.2%}"
    if 0 < chance < 1:
        return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)
    return text
