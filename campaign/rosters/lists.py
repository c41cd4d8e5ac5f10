"""A roster as text, in the shape that army builders share.

A line with a cost is a unit, unless it is a title, a section or a total. The lines under it are its
figures and their gear.
"""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, zip_longest
from typing import NamedTuple

from battles.engine.play.rosters import Roster
from battles.engine.schema.errors import Malformed
from battles.engine.schema.wording import listed
from campaign.rosters.entries import Entry
from campaign.rosters.limits import MOST_ROWS
from campaign.rosters.members import is_label, models_of
from campaign.rosters.tally import note_of_no_figures, note_of_total, roster_of, tidy, unit_of
from campaign.rosters.vocabulary import (
    are_wares,
    is_code,
    is_extra,
    is_sentence,
    is_wargear,
    names_a_force,
    speaks_of_warriors,
)

_SECTION = re.compile(
    r"(?i)(?:(?:epic |other |allied |attached |auxiliary |dedicated |core |special |rare )?"
    r"(?:heroe?s|henchmen|hired swords|characters?|leaders|lords|hq|core|special|rare|troops"
    r"|elites|fast attack|heavy support|support|units?|allies|battleline|datasheets|transports"
    r"|mercenaries)(?: \d{1,2})?"
    r"|general.s regiment|(?:regiment|warband|detachment|platoon) #?\d{1,2}(?::.*)?|sub-?total)"
)
_NO_FIGURES = re.compile(
    r"(?i)(?:faction )?terrain|configuration|stratagems|inducements|stash|armou?ry|treasury"
    r"|price list|trading post|army bonuses|endless spells.*|manifestations|core battalions"
)
_SETTING = re.compile(
    r"(?i)(?:strike force|incursion|onslaught|combat patrol)$|(?:battle size|detachments?|warlord"
    r"|(?:points? |event )?limit|treasury|stash|gold|remaining|(?:warband )?rating|budget)(?::|$)"
)
_ATTACHED = re.compile(r"(?i)(?:attached (?:as|to)|joined to|leading)\b")
_FOOTER = re.compile(r"(?i)(?:created|exported|made|generated|built) (?:with|by|from|using)\b")
_SCORED_OR_DATED = re.compile(
    r"(?i)\b(?:question|task|part|problem|exercise|step|round|turn|game) \d|\b(?:objectives?"
    r"|victory|first blood|win|draw|loss)\b|\d[-:/]\d\d[-:/]\d"
)
_BULLET_AND_COST = re.compile(r"\u2022[^\u2022]{2,80}?\d ?(?:pts|points)")
_DEEPEST = 6
_EXAMPLE = "A list has a line for each unit, such as: 10 Spearmen (120 points)."


def has_units(entries: list[Entry]) -> bool:
    return any(entry.cost is not None and not entry.is_total for entry in entries)


def count_priced(entries: list[Entry]) -> int:
    """How many lines could be units by their costs. A total or a budget could not."""
    return sum(has_units([entry]) and not _SETTING.match(entry.name) for entry in entries)


def is_more_than_names(entries: list[Entry]) -> bool:
    """Whether a column of lines is a list: most have a cost, or a count among bullets."""
    if not has_units(entries) and any(entry.bulleted for entry in entries):
        entries = _by_count(entries)
    # One number in brackets may as well be part of a name.
    if (priced := count_priced(entries)) == sum(entry.is_bare for entry in entries) == 1:
        return False
    unpriced = [e for e in entries if e.cost is None and not (e.depth or _is_section(e))]
    names = [e for e in unpriced if _might_be_unit(e) and not is_wargear(e.name)]
    return priced > sum(entry.name.lower() != "total" for entry in names)


def roster(entries: list[Entry], name: str) -> Roster:
    title, entries, stated, doubt = _opening(entries)
    name, notes = tidy(title.name) if title else name, [doubt] if doubt else []
    units, extras, unread = _outline(entries)
    _check(units, entries, title, stated)
    if len(units) == 1 and len(unread) > 2:
        raise Malformed(f"Only line {units[0].line} has a cost that can be read. {_EXAMPLE}")
    # Some builders give a unit's cost without that of its upgrades.
    if (
        _sum(units + extras) != stated
        and _sum(upgraded := _upgraded(units)) + _sum(extras) == stated
    ):
        units = upgraded
    notes += [note_of_no_figures(each.name, each.cost) for each in extras if each.cost]
    if unread:
        shown = [f"line {each.line} ({tidy(each.text, 40)})" for each in unread[:8]]
        more = [f"{len(unread) - 8} more"] * (len(unread) > 8)
        notes.append(f"Not taken for units: {listed(shown + more)}.")
    gives_counts = any(model.counted for unit in units for model in models_of(unit))
    found = []
    for unit in units:
        if unit.count == 0:
            notes.append(f"Line {unit.line}: {unit.name} has no figures, and is left out.")
            continue
        called, models = tidy(unit.name), models_of(unit, gives_counts)
        found += [unit_of(called, called, unit.cost or Decimal(), models)] * unit.copies
        if len(found) > MOST_ROWS:
            raise Malformed(f"A list has at most {MOST_ROWS:,} units.")
    if any(unit.strength is None for unit in found):
        # A singular name raises no doubt by itself, but a note that left it out would be untrue.
        uncounted = (tidy(u.name) for u in units if not any(m.counted for m in models_of(u)))
        which = listed(list(dict.fromkeys(uncounted))) if gives_counts else "any unit"
        notes.append(f"No number of figures is given for {which}, so each counts as one here.")
    cost = _sum([unit for unit in units if unit.count != 0] + extras)
    return roster_of(name, found, cost, notes + note_of_total(stated, cost), stated)


def _sum(entries: list[Entry]) -> Decimal:
    return sum(((entry.cost or Decimal()) * entry.copies for entry in entries), Decimal())


def _upgraded(units: list[Entry]) -> list[Entry]:
    return [replace(unit, cost=(unit.cost or 0) + _sum(unit.parts)) for unit in units]


def _by_count(entries: list[Entry]) -> list[Entry]:
    """With no costs, a list is known by its counts, and its units stand level with the first."""
    counts = [entry for entry in entries if entry.count and not is_sentence(entry.text)]
    if len(counts) < 2 or not any(speaks_of_warriors(entry.name) for entry in counts):
        return entries
    level = [e for e in entries if e.depth == counts[0].depth and not _is_section(e)]
    if 2 * sum(bool(entry.count) for entry in level) < len(level):
        return entries
    lines = {each.line for each in level if each.count or not is_sentence(each.text)}
    # A first line that is set apart is the title.
    first = entries[0]
    if not first.count and (entries[1].line > first.line + 1 or _is_section(entries[1])):
        lines.discard(first.line)
    return [replace(e, cost=Decimal()) if e.line in lines else e for e in entries]


def _is_section(entry: Entry) -> bool:
    name = entry.name.rstrip(":")
    is_named = _SECTION.fullmatch(name) or _NO_FIGURES.fullmatch(name)
    return entry.heading or bool(is_named and not entry.count and not entry.rest)


class _Opening(NamedTuple):
    """A list's title if it has one, the lines that remain, its total, and a note of any doubt."""

    title: Entry | None
    entries: list[Entry]
    stated: Decimal | None
    doubt: str = ""


def _opening(entries: list[Entry]) -> _Opening:
    """The first line with a cost is the title if that cost is for all the rest, or their limit."""
    stated = next((entry.cost for entry in reversed(entries) if entry.is_total), None)
    if not has_units(entries):
        return _Opening(None, _by_count(entries), stated)
    untitled = _Opening(None, entries, stated)
    at = next(i for i, e in enumerate(entries) if e.cost is not None and not e.is_total)
    first, rest = entries[at], entries[at + 1 :]
    is_part = any(_SECTION.fullmatch(entry.name) for entry in entries[: at + 1])
    if is_part or _SETTING.match(first.name) or not has_units(rest):
        return untitled
    cost = first.cost or Decimal()
    # Before the first section, the same cost again or a greater one is the size of the game.
    section = next((i for i, entry in enumerate(rest) if _SECTION.fullmatch(entry.name)), 0)
    sizes = [
        entry.line
        for entry, after in pairwise(rest[: section + 1])
        if (entry.cost or 0) >= cost > 0 and not (entry.is_total or entry.count or _is_gear(after))
    ]
    rest = [entry for entry in rest if entry.line not in sizes]
    after = rest[0]
    units, extras, _ = _outline(rest)
    others = _sum(units + extras)
    sums = others, _sum(_upgraded(units) + extras)
    title = replace(first, name=f"{first.count} {first.name}") if first.count else first
    titled = _Opening(title, rest, cost if stated is None else stated)
    # A heading is no sign of a title in a list whose units are headings too.
    is_heading = first.heading and not any(unit.is_markdown for unit in units)
    is_marked = first.has_limit or sizes or (is_heading and cost >= others and not _is_gear(after))
    if cost == stated or (stated is None and is_marked):
        return titled
    is_in_total = stated is not None and stated - cost in sums
    if is_in_total or first.count == 1 or (_is_gear(after) and cost <= (stated or cost)):
        return untitled

    is_plain = not (first.count or first.rest)
    is_apart = after.line > first.line + 1 or after.cost is None or after.depth > first.depth
    is_headed = after.cost is None and not after.count and after.depth <= first.depth
    is_named = names_a_force(first.name)
    is_round = is_plain and cost >= max(others, 100 if is_named else 500) and not cost % 50
    line = f"Line {first.line} ({tidy(first.text, 40)})"
    doubt = f"{line} is taken for the list's name. If it is a unit, put 1 before its name."
    if stated in sums and (is_plain or cost > others):
        return titled if is_named else titled._replace(doubt=doubt)
    if stated is None and cost in sums and (is_apart or len(units) > 2):
        return titled if is_named or _is_section(after) else titled._replace(doubt=doubt)
    if is_round and (is_named or is_apart or is_marked or first.heading):
        # A limit is no total, so the list need not add up to it.
        return _Opening(title, rest, stated, doubt)
    if stated is None and is_plain and is_headed and 10 * cost >= 9 * others and len(units) > 1:
        return titled._replace(doubt=doubt)
    if is_round:
        doubt = f"{line} is taken for a unit. If it is the list's name, put an empty line under it."
        return untitled._replace(doubt=doubt)
    return untitled


def _is_gear(entry: Entry) -> bool:
    return entry.bulleted and entry.cost is None


def _outline(entries: list[Entry]) -> tuple[list[Entry], list[Entry], list[Entry]]:
    """The units with their parts, what is paid for but is no unit, and lines that might be."""
    units: list[Entry] = []
    extras: list[Entry] = []
    unread: list[Entry] = []
    above: list[Entry] = []
    has_figures, last = True, 0
    for entry, after in zip_longest(entries, entries[1:]):
        entry, follows, last = replace(entry, parts=[]), entry.line == last + 1, entry.line
        is_under = bool(above) and entry.depth > above[0].depth
        is_upgrade = entry.is_surcharge or is_label(entry.name.rpartition(": ")[0])
        if _ATTACHED.match(entry.text):
            continue
        if entry.is_total or _FOOTER.match(entry.text) or _is_setting(entry, is_under):
            above = []
        elif _is_section(entry) and not is_under and not _heads_gear(entry, after):
            above, has_figures = [], not _NO_FIGURES.fullmatch(entry.name.rstrip(":"))
        elif entry.cost is not None and not (is_under or is_upgrade):
            above = [entry]
            is_unit = has_figures and not (is_extra(entry.name) or " | " in entry.name)
            (units if is_unit else extras).append(entry)
        elif above and (is_under or is_upgrade or (follows and _runs_on(entry, above[0]))):
            while len(above) > 1 and (above[-1].depth >= entry.depth or len(above) > _DEEPEST):
                above.pop()
            above[-1].parts.append(entry)
            above.append(entry)
        else:
            above = []
            if has_figures and (units or entry.count) and _might_be_unit(entry):
                unread.append(entry)
    return units, extras, unread


def _is_setting(entry: Entry, is_under: bool) -> bool:
    return not is_under and bool(_SETTING.match(entry.name))


def _heads_gear(entry: Entry, after: Entry | None) -> bool:
    """Whether a heading is a unit, as `### Captain (80 points)` is when no other follows it."""
    is_named = _SECTION.fullmatch(entry.name) or _NO_FIGURES.fullmatch(entry.name)
    if not entry.cost or is_named or not entry.is_markdown:
        return False
    return after is None or after.heading or after.is_total or after.cost is None


def _runs_on(entry: Entry, unit: Entry) -> bool:
    """A line level with its unit is gear, unless it looks like a unit whose cost is missing."""
    if re.search(r" [(\[]\d{2,4}[)\]]$", entry.text):
        return False
    # Among lines in small letters, one in capitals heads a section. `LMG` is too short for that.
    if entry.text.isupper() and len(entry.text) > 4 and not unit.name.isupper():
        return is_wargear(entry.name)
    is_gear = is_wargear(entry.name) or "(" in entry.text or "," in entry.text
    return is_gear or not (entry.count or speaks_of_warriors(entry.name) or unit.bulleted)


def _might_be_unit(entry: Entry) -> bool:
    is_note = entry.rest or entry.text.startswith(("[", "http")) or entry.text.isupper()
    return bool(entry.count) or not (is_note or is_sentence(entry.text))


def _check(
    units: list[Entry], entries: list[Entry], title: Entry | None, stated: Decimal | None
) -> None:
    """Much else has names and numbers, so a list must show that it is of warriors."""
    if not units:
        raise Malformed(f"No row of headings was found, and no list of units. {_EXAMPLE}")
    if len(units) == 1 and len(_BULLET_AND_COST.findall(units[0].rest)) > 1:
        raise Malformed(f"Line {units[0].line} seems to hold a whole list. {_EXAMPLE}")
    names = [unit.name for unit in units]
    if 2 * sum(map(is_code, names)) >= len(names):
        raise Malformed(f"This looks like a program or its settings, and not a roster. {_EXAMPLE}")
    has_counts = any(model.counted for unit in units for model in models_of(unit))
    adds_up = stated == _sum(units)
    if are_wares(names) and not (has_counts and adds_up):
        raise Malformed("This looks like a price list. It names gear, and not warriors.")
    prose = sum(is_sentence(e.text) for e in entries if e.cost is None and "," not in e.text[:30])
    if 2 * sum(bool(_SCORED_OR_DATED.search(name)) or is_sentence(name) for name in names) >= len(
        names
    ) or (prose > len(units) and not adds_up):
        raise Malformed(f"This looks like rules or prose, and not a roster. {_EXAMPLE}")
    short = [entry for entry in entries if not is_sentence(entry.name)]
    is_martial = any(
        speaks_of_warriors(e.name) or is_wargear(e.name) or _SECTION.fullmatch(e.name)
        for e in short
    )
    is_priced = not all(unit.is_bare for unit in units)
    if not (
        is_martial
        or (title and ((adds_up and len(units) > 1) or title.has_limit))
        or (has_counts and is_priced)
    ):
        raise Malformed(f"Nothing here shows that these lines are warriors. {_EXAMPLE}")
