"""The order of play."""

from collections.abc import Callable

from battles.engine import rule
from battles.rulesets.antares import bag
from battles.rulesets.antares.agenda import Job, Task, next_task, tick_off
from battles.rulesets.antares.assault import point_blank, strike
from battles.rulesets.antares.carrying import carry_along, drop_what_the_lost_held, pick_up
from battles.rulesets.antares.creatures import emerge, prowl
from battles.rulesets.antares.ending import (
    end_if_the_drone_is_home,
    end_on_points,
    is_last_turn,
    why_a_side_is_beaten,
)
from battles.rulesets.antares.harm import stands
from battles.rulesets.antares.offers import ask_for_an_order
from battles.rulesets.antares.orders import recover
from battles.rulesets.antares.pieces import AntaresTable, creatures, fighter, force
from battles.rulesets.antares.search import next_search, search
from battles.rulesets.antares.set_up import finish_setting_up, scatter
from battles.rulesets.antares.shooting import offer_a_shot


def arrive(t: AntaresTable, task: Task) -> None:
    tick_off(t)
    if unit := fighter(t, task.piece):
        pick_up(t, unit)


_JOBS: dict[Job, Callable[[AntaresTable, Task], None]] = {
    "scatter": scatter,
    "ambush": offer_a_shot,
    "arrive": arrive,
    "shoot": offer_a_shot,
    "point-blank": point_blank,
    "strike": strike,
    "emerge": emerge,
    "prowl": prowl,
}


@rule("antares.bag")
def advance(t: AntaresTable) -> None:
    catch_up(t)
    task = next_task(t)
    # An ambush is sprung before the mover gains anything by its move.
    settled = t.phase != "set-up" and not (task and task.job == "ambush")
    if settled:
        end_if_the_drone_is_home(t)
    if t.state.over:
        return
    if why := why_a_side_is_beaten(t):
        end_on_points(t, why)
    elif settled and (found := next_search(t)):
        search(t, *found)
    elif task:
        _JOBS[task.job](t, task)
    elif t.phase == "set-up":
        finish_setting_up(t)
    elif t.phase == "orders":
        next_order(t)
    else:
        next_recovery(t)


@rule("antares.break")
def catch_up(t: AntaresTable) -> None:
    """Draw the consequences of whatever the umpire has moved, marked or removed."""
    for piece in (*force(t), *creatures(t)):
        if piece.has("pins") or piece.has("wounds") or piece.marks.get("figures") == 0:
            stands(t, piece)
    drop_what_the_lost_held(t)
    carry_along(t)


def next_order(t: AntaresTable) -> None:
    if seat := t.game.text("drawn"):
        if seat in t.seats and bag.ready(t, seat):
            ask_for_an_order(t, seat)
        else:
            bag.spend_die(t)
    elif bag.contents(t):
        bag.draw(t)
    elif is_last_turn(t):
        end_on_points(t, f"The game ends after turn {t.round}")
    elif any(unit.has("down") for unit in force(t)):
        t.begin("recovery")
    else:
        new_turn(t)


def next_recovery(t: AntaresTable) -> None:
    if unit := next((u for u in force(t) if u.has("down") and not u.has("_tested")), None):
        recover(t, unit)
    else:
        new_turn(t)


def new_turn(t: AntaresTable) -> None:
    t.begin("orders", round=t.round + 1)
    # The rules' own marks have just lapsed. These are any that the umpire set.
    for unit in force(t):
        t.mark(t.mark(unit, "order", None), "ambush", None)
    bag.spend_die(t)
