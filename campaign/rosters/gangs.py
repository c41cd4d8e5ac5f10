"""A gang as YakTribe exports it: a list of fighters, each of them one figure."""

from decimal import Decimal

from battles.engine.play.rosters import Model, Roster
from battles.engine.schema.errors import Malformed
from battles.engine.schema.types import Json
from campaign.rosters.amounts import amount, is_nothing
from campaign.rosters.limits import MOST_ALIKE, MOST_ITEMS, MOST_ROWS
from campaign.rosters.selections import lowered, objects_at, text_at
from campaign.rosters.tally import as_cost, roster_of, tidy, unit_of

_PROFILE = ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "cl", "wil", "int", "xp", "kills")
_GONE = ("dead", "retired", "deleted")


def gang_in(top: Json) -> Json | None:
    gang = lowered(top["gang"]) if isinstance(top.get("gang"), dict) else top
    return gang if "gangers" in gang else None


def roster(gang: Json, name: str) -> Roster:
    notes, units, total = [], [], Decimal()
    if len(fighters := objects_at(gang, "gangers")) > MOST_ROWS:
        raise Malformed(f"A gang has at most {MOST_ROWS:,} fighters.")
    for fighter in fighters:
        model = _model(fighter)
        if (status := text_at(fighter, "status").lower()) in _GONE:
            notes.append(f"{model.name} is {status}, and is left out.")
            continue
        if is_nothing(written := text_at(fighter, "cost")):
            notes.append(f"{model.name} has no cost.")
        elif amount(written) is None:
            raise Malformed(f"The cost of {model.name} must be a number, and is {written!r}.")
        if status not in ("", "alive"):
            notes.append(f"{model.name} is counted, and is listed as: {status}.")
        total += (cost := amount(written) or Decimal())
        units.append(unit_of(model.name, model.kind, cost, [model]))
    stated = amount(text_at(gang, "gang_rating"))
    if stated is not None and stated != total:
        notes.append(f"The gang's rating is {as_cost(stated)}, but it adds up to {as_cost(total)}.")
    return roster_of(text_at(gang, "gang_name") or name, units, total, notes, stated)


def _model(fighter: Json) -> Model:
    kind = text_at(fighter, "type")
    name = text_at(fighter, "name") or kind or "Unnamed"
    profile = {key: text_at(fighter, key) for key in _PROFILE}
    profile["injuries"] = ", ".join(_names(fighter, "injuries"))
    profile["recovery"] = "yes" if text_at(fighter, "status").lower() == "recovery" else ""
    return Model(
        name=name,
        kind=kind or name,
        figures=1,
        profile={key: text for key, text in profile.items() if text},
        gear=_names(fighter, "equipment"),
        rules=_names(fighter, "skills"),
    )


def _names(fighter: Json, key: str) -> list[str]:
    """Each item is a name, or an object with a name and how many."""
    found = []
    items = fighter.get(key) or []
    for item in (items if isinstance(items, list) else [items])[:MOST_ITEMS]:
        item = lowered(item) if isinstance(item, dict) else {"name": item}
        name, count = text_at(item, "name"), int(amount(text_at(item, "qty")) or 1)
        found += [name] * count if count <= MOST_ALIKE else [tidy(f"{count} x {name}")]
    return list(filter(None, found))
