"""The mistakes in effects that their types cannot catch.

A table or a card declares no names. It is checked with those of each place that leads to it.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from keyword import iskeyword
from typing import NamedTuple

from battles.effects import Effect
from battles.effects.tables import row_mistakes
from battles.engine import UMPIRE, Malformed, mistake, suggestion
from battles.engine.story.values import PIECE_FIELDS
from campaign.kit.effects.asking import CHANCE
from campaign.kit.effects.keys import wrong_keys
from campaign.kit.effects.places import keys_given
from campaign.kit.effects.vocabulary import Vocabulary
from campaign.kit.formulas.kinds import FOR_A_SEAT, HELD, IN_A_BATTLE, PIECE, SEAT, THING
from campaign.kit.formulas.language import BRACES, stays_as_text
from campaign.kit.formulas.names import (
    ANYTHING,
    CONDITION,
    NOBODY,
    NUMBER,
    TEXT,
    Computed,
    Kind,
    ListOf,
    Scope,
    Type,
    item_of,
    name_of,
)
from campaign.kit.formulas.parsing import Formula, UnknownName

_MOST_SCOPES = 50
_IT = re.compile(r"^(?!.*\bfor it\b).*\bit\.\w")
_NOT_HERE = "only an open campaign has this key"


class Start(NamedTuple):
    """A list of effects that the rules themselves queue, and the names that they give it."""

    key: str
    effects: Sequence[Effect]
    scope: Scope = FOR_A_SEAT


class Read(NamedTuple):
    """A sound formula, with its key and the effect that has it, if one does."""

    key: str
    formula: Formula
    effect: Effect | None


class Seen(NamedTuple):
    """An effect with no mistake of its own, and the kind of thing that it befalls."""

    key: str
    effect: Effect
    befalls: Kind | None


class _Here(NamedTuple):
    """The names at one place. `lets` can be `set`. `unsure` says that it may have more."""

    scope: Scope
    lets: frozenset[str] = frozenset()
    unsure: bool = False

    def naming(self, name: str, type: Type | None, *, is_let: bool = False) -> "_Here":
        """A name whose type is not known has a mistake of its own, so none is blamed on it."""
        scope = {each: it for each, it in self.scope.items() if each != name}
        lets = self.lets | {name} if is_let and type else self.lets - {name}
        return _Here(scope | ({name: type} if type else {}), lets, self.unsure or not type)


class Checked:
    """All of a file's effects, checked. `warnings` are slips that do not stop it from running."""

    def __init__(self, vocabulary: Vocabulary, starts: Iterable[Start]) -> None:
        self.words, self.language = vocabulary, vocabulary.language
        self.read: list[Read] = []
        self.seen: list[Seen] = []
        # Every name that an effect has in any place.
        self.named: set[str] = set()
        self._mistakes: dict[str, Malformed] = {}
        self._warnings: dict[str, Malformed] = {}
        self._reached: dict[str, list[_Here]] = {}
        self._waiting: list[tuple[str, _Here, str]] = []
        self._effect: Effect | None = None
        self._led_from = ""
        self._is_led_to = True
        for id, table in vocabulary.tables.items():
            for error in row_mistakes(f"{vocabulary.tables_key}.{id}", table):
                self._mistakes[error.key] = error
            if table.seen_by and not vocabulary.has_secrets:
                self._note(f"{vocabulary.tables_key}.{id}.seen_by", _NOT_HERE)
        for key, effects, scope in starts:
            self._list(key, effects, _Here(scope))
        self._follow()
        self._is_led_to = False
        every = [
            *(f"roll {id}" for id in vocabulary.tables),
            *(f"draw {d}" for d in vocabulary.decks),
        ]
        for what in every:
            if what not in self._reached:
                self._reach(what, _Here(IN_A_BATTLE, unsure=True), "")
                self._follow()

    @property
    def mistakes(self) -> list[Malformed]:
        return list(self._mistakes.values())

    @property
    def warnings(self) -> list[Malformed]:
        return list(self._warnings.values())

    # Going through the file

    def _reach(self, what: str, here: _Here, key: str) -> None:
        known = self._reached.setdefault(what, [])
        if here not in known and len(known) < _MOST_SCOPES:
            known.append(here)
            self._waiting.append((what, here, key))

    def _follow(self) -> None:
        while self._waiting:
            what, here, self._led_from = self._waiting.pop(0)
            verb, _, id = what.partition(" ")
            for i, row in enumerate(self.words.tables[id].rows if verb == "roll" else ()):
                self._effect, key = None, f"{self.words.tables_key}.{id}.rows[{i}]"
                self._text(f"{key}.text", row.text, here, is_old=True)
                self._text(f"{key}.task", row.task, here)
                self._list(f"{key}.effects", row.effects, here)
            for key, card in self.words.decks[id].items() if verb == "draw" else ():
                self._effect = None
                self._text(f"{key}.text", card.text, here, is_old=True)
                self._list(f"{key}.effects", card.effects, here)

    def _list(self, key: str, effects: Sequence[Effect], here: _Here) -> None:
        for i, effect in enumerate(effects):
            here = self._one(f"{key}[{i}]", effect, here)

    def _one(self, key: str, effect: Effect, here: _Here) -> _Here:
        """Gives the names that the rest of its list has."""
        self._effect = effect
        self.named.update(here.scope)
        if wrong := list(wrong_keys(key, effect, self.words.verbs)):
            self._mistakes |= {error.key: error for error in wrong}
            return here._replace(unsure=True) if effect.let or effect.pick or effect.as_ else here
        if "me" not in here.scope and self._needs_a_seat(effect, here):
            cure = 'Say whom it befalls, as in on = "seats", or leave out `once`'
            self._note(f"{key}.{effect.verb}", f"there is no seat in hand here. {cure}")
            return here
        for part in ("seen_by", "keep"):
            if getattr(effect, part) and not self.words.has_secrets:
                self._note(f"{key}.{part}", _NOT_HERE)
        self._type(f"{key}.if", effect.if_, here, CONDITION)
        self._known(f"{key}.unless", effect.unless, self.words.resources)
        self._known(f"{key}.fight", effect.fight, self.words.battles)
        if isinstance(effect.amount, str):
            self._type(f"{key}.amount", effect.amount, here, NUMBER)
        for part in ("task", "say", "ask", "choose", "name"):
            self._text(f"{key}.{part}", getattr(effect, part), here)
        if effect.by not in (UMPIRE, CHANCE):
            self._type(f"{key}.by", effect.by, here, SEAT)
        after, befalls = self._verb(key, effect, here)
        if after is not here and (effect.if_ or effect.unless):
            cure = "Put it in a `do`, with whatever reads it"
            self._note(f"{key}.{'if' if effect.if_ else 'unless'}", f"it gives a name. {cure}")
        if not any(f"{key}.{part}" in self._mistakes for part in keys_given(effect)):
            self.seen.append(Seen(key, effect, befalls))
        self._list(f"{key}.else", effect.else_, here)
        return after

    def _needs_a_seat(self, effect: Effect, here: _Here) -> bool:
        words = self.words
        costs = any(option.cost for option in effect.options)
        if effect.fight or effect.discard or effect.unless or costs:
            return True
        if effect.on:
            return words.is_target(effect.on, here.scope)
        changes = effect.gain or effect.lose or effect.set
        return effect.give in words.resources or bool(
            changes and words.whom(effect, here.scope) == "me"
        )

    def _verb(self, key: str, effect: Effect, here: _Here) -> tuple[_Here, Kind | None]:
        after, befalls = here, None
        match effect.verb:
            case "gain" | "lose" | "mark" | "set":
                befalls = self._change(key, effect, here)
                if effect.as_:
                    after = self._name(f"{key}.as", effect.as_, PIECE, here)
            case "give" | "remove":
                self._pass_on(key, effect, here)
            case "roll" | "draw":
                self._lead_on(key, effect, here)
            case "discard":
                self._discard(key, effect, here)
            case "let":
                type = self._type(f"{key}.be", effect.be, here)
                after = self._name(f"{key}.let", effect.let or "", type, here)
            case "pick":
                kind = self._some(key, "from", effect, here)
                after = self._name(f"{key}.pick", effect.pick or "", kind, here)
            case "choose":
                self._options(key, effect, here)
            case "do":
                self._do(key, effect, here)
        return after, befalls

    # The parts of an effect

    def _note(self, key: str, problem: str) -> None:
        self._mistakes.setdefault(key, mistake(key, problem))

    def _doubt(self, key: str, problem: str) -> None:
        """A name that is not known may yet be given, once something leads to its table or card."""
        if not self._is_led_to:
            self._warnings.setdefault(key, mistake(key, f"nothing leads here, and {problem}"))

    def _known(self, key: str, name: str | None, among: Collection[str] | None) -> bool:
        if name and among is not None and name not in among:
            self._note(key, f"there is no {name!r}.{suggestion(name, among)}")
            return False
        return True

    def _type(
        self,
        key: str,
        text: str | int | None,
        here: _Here,
        gives: Type = ANYTHING,
        *,
        rolls: bool = True,
        warns: bool = False,
    ) -> Type | None:
        if text is None:
            return None
        try:
            formula = self.language.formula(text, here.scope, gives, rolls=rolls)
        except Malformed as error:
            is_unknown, problem = isinstance(error, UnknownName), error.message
            if is_unknown and self._led_from:
                problem += f" {self._led_from} leads here without that name."
            if is_unknown and here.unsure:
                self._doubt(key, error.message)
            elif warns:
                self._warnings.setdefault(key, mistake(key, stays_as_text(str(text), problem)))
            else:
                self._note(key, problem)
            return None
        self.read.append(Read(key, formula, self._effect))
        return formula.type

    def _text(self, key: str, text: str | None, here: _Here, *, is_old: bool = False) -> None:
        """Text that could hold braces before it could hold formulas is only warned of."""
        for inside in BRACES.findall(text or ""):
            self._type(key, inside, here, rolls=False, warns=is_old)

    def _name(
        self, key: str, name: str, type: Type | None, here: _Here, *, is_let: bool = True
    ) -> _Here:
        if name in ("me", "nobody", UMPIRE, CHANCE) or iskeyword(name):
            self._note(key, f"{name!r} means something already. Choose another name")
            return here
        return here.naming(name, type, is_let=is_let)

    def _some(self, key: str, part: str, effect: Effect, here: _Here) -> Kind | None:
        """The kind of what a target word or a formula gives. It checks `where` too."""
        text = getattr(effect, f"{part}_" if iskeyword(part) else part)
        if self.words.is_target(text, here.scope):
            kind: Kind | None = PIECE
        elif text.replace("-", "_").isidentifier() and text not in self._every_name(here):
            # One word that is no name is a misspelt target, unless a caller may yet give it.
            known, kind = [*self.words.targets, *here.scope], None
            if not here.unsure or (text != "it" and "mean" in suggestion(text, known)):
                self._known(f"{key}.{part}", text, known)
            else:
                self._doubt(f"{key}.{part}", f"there is no {text!r}")
        else:
            type = self._type(f"{key}.{part}", text, here)
            kind = item_of(type) if type else None
            if type and part in ("for", "from") and not isinstance(type, ListOf):
                self._note(f"{key}.{part}", f"this is {type.one}, where a list is needed")
        name = effect.as_ if part == "for" and effect.as_ else "it"
        if (
            name != "it"
            and not (here.unsure or "it" in here.scope)
            and _IT.search(effect.where or "")
        ):
            self._note(f"{key}.where", f"`as` calls each of them {name}, so write that for `it`")
        self._type(f"{key}.where", effect.where, here.naming(name, kind), CONDITION)
        return kind

    def _every_name(self, here: _Here) -> list[str]:
        return [*here.scope, *self.language.names]

    def _change(self, key: str, effect: Effect, here: _Here) -> Kind | None:
        verb, words = effect.verb, self.words
        what, at = getattr(effect, verb), f"{key}.{verb}"
        if effect.set and not effect.on and name_of(what) in here.lets:
            self._type(f"{key}.to", effect.to, here, here.scope[name_of(what)])
            return None
        if effect.on:
            kind = self._some(key, "on", effect, here)
        elif whom := words.whom(effect, here.scope):
            kind = item_of(here.scope.get(whom) or self.language.names[whom].type)
        else:
            kind = None
            tell = self._doubt if here.unsure and effect.set else self._note
            tell(at, self._lacks(effect, SEAT, here))
        if kind is None:
            return None
        type = words.type_of(kind, what)
        if effect.mark:
            self._mark(key, effect, kind)
        elif effect.set and type:
            self._type(f"{key}.to", effect.to, here, type)
            self._spelling(f"{key}.to", kind, what, effect.to)
        elif effect.set:
            self._note(at, self._lacks(effect, kind, here))
        else:
            self._gain_or_lose(key, effect, kind, here)
        return kind

    def _gain_or_lose(self, key: str, effect: Effect, kind: Kind, here: _Here) -> None:
        words, what, at = self.words, effect.gain or effect.lose or "", f"{key}.{effect.verb}"
        type = words.type_of(kind, what)
        is_named = words.names_a_thing(effect, here.scope)
        if kind is SEAT and (is_named or what in words.resources):
            self._only(key, effect, "a resource or a thing", "amount")
        elif kind is SEAT and words.recruits(effect):
            self._only(key, effect, "a kind", "name", "as" if effect.as_ else "amount")
        elif isinstance(type, ListOf):
            self._only(key, effect, "a list", "value")
            if isinstance(effect.value, str):
                self._text(f"{key}.value", effect.value, here)
            else:
                self._note(at, 'it is a list, so say which item, as in value = "Dodge"')
        elif type is NUMBER:
            self._only(key, effect, "a number", "amount")
        elif kind is PIECE and what in words.statuses:
            self._only(key, effect, "a status", *(["amount"] if effect.gain else []))
        elif kind is PIECE and (what in words.gear or (is_named and words.gear)):
            self._only(key, effect, "gear")
        else:
            self._note(at, self._lacks(effect, kind, here))

    def _only(self, key: str, effect: Effect, what: str, *taken: str) -> None:
        for part in keys_given(effect):
            if part in ("amount", "value", "name", "as") and part not in taken:
                self._note(f"{key}.{part}", f"this means nothing to {what} here. Leave it out")

    def _lacks(self, effect: Effect, kind: Kind, here: _Here) -> str:
        words, what = self.words, getattr(effect, effect.verb)
        owners = [each for each, own in words.fields.items() if what in own]
        if kind in owners:
            return f'it is no number or list, so write set = "{what}"'
        if owners and not effect.on:
            example = "units" if owners[0] is PIECE else owners[0].many
            whose = "a number on the roster" if owners[0] is PIECE else f"a field of {example}"
            whose = "a status" if what in words.statuses else whose
            return f'there is no {what!r}. It is {whose}, so say whose, as in on = "{example}".'
        if any(isinstance(own.get(name_of(what)), Computed) for own in self.language.own.values()):
            return f"{what!r} is worked out by its formula, so no effect can change it"
        known = [*words.fields.get(kind, ())]
        if effect.set:
            known += sorted(here.lets)
        else:
            known += [*words.resources, *words.kinds] if kind is SEAT else words.gear
        whose = f" for {kind.one}" if owners or what in words.resources else ""
        return f"there is no {what!r}{whose}.{suggestion(what, known)}"

    def _spelling(self, key: str, kind: Kind, what: str, to: object) -> None:
        field = self.language.environment({}).fields(kind).get(name_of(what))
        word = to.strip()[1:-1] if isinstance(to, str) and to.strip()[:1] in "'\"" else ""
        if field and field.type is TEXT and field.among and name_of(word).isidentifier():
            self._known(key, word, field.among)

    def _mark(self, key: str, effect: Effect, kind: Kind) -> None:
        if effect.on and kind is not PIECE:
            self._note(
                f"{key}.on", f"a mark goes on units and leaders. For {kind.one}, set a field"
            )
        if effect.mark in PIECE_FIELDS:
            self._note(f"{key}.mark", f"a mark cannot be called {effect.mark!r}")
        if "." in (effect.mark or "") and type(effect.value) is not int:
            self._note(f"{key}.value", "a modifier is a whole number")

    def _pass_on(self, key: str, effect: Effect, here: _Here) -> None:
        verb, what = effect.verb, effect.give or ""
        is_goods = what in self.words.resources and what not in here.scope
        kind = THING if is_goods else self._some(key, verb, effect, here)
        if kind and kind not in (PIECE, HELD) and (effect.remove or kind is not THING):
            self._note(f"{key}.{verb}", f"{kind.one} cannot be {'given' if what else 'removed'}")
        if effect.give and self._type(f"{key}.to", effect.to, here) not in (None, SEAT, NOBODY):
            self._note(f"{key}.to", "this is a seat, or nobody")
        if kind is THING:
            self._type(f"{key}.on", effect.on, here, SEAT)
        idle = ("where",) if is_goods else () if kind in (None, THING) else ("amount", "on")
        for part in (each for each in keys_given(effect) if each in idle):
            self._note(f"{key}.{part}", "this means nothing to what is given. Leave it out")

    def _lead_on(self, key: str, effect: Effect, here: _Here) -> None:
        if effect.on:
            here = here.naming("it", self._some(key, "on", effect, here))
        if isinstance(effect.modifier, str):
            self._type(f"{key}.modifier", effect.modifier, here, NUMBER)
        verb, id = effect.verb, effect.roll or effect.draw or ""
        if self._known(f"{key}.{verb}", id, self.words.tables if effect.roll else self.words.decks):
            # A card that is kept is played long after the names here have gone.
            self._reach(f"{verb} {id}", _Here(FOR_A_SEAT) if effect.keep else here, key)

    def _discard(self, key: str, effect: Effect, here: _Here) -> None:
        if self._some(key, "discard", effect, here) not in (None, TEXT):
            self._note(f"{key}.discard", "this is a card's id, or a list of them such as me.hand")

    def _options(self, key: str, effect: Effect, here: _Here) -> None:
        for i, option in enumerate(effect.options):
            self._effect, at = effect, f"{key}.options[{i}]"
            self._text(f"{at}.name", option.name, here)
            self._type(f"{at}.if", option.if_, here, CONDITION, rolls=False)
            for id, amount in option.cost.items():
                self._known(f"{at}.cost.{id}", id, self.words.resources)
                self._type(f"{at}.cost.{id}", amount, here, NUMBER, rolls=False)
            self._list(f"{at}.do", option.do, here)

    def _do(self, key: str, effect: Effect, here: _Here) -> None:
        self._type(f"{key}.repeat", effect.repeat, here, NUMBER)
        if effect.for_:
            kind = self._some(key, "for", effect, here)
            here = self._name(f"{key}.as", effect.as_ or "it", kind, here, is_let=False)
        self._list(f"{key}.do", effect.do or (), here)
