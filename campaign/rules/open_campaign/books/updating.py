"""Bringing a force level with a roster file: who is gone, who has changed, and who is new."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from battles.engine import Piece, listed, spoken
from battles.engine.play.rosters import COST, Model, RosterUnit
from campaign.kit import figures, members
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.books import changes
from campaign.rules.open_campaign.books.changes import plain
from campaign.rules.open_campaign.books.inputs import BringRoster, Listed
from campaign.rules.open_campaign.books.roster import as_member
from campaign.rules.open_campaign.file.amounts import Items, Value
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable, Member
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.marks import HEADINGS, PROFILE, SIZE


def bring_roster(t: CampaignTable, seat: str, order: BringRoster) -> None:
    if (headings := forces.with_headings(t.game[HEADINGS], order.headings)) != t.game[HEADINGS]:
        t.set(t.game, HEADINGS, headings)
    matched, gone = _match(order.units, members(t, seat))
    for piece in gone:
        if captor := changes.captor_of(piece):
            t.note(f"{piece.name} is not in the file, but stays a captive of {t.name(captor)}.")
        else:
            FORCES.leave(t, piece, "is gone", order.reason)
    # A file that lists no gear for anybody says nothing about it.
    lists_gear = any(unit.gear for unit in order.units)
    for n, piece in sorted(matched.items()):
        _update(t, piece, order.units[n], order.reason)
        if lists_gear:
            changes.set_gear(t, piece, order.units[n].gear)
    for n, unit in enumerate(order.units):
        if n not in matched:
            changes.take_on(t, seat, *_read(t, unit), unit.gear)
    FORCES.count(t, seat, order.reason)


def _match(units: Sequence[Listed], pieces: list[Piece]) -> tuple[dict[int, Piece], list[Piece]]:
    """Each listed unit's piece, by its place in the list, and the pieces that are left over.

    Units of one name are numbered, so Spearmen become Spearmen 1 when a second unit joins them.
    """
    matched: dict[int, Piece] = {}
    keys: list[Callable[[str], str]] = [plain, lambda name: plain(name).removesuffix(" 1")]
    for key in keys:
        for n, unit in enumerate(units):
            alike = (piece for piece in pieces if key(piece.name) == key(unit.name))
            if n not in matched and (found := next(alike, None)):
                matched[n] = found
                pieces = [piece for piece in pieces if piece is not found]
    return matched, pieces


def _read(board: CampaignBoard, unit: Listed) -> tuple[Member, bool]:
    """The unit in the campaign's words, and whether it leads. Its gear is left to the caller."""
    name, kind, strength = unit.name.strip(), unit.kind or unit.name, unit.figures or 1
    model = Model(
        name=name,
        kind=kind,
        figures=strength,
        counted=bool(unit.figures),
        profile=dict(sorted(unit.profile.items())),
        gear=unit.gear,
        rules=unit.rules,
    )
    whole = RosterUnit(name=name, kind=kind, figures=strength, cost=0, models=[model])
    member, leads, _ = as_member(board.scenario, whole)
    profile = {heading: text for heading, text in member.profile.items() if heading != "arms"}
    if unit.kind and not member.kind:
        profile["type"] = unit.kind
    fields = {id: _within_limit(board, id, value) for id, value in member.fields.items()}
    return replace(member, profile=profile, fields=fields), leads


def _within_limit(board: CampaignBoard, id: str, value: Value | Items) -> Value | Items:
    return board.scenario.fields[id].within_limits(value) if type(value) is int else value


def _update(t: CampaignTable, piece: Piece, unit: Listed, why: str) -> None:
    member, leads = _read(t, unit)
    if member.name != piece.name:
        changes.rename(t, piece, member.name)
    if member.kind not in (None, piece.kind) and leads == (piece.group == "leader"):
        t.mark(piece, "kind", member.kind, f"is now {t.scenario.kinds[member.kind or ''].name}")
    if unit.figures and piece.group == "unit":
        if unit.figures < piece[SIZE] and unit.figures != figures(piece):
            t.set(piece, SIZE, unit.figures)
        changes.set_figures(t, t.now(piece), unit.figures, why)
    for id, column in forces.columns(t, piece).items():
        now = piece.marks.get(id, column.start)
        if (given := member.fields.get(id, now)) == now:
            continue
        if now == column.start:
            changes.set_field(t, piece, id, given)
        else:
            t.note(f"{member.name} keeps {column.name} as it is, though the file differs.")
    was, new = piece[PROFILE], member.profile
    # A file with only costs says nothing of the profile, and one with none says nothing of them.
    new = was | new if new.keys() <= {COST} else {h: was[h] for h in was if h == COST} | new
    if differing := sorted(h for h in was | new if was.get(h) != new.get(h)):
        told = listed([f"{spoken(heading)} {new.get(heading, 'gone')}" for heading in differing])
        t.set(piece, PROFILE, new, f"has a changed profile: {told}")
