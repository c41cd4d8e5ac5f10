"""A roster as a seat's force. Any unit fits, and what the file has no word for stays as text."""

from msgspec import to_builtins
from msgspec.structs import replace

from battles.engine import Enlisted, Malformed, Roster, listed, plural
from battles.engine.kit.enlisting import (
    is_said_to_lead,
    kind_of,
    match,
    slug,
    sort_out,
    stat,
    told_apart,
    unknown,
)
from battles.engine.play.rosters import RosterUnit, profile_headings, with_costs
from campaign.rules.open_campaign.file.amounts import MOST_ITEMS, MOST_PIECES, FieldValues
from campaign.rules.open_campaign.file.scenario import CampaignBoard, Member, OpenCampaign
from campaign.rules.open_campaign.forces import with_headings

_LONGEST_TEXT = 4000
_FLAGS = dict.fromkeys(("x", "y", "yes", "true", "1"), True) | dict.fromkeys(
    ("-", "n", "no", "false", "0"), False
)


def enlist(board: CampaignBoard, seat: str, roster: Roster) -> Enlisted:
    file, roster = board.scenario, with_costs(roster)
    groups: dict[bool, list[Member]] = {False: [], True: []}
    notes = []
    for unit, name in zip(roster.units, told_apart(roster.units), strict=True):
        member, leads, note = as_member(file, replace(unit, name=name))
        groups[leads].append(member)
        notes.append(note)
    if (count := max(map(len, groups.values()))) > MOST_PIECES:
        raise Malformed(f"{roster.name} has {count} units, and a seat takes {MOST_PIECES} at most.")
    seats = [
        replace(each, units=groups[False], leaders=groups[True]) if each.id == seat else each
        for each in file.seats
    ]
    shown = replace(file.shown, profile=with_headings(file.shown.profile, profile_headings(roster)))
    return Enlisted(to_builtins({"seats": seats, "shown": shown}), notes)


def as_member(file: OpenCampaign, unit: RosterUnit) -> tuple[Member, bool, str]:
    """The member, whether it leads, and how it was taken."""
    alone = unit.figures == 1
    id = kind_of(unit, {id: k.name for id, k in file.kinds.items() if alone or not k.leader})
    kind = file.kinds.get(id or "")
    leads = kind.leader if kind else is_said_to_lead(unit)
    figures = unit.strength or (kind.figures if kind else unit.figures)
    fields, profile = _fields(file, unit, "leader" if leads else "unit")
    gear, other = sort_out(unit.gear, {id: thing.name for id, thing in file.things.items()})
    profile |= {"arms": ", ".join(other), "rules": ", ".join(unit.rules)}
    member = Member(
        name=unit.name,
        kind=id,
        figures=figures,
        fields=fields,
        gear=list(dict.fromkeys(gear))[:MOST_PIECES],
        profile={name: text[:_LONGEST_TEXT] for name, text in profile.items() if text},
    )
    size = "a leader" if leads else plural(figures, "figure")
    unlisted = ", of no kind that the file lists" if file.kinds else ""
    taken = f", as {kind.name}" if kind else unlisted
    filled = f" It gives {listed([file.fields[id].name for id in fields])}." if fields else ""
    return member, leads, f"{unit.name}: {size}{taken}.{filled}{unknown(other, 'kept as text')}"


def _fields(file: OpenCampaign, unit: RosterUnit, group: str) -> tuple[FieldValues, dict[str, str]]:
    """A column with a field's name fills that field. The others are the profile."""
    names = {id: column.name for id, column in file.fields.items() if column.is_for(group)}
    fields: FieldValues = {}
    profile: dict[str, str] = {}
    for heading, text in unit.profile.items():
        column = file.fields.get(id := match(heading, names) or "")
        if column and column.is_number and (number := stat(unit.profile, heading)) is not None:
            fields[id] = number
        elif column and isinstance(column.start, bool) and text.casefold() in _FLAGS:
            fields[id] = _FLAGS[text.casefold()]
        elif column and isinstance(column.start, str):
            fields[id] = text[:120]
        elif column and isinstance(column.start, list):
            items = (item.strip()[:120] for item in text.split(","))
            fields[id] = list(dict.fromkeys(filter(None, items)))[:MOST_ITEMS]
        else:
            profile[slug(heading) or f"column-{len(profile) + 1}"] = text
    return fields, profile
