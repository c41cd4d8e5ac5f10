"""A roster as Wilkinson's force: its units, and any leaders and baggage that it lists."""

from msgspec import to_builtins
from msgspec.structs import replace

from battles.engine import Enlisted, Malformed, Roster, listed, plural
from battles.engine.kit.enlisting import Ids, kind_of, misfit, numbered, sort_out, stems, unknown
from battles.engine.play.rosters import RosterUnit
from battles.leaders import listed_values
from campaign.rules.expedition.force import ExpeditionBoard
from campaign.rules.expedition.scenario import WILKINSON, Expedition, Leader, LeaderKind, Unit

_LEVIES = "tribal-infantry"
RANKS: dict[LeaderKind, str] = {
    "regular-leader": "Officer",
    "irregular-leader": "Irregular leader",
    "tribal-leader": "Chief",
    "scout": "Scout",
    "holy-man": "Holy man",
    "escorted": "Traveller",
}


def enlist(board: ExpeditionBoard, seat: str, roster: Roster) -> Enlisted:
    if seat != WILKINSON:
        raise Malformed(f"Only {WILKINSON} takes a roster. Each battle has its own slavers.")
    scenario, ids = board.scenario, Ids(seat)
    kinds = {id: kind.name for id, kind in scenario.kinds.items()}
    ranks = {str(id): name for id, name in RANKS.items()}
    force: list[Unit] = []
    leaders: list[Leader] = []
    baggage: list[str] = []
    notes: list[str] = []
    for entry in roster.units:
        kind = kind_of(entry, kinds | ranks) or (_LEVIES if _are_levies(entry) else None)
        if kind is None:
            raise misfit(entry, [*kinds, *RANKS])
        if rank := next((each for each in RANKS if each == kind), None):
            leaders += _leaders(scenario, ids, entry, rank, notes)
        elif scenario.kinds[kind].load:
            count = -(-entry.figures // scenario.kinds[kind].size)
            baggage += [kind] * count
            what = f"{plural(count, 'full baggage unit')} of {kinds[kind].lower()}"
            notes.append(f"{entry.name}: {what}.{unknown([*entry.gear, *entry.rules])}")
        else:
            force.append(_unit(scenario, ids.new(entry.name), entry, kind, notes))
    if not force:
        raise Malformed(f"{roster.name} does not fit: it has no fighting unit.")
    if not baggage and replace(scenario, force=force).free_baggage < len(scenario.train):
        baggage = scenario.train
        notes.append(f"The scenario's {plural(len(baggage), 'baggage unit')} stay, for its stores.")
    led = _in_command(scenario, leaders, force, notes)
    keys = {"force": force, "leaders": led, "baggage": baggage or scenario.baggage}
    return Enlisted(to_builtins(keys), notes)


def _are_levies(entry: RosterUnit) -> bool:
    return any(
        "levy" in stems(text) for text in (entry.name, entry.kind, *entry.rules, *entry.gear)
    )


def _leaders(
    scenario: Expedition, ids: Ids, entry: RosterUnit, rank: LeaderKind, notes: list[str]
) -> list[Leader]:
    leadership, trait, note = listed_values(entry, scenario.traits, RANKS[rank])
    notes.append(note)
    return [
        Leader(id=ids.new(name), name=name, kind=rank, leadership=leadership, trait=trait)
        for name in numbered(entry.name, entry.figures)
    ]


def _unit(scenario: Expedition, id: str, entry: RosterUnit, kind: str, notes: list[str]) -> Unit:
    profile = scenario.kinds[kind]
    if entry.figures > profile.size:
        problem = f"it has {entry.figures} figures, and a full unit of its kind is {profile.size}"
        raise Malformed(f"{entry.name} does not fit: {problem}.")
    options, others = sort_out([*entry.gear, *entry.rules], {id: id for id in scenario.upgrades})
    options = list(dict.fromkeys(options))
    size = plural(entry.strength or profile.size, "figure")
    # Irregulars may be called levies too, but only a village's own men serve for hongo.
    levies = kind == _LEVIES and _are_levies(entry)
    others = [word for word in others if not (levies and "levy" in stems(word))]
    extras = f", {listed(options)}" if options else ""
    extras += ". They are levies, and are paid in hongo" if levies else ""
    notes.append(f"{entry.name}: {size}, as {profile.name}{extras}.{unknown(others)}")
    return Unit(
        id=id, name=entry.name, kind=kind, options=options, figures=entry.strength, levies=levies
    )


def _in_command(
    scenario: Expedition, listed_leaders: list[Leader], force: list[Unit], notes: list[str]
) -> list[Leader]:
    """Wilkinson commands, or else the first officer listed. Officers join the units in order."""
    officers = [each for each in listed_leaders if each.kind.endswith("-leader")]
    others = [each for each in listed_leaders if each not in officers]
    if officers:
        officers.sort(key=lambda each: WILKINSON not in stems(each.name))
        officers[0] = replace(officers[0], id=WILKINSON)
        officers[1:2] = [replace(each, sub_commander=True) for each in officers[1:2]]
    else:
        officers = scenario.leaders
    posts = [unit.id for unit in force] + [None] * len(officers)
    notes.append(f"{next(each.name for each in officers if each.id == WILKINSON)} commands.")
    return [*(replace(each, unit=at) for each, at in zip(officers, posts, strict=False)), *others]
