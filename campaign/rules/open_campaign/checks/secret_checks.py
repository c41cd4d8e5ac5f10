"""The mistakes by which a file would give its own secrets away."""

from collections.abc import Iterator
from contextlib import suppress

from battles.effects import Price, SeenBy
from battles.engine import Malformed, mistake
from campaign.kit import FIGURES
from campaign.kit.audiences import narrowest
from campaign.kit.effects.places import places_in
from campaign.kit.formulas.columns import columns_of
from campaign.kit.formulas.kinds import FOR_A_SEAT, IN_A_BATTLE, PRICE
from campaign.kit.formulas.names import ANYTHING, Field, Scope, name_of
from campaign.kit.formulas.parsing import Formula
from campaign.kit.formulas.readers import Readers, is_own, secrets_read
from campaign.rules.open_campaign.checks.entry_mistakes import formulas
from campaign.rules.open_campaign.file.scenario import OpenCampaign
from campaign.rules.open_campaign.formulas.vocabulary import (
    as_far_as_known,
    lists_picked_from,
    priced,
    vocabulary_of,
)

Mistakes = Iterator[Malformed]

_EVERYBODY = Readers("all")
_ITS_SEAT = Readers("owner", ("me", "it"))


def secret_mistakes(file: OpenCampaign) -> Mistakes:
    if file.secrecy_screen:
        yield from _settings(file)
        yield from _Shown(file).mistakes()


def _settings(file: OpenCampaign) -> Mistakes:
    for id, column in file.fields.items():
        if column.of in ("things", "campaign") and column.seen_by in ("team", "owner"):
            yield mistake(f"fields.{id}.seen_by", 'no seat owns it, so give "all" or "umpire"')
    for id, thing in file.goods.items():
        has_part = (
            thing.cost is not None or thing.sells is not None or thing.weight or thing.carries
        )
        if thing.seen_by == "umpire" and has_part:
            problem = "a seat must see what it buys, sells or carries"
            yield mistake(f"{file.key_of(id)}.seen_by", f'{problem}, so give "owner"')
    victory, options = file.options.victory, file.options
    goal = file.goods[victory].seen_by if victory in file.goods else "all"
    is_read = options.target is not None or not (file.standings or options.scoring)
    if is_read and (options.rosters if victory == FIGURES.name else goal) != "all":
        yield mistake(
            "options.victory", f"{victory!r} is a secret, and the standings would show it"
        )
    for id, battle in file.battles.items():
        for kind, fielded in battle.troops.items():
            for mark, name in fielded.fields.items():
                if name in file.fields and file.fields[name].seen_by != "all":
                    key = f"battles.{id}.troops.{kind}.fields.{mark}"
                    yield mistake(key, f"{name!r} is a secret, and the table would show it")
    for place, effect in places_in(file).every.values():
        deck = file.decks.get(effect.draw or "")
        if effect.keep and deck and "umpire" in (deck.seen_by, effect.seen_by):
            yield mistake(f"{place.key}.keep", "a seat must see a card that it keeps")
        for n, option in enumerate(effect.options):
            yield from _unseen_coins(file, f"{place.key}.options[{n}].cost", option.cost)


def _unseen_coins(file: OpenCampaign, key: str, price: Price) -> Mistakes:
    for id in price:
        if id in file.goods and file.goods[id].seen_by == "umpire":
            problem = "only the umpire sees it, so no seat could tell what it can afford"
            yield mistake(f"{key}.{id}", f"{problem}. Take it with an effect")


class _Shown:
    """Every formula whose value a player is shown. One with another mistake is passed over."""

    def __init__(self, file: OpenCampaign) -> None:
        self.file, self.language = file, vocabulary_of(file).language
        # A price that a formula reads is as secret as whatever its own formula reads.
        self.prices: dict[Field, SeenBy] = {}
        for _, price, scope in priced(file):
            for id, amount in price.items():
                if part := self.language.own[PRICE].get(name_of(id)):
                    read = (
                        f.seen_by for it in self.sound(amount, scope) for f in it.fields.values()
                    )
                    self.prices[part] = narrowest([self.prices.get(part), *read])

    def sound(self, text: str | int | None, scope: Scope) -> Iterator[Formula]:
        with suppress(Malformed):
            if isinstance(text, str):
                yield self.language.formula(text, scope, ANYTHING)

    def formula(self, key: str, text: str | int | None, scope: Scope, readers: Readers) -> Mistakes:
        for formula in self.sound(text, scope):
            yield from secrets_read(key, formula, readers, self._levels(readers))

    def _levels(self, readers: Readers) -> dict[Field, SeenBy]:
        return {**self.prices, **(as_far_as_known(self.language) if readers is _EVERYBODY else {})}

    def text(self, key: str, text: str, scope: Scope, readers: Readers) -> Mistakes:
        for formula in self.language.in_braces(text, scope):
            yield from secrets_read(key, formula, readers, self.prices)

    def mistakes(self) -> Mistakes:
        file = self.file
        columns = columns_of(file.standings, self.language).formulas if file.standings else {}
        for id, formula in columns.items():
            key = f"standings.columns.{id}"
            yield from secrets_read(key, formula, _EVERYBODY, self._levels(_EVERYBODY))
        for id, formula in self.language.formulas.items():
            readers = self._of_field(id)
            yield from secrets_read(f"fields.{id}.formula", formula, readers, self.prices)
        for key, price, scope in priced(file):
            yield from () if key.endswith(".upkeep") else _unseen_coins(file, key, price)
            for id, amount in price.items():
                yield from self.formula(f"{key}.{id}", amount, scope, _ITS_SEAT)
        for id, resource in file.resources.items():
            readers = Readers("umpire" if resource.seen_by == "umpire" else "owner")
            yield from self.formula(f"resources.{id}.upkeep", resource.upkeep, FOR_A_SEAT, readers)
        for id, battle in file.battles.items():
            readers = Readers("owner", ("me", "battle"))
            yield from self.text(f"battles.{id}.briefing", battle.briefing, IN_A_BATTLE, readers)
        for id, action in file.actions.items():
            yield from _unseen_coins(file, f"actions.{id}.cost", action.cost if action.pick else {})
        for each in (each for each in formulas(file) if each.shown):
            yield from self.formula(each.key, each.text, each.scope, self._of_entry(each.key))

    def _of_entry(self, key: str) -> Readers:
        """Who is shown a pick, a bar, a status's modifier, an award or an ending."""
        match key.partition("[")[0].split("."):
            case ["actions", id, *rest]:
                own = ["me"]
                for name, listed in lists_picked_from(self.language, self.file.actions[id]):
                    if is_own(listed, own):
                        own += [name, "it"] if rest == ["pick", name, "where"] else [name]
                return Readers("owner", own)
            case ["barred", order]:
                return Readers("owner", ["me"] if order == "challenge" else ["me", "it", "bearer"])
            case ["statuses", _, "fields", id] if id in self.file.fields:
                return self._of_field(id)
            case ["map", "speed"] | ["map", "supply", "eats"]:
                return _ITS_SEAT
        return _EVERYBODY

    def _of_field(self, id: str) -> Readers:
        """Every side of a battle sees its fields, so nothing else of theirs is its own."""
        column = self.file.fields[id]
        if column.of == "battles":
            return Readers(column.seen_by, ())
        rosters = self.file.options.rosters if column.is_on_rosters else None
        level = narrowest([column.seen_by, rosters])
        if self.file.map and column.of in ("armies", "places"):
            level = narrowest([level, self.file.map.armies_seen_by])
        return Readers(level, ("me", "it"))
