"""Working out a formula that has been checked. Import this only when there is one to work out."""

import ast
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from simpleeval import EvalWithCompoundTypes, IterableTooLong

from battles.engine.schema.steps import count_steps
from campaign.kit.formulas.functions import FUNCTIONS, OPERATORS, bounded
from campaign.kit.formulas.names import FLAG, NUMBER, Failure, Field, ListOf, Type
from campaign.kit.formulas.parsing import Formula, Term


class Evaluator(EvalWithCompoundTypes):  # type: ignore[misc]
    """One formula in one world. Each node is a counted step, so a meter around it can stop it."""

    def __init__(self, formula: Formula, world: object, roll: Callable[[str], int] = int) -> None:
        super().__init__(OPERATORS, {}, {})
        self.functions = {name: function.call for name, function in FUNCTIONS.items()}
        self.formula, self.world, self.roll = formula, world, roll
        self.consulted: set[str] = set()

    def value(self, names: Mapping[str, object]) -> Any:
        """Raises `Failure` if it has none."""
        self.names = names
        try:
            return _as(self.formula.type, self.eval(self.formula.text, self.formula.tree))
        except ZeroDivisionError:
            raise Failure("divides by 0") from None
        except IndexError:
            raise Failure("asks for an item that its list does not have") from None
        except RecursionError:
            raise Failure("reads too many formulas, each inside another") from None
        except IterableTooLong:
            raise Failure("goes through too many items") from None

    def _eval(self, node: ast.AST) -> Any:
        # simpleeval would search each value for modules and functions. No field gives one.
        count_steps()
        return self.nodes[type(node)](node)

    def _eval_attribute(self, node: ast.Attribute) -> Any:
        # A dot reads a declared field, and never a Python attribute.
        return self.read(node, self._eval(node.value))

    def read(self, node: ast.Attribute, owner: object) -> Any:
        if owner is None:
            raise Failure(f"reads the {node.attr} of nobody")
        value = self.formula.fields[node].read(self.world, owner)
        if isinstance(value, list):
            count_steps(len(value) // 4)
        return value

    def _eval_name(self, node: ast.Name) -> Any:
        if dice := self.formula.dice.get(node):
            return self.roll(dice)
        value = self.names[node.id]
        self.consulted.add(node.id)
        if isinstance(value, list):
            count_steps(len(value) // 4)
        return value


def _as(type: Type, value: Any) -> Any:
    """A flag may stand for a number, and anything for a condition."""
    if isinstance(type, ListOf):
        return [_as(type.item, item) for item in value]
    return bounded(int(value)) if type is NUMBER else bool(value) if type is FLAG else value


class Item(NamedTuple):
    """What one item of a list gave, and the things that it was worked out from."""

    term: Term
    things: list[tuple[Type, Any]]
    value: Any


class Reading(NamedTuple):
    term: Term
    field: Field
    owner: Any
    value: Any


class Tracer(Evaluator):
    """Keeps the parts that a value is made of."""

    def __init__(self, formula: Formula, world: object) -> None:
        super().__init__(formula, world)
        self.items: list[Item] = []
        self.readings: list[Reading] = []

    def _eval(self, node: ast.AST) -> Any:
        value = super()._eval(node)
        if (term := self.formula.terms.get(node)) and term.variables:
            things = [(type, self._eval(ast.Name(key))) for key, type in term.variables]
            self.items.append(Item(term, things, value))
        return value

    def read(self, node: ast.Attribute, owner: object) -> Any:
        value, field = super().read(node, owner), self.formula.fields[node]
        if (term := self.formula.terms.get(node)) and not term.variables:
            if isinstance(field.type, ListOf):
                self.items += [Item(term, [(field.type.item, each)], each) for each in value]
            else:
                self.readings.append(Reading(term, field, owner, value))
        return value
