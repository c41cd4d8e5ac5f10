"""A campaign's file as every seat may read it. A seat learns its own secrets from the events."""

from collections.abc import Collection
from typing import Any

from battles.engine import Json
from campaign.rules.open_campaign.file.scenario import OpenCampaign


def open_part(file: OpenCampaign, data: Json) -> Json:
    """What holds for every seat alike is kept back only if it is the umpire's secret."""
    fields, goods = file.fields.items(), file.goods.items()
    secret = _Cut(
        [id for id, it in fields if it.seen_by != "all"],
        [id for id, it in goods if it.seen_by != "all"],
        rosters=file.options.rosters != "all",
    )
    umpires = _Cut(
        [id for id, it in fields if it.seen_by == "umpire"],
        [id for id, it in goods if it.seen_by == "umpire"],
    )
    shown = dict(data)
    for table, cut in (("holdings", secret), ("kinds", umpires)):
        shown[table] = {id: cut.entry(it) for id, it in data.get(table, {}).items()}
    for table in ("resources", "things"):
        shown[table] = {
            id: {**it, "fields": _without(it.get("fields", {}), secret.fields)}
            | ({"start": 0} if id in umpires.goods else {})
            for id, it in data.get(table, {}).items()
        }
    # A field's start also says what sort of value it holds.
    shown["fields"] = {
        id: {**it, "start": type(it.get("start", 0))()} if id in umpires.fields else it
        for id, it in data.get("fields", {}).items()
    }
    shown["seats"] = [secret.entry(seat) for seat in data.get("seats", ())]
    shown["newcomer"] = umpires.entry(data.get("newcomer", {}))
    if keys := data.get("map"):
        places = {id: secret.entry(it) for id, it in keys.get("places", {}).items()}
        places |= {id: places[id] | {"stock": 0} for id in (file.map.depots if file.map else ())}
        shown["map"] = {**keys, "places": places}
    if opening := data.get("opening"):
        hidden = [id for id, deck in file.decks.items() if deck.seen_by != "all"]
        shown["opening"] = {**opening, "drawn": _without(opening.get("drawn", {}), hidden)}
    return shown


def _without(values: Json, ids: Collection[str]) -> Json:
    """A modifier goes with its field."""
    return {id: value for id, value in values.items() if id.partition(".")[0] not in ids}


class _Cut:
    def __init__(self, fields: list[str], goods: list[str], *, rosters: bool = False) -> None:
        self.fields, self.goods, self.rosters = fields, goods, rosters

    def entry(self, data: Json) -> Json:
        """A seat, a member, a kind or a holding."""
        return {key: self._part(key, value) for key, value in data.items()}

    def _part(self, key: str, value: Any) -> Any:
        if key == "armies":
            return []
        if key in ("units", "leaders"):
            return [] if self.rosters else [self.entry(member) for member in value]
        if key in ("fields", "marks", "start"):
            return _without(value, self.goods if key == "start" else self.fields)
        return value
