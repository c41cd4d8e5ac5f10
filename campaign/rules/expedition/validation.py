"""The mistakes in a scenario that its types cannot catch, each named by its key."""

from collections.abc import Iterator

from msgspec.structs import replace

from battles.engine import ForceCost, Limit, Malformed, mistake
from battles.engine.kit.validation import check_ids, check_known
from battles.engine.schema.decoding import raise_first
from campaign.rules.expedition.opening import opening_form, opening_slips
from campaign.rules.expedition.scenario import (
    GORILLA,
    OPTIONAL,
    SLAVERS,
    SUPPLIES,
    WILKINSON,
    DeckCard,
    Expedition,
    Unit,
)
from campaign.rules.expedition.slips import checked, idle_effects, slips


class ValidatedExpedition(Expedition, frozen=True, kw_only=True):
    """The scenario as the engine reads it. The rules need only its data, which is `Expedition`."""

    def check(self) -> None:
        _check_needs(self)
        _check_ids(self)
        _check_force(self)
        _check_baggage(self)
        _check_decks(self)
        _check_full_turn(self)

    def opening_mistakes(self) -> Iterator[Malformed]:
        yield from _over_strength(self, _force(self))
        yield from _over_budget(self)

    def idle_entries(self) -> Iterator[Malformed]:
        return idle_effects(self)

    def harmless_slips(self) -> Iterator[Malformed]:
        yield from slips(self)
        yield from opening_slips(self)

    def force_costs(self) -> Iterator[ForceCost]:
        if self.points is not None and not self.opening:
            force = [
                replace(unit, options=[each for each in unit.options if each in self.upgrades])
                for unit in self.force
                if unit.kind in self.kinds
            ]
            yield ForceCost("force", "The expedition", replace(self, force=force).cost, self.points)

    def opening_form(self) -> dict[str, Limit]:
        return opening_form(self)


def _check_needs(scenario: Expedition) -> None:
    for needed in SUPPLIES:
        if needed not in scenario.objects:
            raise mistake(f"objects.{needed}", "every expedition needs this object")
    if "hongo" in scenario.objects:
        raise mistake("objects.hongo", "hongo is what objects are worth, and not one of them")
    for needed in ("porters", "tribal-infantry"):
        if needed not in scenario.kinds:
            raise mistake(f"kinds.{needed}", "villages offer this kind, so it must be here")
    for table in ("drafted", "leadership"):
        if len(getattr(scenario, table)) < 3:
            raise mistake(table, "give regular, irregular and tribal")


def _check_ids(scenario: Expedition) -> None:
    named = [
        *((f"force[{i}].id", unit.id) for i, unit in enumerate(scenario.force)),
        *((f"leaders[{i}].id", leader.id) for i, leader in enumerate(scenario.leaders)),
        *((f"slaver_leaders[{i}].id", each.id) for i, each in enumerate(scenario.slaver_leaders)),
    ]
    if boat := scenario.boat:
        named += [("boat.id", boat.id), *((f"{key}.id", u.id) for key, u in _crew(scenario))]
    numbered = [id for _, id in named if id.startswith(("battle-", "result-"))]
    check_ids(named, ["expedition", SLAVERS, *numbered])
    if WILKINSON not in [leader.id for leader in scenario.leaders]:
        raise mistake("leaders", f"the commander's id must be {WILKINSON!r}, whatever his name")


def _force(scenario: Expedition) -> list[tuple[str, Unit]]:
    return [(f"force[{i}]", unit) for i, unit in enumerate(scenario.force)]


def _crew(scenario: Expedition) -> list[tuple[str, Unit]]:
    crew = scenario.boat.crew if scenario.boat else []
    return [(f"boat.crew[{i}]", unit) for i, unit in enumerate(crew)]


def _check_force(scenario: Expedition) -> None:
    for key, unit in (*_force(scenario), *_crew(scenario)):
        check_known(f"{key}.kind", "kind of unit", unit.kind, scenario.kinds)
        for j, name in enumerate(unit.options):
            check_known(f"{key}.options[{j}]", "option", name, scenario.upgrades)
    raise_first(_over_strength(scenario, _crew(scenario)))
    for i, leader in enumerate(scenario.leaders):
        if leader.unit:
            check_known(f"leaders[{i}].unit", "unit", leader.unit, [u.id for u in scenario.force])
    if sum(leader.kind == "holy-man" for leader in scenario.leaders) > 1:
        raise mistake("leaders", "a force has one holy man at most")


def _check_baggage(scenario: Expedition) -> None:
    for i, kind in enumerate(scenario.train):
        check_known(f"baggage[{i}]", "kind of baggage", kind, scenario.baggage_kinds)
    for kind in scenario.stores:
        check_known(f"stores.{kind}", "object", kind, scenario.objects)
    if scenario.opening:
        for i, id in enumerate(scenario.opening.played):
            check_known(f"opening.played[{i}]", "battle", id, scenario.battles)


def _over_strength(scenario: Expedition, units: list[tuple[str, Unit]]) -> Iterator[Malformed]:
    for key, unit in units:
        if (unit.figures or 0) > (size := scenario.kinds[unit.kind].size):
            yield mistake(f"{key}.figures", f"a full unit of this kind is {size}")


def _over_budget(scenario: Expedition) -> Iterator[Malformed]:
    if not scenario.opening and scenario.points is not None and scenario.cost > scenario.points:
        problem = f"with its baggage it costs {scenario.cost}, and `points` is {scenario.points}"
        yield mistake("force", problem)
    kinds = [*scenario.train, *(unit.kind for unit in scenario.force)]
    places = sum(scenario.kinds[kind].load for kind in kinds)
    objects = sum(scenario.objects[kind].load * n for kind, n in scenario.stores.items())
    if objects > places and not scenario.options.pick_stores:
        yield mistake("stores", f"they need {objects} places, and the baggage has {places}")


def _check_decks(scenario: Expedition) -> None:
    raise_first(checked(scenario).mistakes)
    slavers = [leader.id for leader in scenario.slaver_leaders]
    for id, battle in scenario.battles.items():
        if battle.leader:
            check_known(f"battles.{id}.leader", "slaver leader", battle.leader, slavers)
    sure = [c for c in scenario.campaign_deck.values() if c.copies and not (c.optional or c.kept)]
    fought = [effect.fight for card in sure for effect in card.effects]
    if not any(battle.last for id, battle in scenario.battles.items() if id in fought):
        raise mistake("campaign_deck", "no card brings a `last` battle, so it could never end")


def _check_full_turn(scenario: Expedition) -> None:
    """The keys that only the author's turn reads."""
    needs_it = 'this needs options.turn = "full"'
    if scenario.boat and not scenario.has_full_turn:
        raise mistake("boat", needs_it)
    for deck in ("campaign_deck", "event_deck"):
        for id, card in getattr(scenario, deck).items():
            for key in (key for key in ("kept", "gorilla", "optional") if getattr(card, key)):
                if not scenario.has_full_turn:
                    raise mistake(f"{deck}.{id}.{key}", needs_it)
                if deck == "event_deck":
                    raise mistake(f"{deck}.{id}.{key}", "such a card belongs in campaign_deck")
    if not scenario.has_full_turn:
        return
    for id, card in scenario.campaign_deck.items():
        _check_full_turn_card(id, card)
    optional = sum(card.optional for card in scenario.campaign_deck.values() if card.copies)
    if scenario.options.optional_scenarios > optional:
        raise mistake("options.optional_scenarios", f"the deck has only {optional} to pick from")
    for id, battle in scenario.battles.items():
        if battle.boat_arrives and not (scenario.boat and battle.river):
            raise mistake(f"battles.{id}.boat_arrives", "this needs a `boat`, and river = true")


def _check_full_turn_card(id: str, card: DeckCard) -> None:
    key = f"campaign_deck.{id}"
    if id in (GORILLA, OPTIONAL):
        raise mistake(key, f"{id!r} stands for any such card, so give this one another id")
    if card.gorilla and not card.kept:
        raise mistake(f"{key}.kept", "say what the slavers keep it for")
    if card.gorilla and card.mounted:
        raise mistake(f"{key}.mounted", "a gorilla card is in the deck whoever marches")
    if card.optional and (card.kept or not any(effect.fight for effect in card.effects)):
        raise mistake(f"{key}.optional", "this is for a card that brings a battle at once")
