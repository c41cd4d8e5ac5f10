"""Reading a formula, and checking its names and types before it is ever worked out."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple, NoReturn

from battles import notation
from battles.engine.schema.errors import Malformed, suggestion
from battles.notation.parser import reading_of
from campaign.kit.formulas.functions import ANY_LIST, ARITHMETIC, FUNCTIONS, LARGEST
from campaign.kit.formulas.names import (
    ANYTHING,
    CONDITION,
    FLAG,
    NOBODY,
    NUMBER,
    TEXT,
    Computed,
    Environment,
    Field,
    Kind,
    ListOf,
    Type,
)

_DEEPEST = 60
_DIVIDING = "Write a // b to round down, divide_up(a, b) or divide_nearest(a, b)."
_OTHER_SPELLINGS = {"true": "True", "false": "False"}

_DICE = re.compile(r"[0-9]*[dDWTK][0-9]+|[0-9]+[wtk][0-9]+")
# These are dice elsewhere, but in a formula they are likelier to be a name that is misspelt.
_LIKE_A_NAME = re.compile(r"(?:^|[-+*(<>=])\s*[wtk][0-9]+\b")
# Python reads `2d6` as a name once its count is masked. Text in quotes is passed over.
_COUNT_OF_DICE = re.compile(r"""('[^']*'|"[^"]*")|(?<![\w.])[0-9]+(?=[dDwWtTkK][0-9]+\b)""")
_LIKE_NOTATION = re.compile(r"(?!.*([a-z_]{3}|\.|//))[\s(0-9]*d[0-9%].*", re.IGNORECASE)

Loop = ast.ListComp | ast.GeneratorExp

# A formula that is pasted from a page or a word processor has these in place of plain marks.
_AS_TYPED = str.maketrans("\u00a0\u2013\u2212\u2018\u2019\u201c\u201d", " --''\"\"")


class UnknownName(Malformed):
    """The formula might be sound in another place."""


class Unread(Malformed):
    """It reads a computed field whose own formula is yet to be read, or has a mistake."""

    def __init__(self, id: str) -> None:
        super().__init__(f"it reads fields.{id}, whose formula has a mistake")
        self.id = id


class Variable(NamedTuple):
    """`key` differs for each `for`, since simpleeval's loops do not keep their names apart."""

    key: str
    type: Type


class Term(NamedTuple):
    """A list or a field that no loop encloses. `function` is the one that is called on it."""

    text: str
    function: str
    variables: list[Variable]


@dataclass(eq=False)
class Formula:
    """`fields` says what each dot reads. `terms` are the nodes by which a value is explained.

    `names` are those of its environment that it reads, and `dice` the notation that it rolls.
    """

    text: str
    tree: ast.expr
    fields: dict[ast.AST, Field] = field(default_factory=dict)
    terms: dict[ast.AST, Term] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    dice: dict[ast.AST, str] = field(default_factory=dict)
    type: Type = NUMBER


def parse(
    text: str, environment: Environment, gives: Type = NUMBER, *, rolls: bool = False
) -> Formula:
    """Raises `Malformed` for the first mistake in it. It may hold dice only if it `rolls`."""
    if not (rolls and gives in (NUMBER, ANYTHING)) or text in environment.names:
        return _parse(text, environment, gives, rolls)
    try:
        is_core = reading_of(text).is_core
    except Malformed as as_dice:
        try:
            return _parse(text, environment, gives, rolls)
        except Malformed as error:
            raise (as_dice if _LIKE_NOTATION.fullmatch(text) else error) from None
    if not is_core:
        try:
            return _parse(text, environment, gives, rolls)
        except Malformed:
            if _LIKE_A_NAME.search(text) or set(re.findall(r"\w+", text)) & set(environment.names):
                raise
    whole = ast.Name(text)
    return Formula(text, whole, dice={whole: text})


def _parse(text: str, environment: Environment, gives: Type, rolls: bool) -> Formula:
    text = " ".join(line.strip() for line in text.translate(_AS_TYPED).strip().splitlines())
    if not text:
        raise Malformed("this formula is empty")
    if "#" in text:
        raise Malformed("a formula has no comments. Put them outside its quotes")
    try:
        masked = _COUNT_OF_DICE.sub(lambda found: found[1] or "_" * len(found[0]), text)
        tree = ast.parse(masked, mode="eval").body
    except SyntaxError as error:
        raise Malformed(_unreadable(text, error)) from None
    except (ValueError, RecursionError, MemoryError):
        raise Malformed("this cannot be read as a formula") from None
    formula = Formula(text, tree)
    formula.type = _Checker(formula, environment, rolls).whole(gives)
    return formula


def _unreadable(text: str, error: SyntaxError) -> str:
    rest = text[error.offset - 1 :][:20] if error.offset else ""
    place = f"at {rest!r}" if rest else "at its end"
    hint = " To compare, write ==." if rest.startswith("=") and error.offset != 1 else ""
    return f"this cannot be read as a formula, {place}: {error.msg.rstrip('.?')}.{hint}"


def _fits(found: Type, wanted: Type) -> bool:
    if isinstance(found, ListOf) and isinstance(wanted, ListOf):
        return _fits(found.item, wanted.item)
    if found is NOBODY and isinstance(wanted, Kind):
        return wanted.is_thing
    return found is wanted or (found is FLAG and wanted is NUMBER)


class _Checker:
    """Finds each node's type. Whatever has no method here is no part of a formula."""

    def __init__(self, formula: Formula, environment: Environment, rolls: bool) -> None:
        self.formula, self.environment, self.rolls = formula, environment, rolls
        self.scope = {name: Variable(name, type) for name, type in environment.names.items()}
        self.calls: dict[ast.AST, ast.Call] = {}
        self.hiding: set[ast.AST] = set()
        self.depth = self.loops = self.variables = 0
        self.checks: Mapping[type[ast.AST], Callable[[Any], Type]] = {
            ast.Constant: self.constant,
            ast.Name: self.name,
            ast.Attribute: self.attribute,
            ast.UnaryOp: self.unary,
            ast.BinOp: self.arithmetic,
            ast.BoolOp: lambda node: self.alike(node.values),
            ast.Compare: self.comparison,
            ast.IfExp: self.choice,
            ast.Call: self.call,
            ast.List: self.items,
            ast.Tuple: self.items,
            ast.Subscript: self.subscript,
            ast.ListComp: self.loop,
            ast.GeneratorExp: self.loop,
        }

    def whole(self, gives: Type) -> Type:
        tree = self.formula.tree
        if gives is ANYTHING:
            return self.type_of(tree)
        if gives is CONDITION:
            self.condition(tree)
            return FLAG
        if gives is TEXT and isinstance(tree, ast.Name) and tree.id not in self.scope:
            quoted = f"Text has quotes of its own, as in \"'{self.source(tree)}'\"."
            self.refuse(tree, f"is not known here. {quoted}", UnknownName)
        if not (isinstance(gives, ListOf) and isinstance(tree, ast.List) and not tree.elts):
            self.expect(tree, gives)
        return gives

    def source(self, node: ast.AST) -> str:
        return ast.get_source_segment(self.formula.text, node) or self.formula.text

    def refuse(self, node: ast.AST, problem: str, error: type[Malformed] = Malformed) -> NoReturn:
        text = self.source(node)
        raise error(f"`{text if len(text) <= 60 else text[:57] + '...'}` {problem}")

    def type_of(self, node: ast.expr) -> Type:
        if type(node) not in self.checks:
            self.refuse(node, "cannot be part of a formula")
        self.descend()
        found = self.checks[type(node)](node)
        self.depth -= 1
        return found

    def descend(self) -> None:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise Malformed("this formula is nested too deeply. Split it in two")

    def expect(self, node: ast.expr, wanted: Type) -> None:
        if not _fits(found := self.type_of(node), wanted):
            is_list = isinstance(found, ListOf) and wanted is NUMBER
            hint = " Put it in sum() or len()." if is_list else ""
            self.refuse(node, f"is {found.one}, where {wanted.one} is needed.{hint}")

    def a_list(self, node: ast.expr) -> ListOf:
        if not isinstance(found := self.type_of(node), ListOf):
            hint = " The file's own name hides the built-in one." if node in self.hiding else ""
            self.refuse(node, f"is {found.one}, where a list is needed.{hint}")
        return found

    def condition(self, node: ast.expr) -> None:
        if isinstance(node, ast.BoolOp):
            self.descend()
            for each in node.values:
                self.condition(each)
            self.depth -= 1
        elif isinstance(found := self.type_of(node), Kind) and found.fields and not found.is_thing:
            self.refuse(node, f"is {found.one}, where a condition is needed.")

    def alike(self, nodes: list[ast.expr]) -> Type:
        """The one type that they all have."""
        common = self.type_of(nodes[0])
        for node in nodes[1:]:
            if _fits(common, found := self.type_of(node)):
                common = found
            elif not _fits(found, common):
                self.refuse(node, f"is {found.one}, but `{self.source(nodes[0])}` is {common.one}.")
        return common

    def constant(self, node: ast.Constant) -> Type:
        if isinstance(node.value, bool | str):
            return FLAG if isinstance(node.value, bool) else TEXT
        if not isinstance(node.value, int):
            self.refuse(node, "is not a whole number. For a half, double everything.")
        if node.value > LARGEST:
            self.refuse(node, f"is beyond {LARGEST:,}.")
        return NUMBER

    def name(self, node: ast.Name) -> Type:
        if node.id not in self.scope:
            if _DICE.fullmatch(self.source(node)):
                return self.dice(node)
            self.refuse(node, f"is not known here.{self.meant(node.id)}", UnknownName)
        if self.scope[node.id].key == node.id:
            self.formula.names.add(node.id)
        node.id, found = self.scope[node.id]
        return found

    def dice(self, node: ast.Name) -> Type:
        if not self.rolls:
            self.refuse(node, "cannot be rolled here. Roll it in an effect, such as a `let`.")
        self.formula.dice[node] = str(notation.parse(self.source(node)))
        return NUMBER

    def meant(self, word: str) -> str:
        """A name that is unknown is often a field without its owner."""
        dotted = {
            each: f"{name}.{each}"
            for name, variable in self.scope.items()
            for each in self.environment.fields(variable.type)
        }
        known = _OTHER_SPELLINGS | dotted | {name: name for name in self.scope}
        near = get_close_matches(word.lower(), known, n=1)
        return f" Did you mean {known[near[0]]!r}?" if near else suggestion(word, self.scope)

    def attribute(self, node: ast.Attribute) -> Type:
        fields = self.environment.fields(owner := self.type_of(node.value))
        if node.attr not in fields:
            hint = suggestion(node.attr, fields)
            if longer := [name for name in fields if name.startswith(f"{node.attr}_")]:
                hint = f" Did you mean {longer[0]!r}? A dash in an id is written _."
            elif isinstance(owner, ListOf):
                hint = f" Go through it, as in sum(x.{node.attr} for x in ...)."
            self.refuse(node, f"is not known: {owner.one} has no {node.attr!r}.{hint}")
        self.formula.fields[node] = found = fields[node.attr]
        if isinstance(found, Computed) and found.type is ANYTHING:
            raise Unread(found.id)
        if found.needs and found.needs not in self.environment.names:
            self.refuse(node, f"is known only where `{found.needs}` is.", UnknownName)
        if isinstance(owner, Kind) and owner.fields.get(node.attr, found) is not found:
            self.hiding.add(node)
        self.note_term(node, node, [])
        return found.type

    def note_term(self, node: ast.AST, whole: ast.AST, variables: list[Variable]) -> None:
        if not self.loops:
            call = self.calls.get(whole)
            function = self.source(call.func) if call else ""
            is_list = bool(variables) or isinstance(self.formula.fields[node].type, ListOf)
            text = self.source(call if call and is_list else whole)
            self.formula.terms[node] = Term(text, function, variables)

    def unary(self, node: ast.UnaryOp) -> Type:
        if isinstance(node.op, ast.Not):
            self.condition(node.operand)
            return FLAG
        return self.numbers(node, node.operand)

    def arithmetic(self, node: ast.BinOp) -> Type:
        if isinstance(node.op, ast.Div):
            self.refuse(node, f"does not say how it rounds. {_DIVIDING}")
        return self.numbers(node, node.left, node.right)

    def numbers(self, node: ast.BinOp | ast.UnaryOp, *operands: ast.expr) -> Type:
        if type(node.op) not in ARITHMETIC:
            self.refuse(node, "has an operator that formulas lack. Choose from: + - * // %.")
        for operand in operands:
            self.expect(operand, NUMBER)
        return NUMBER

    def comparison(self, node: ast.Compare) -> Type:
        left = self.type_of(node.left)
        self.spelling(node.left, node.comparators[0])
        for op, other in zip(node.ops, node.comparators, strict=True):
            if isinstance(op, ast.Is | ast.IsNot):
                self.refuse(node, "should compare with == or !=.")
            is_search = isinstance(op, ast.In | ast.NotIn)
            right = self.a_list(other) if is_search else self.type_of(other)
            against = right.item if is_search and isinstance(right, ListOf) else right
            if is_search or isinstance(op, ast.Eq | ast.NotEq):
                sound = isinstance(left, Kind) and (_fits(left, against) or _fits(against, left))
            else:
                sound = _fits(left, NUMBER) and _fits(right, NUMBER)
            if not sound:
                self.refuse(node, f"cannot compare {left.one} with {against.one} in this way.")
            left = right
        return FLAG

    def spelling(self, node: ast.expr, other: ast.expr) -> None:
        """A field that is one of a few words would never equal a misspelt one."""
        among = self.formula.fields[node].among if node in self.formula.fields else ()
        among = self.environment.among.get(node.id, ()) if isinstance(node, ast.Name) else among
        for word in other.elts if isinstance(other, ast.List | ast.Tuple) else [other]:
            text = word.value if isinstance(word, ast.Constant) else None
            if among and isinstance(text, str) and text not in among:
                self.refuse(word, f"is never `{self.source(node)}`.{suggestion(text, among)}")

    def choice(self, node: ast.IfExp) -> Type:
        self.condition(node.test)
        return self.alike([node.body, node.orelse])

    def items(self, node: ast.List | ast.Tuple) -> Type:
        if not node.elts:
            self.refuse(node, "is always empty.")
        return self.list_of(node, self.alike(node.elts))

    def list_of(self, node: ast.expr, item: Type) -> Type:
        if isinstance(item, ListOf):
            self.refuse(node, "is a list of lists. Add a second `for` to go through each of them.")
        return ListOf(item)

    def subscript(self, node: ast.Subscript) -> Type:
        whole, part = self.a_list(node.value), node.slice
        if not isinstance(part, ast.Slice):
            self.expect(part, NUMBER)
            return whole.item
        if part.step:
            self.refuse(node, "has a step. Write only where it starts and ends, as in [:3].")
        for end in filter(None, (part.lower, part.upper)):
            self.expect(end, NUMBER)
        return whole

    def call(self, node: ast.Call) -> Type:
        name = self.source(node.func)
        if not isinstance(node.func, ast.Name) or name not in FUNCTIONS:
            hint = f" {_DIVIDING}" if name == "round" else suggestion(name, FUNCTIONS)
            self.refuse(node.func, f"is not a function.{hint}")
        function, gives = FUNCTIONS[name], FUNCTIONS[name].gives
        is_spread = function.spread and len(node.args) > 1
        takes = [NUMBER] * len(node.args) if is_spread else function.takes
        if len(node.args) != len(takes):
            self.refuse(node, f"should be written like {function.example}.")
        for given, wanted in zip(node.args, takes, strict=True):
            self.calls[given] = node
            if wanted is ANY_LIST:
                found = self.a_list(given)
                gives = gives or found
            else:
                self.expect(given, wanted)
        for keyword in node.keywords:
            if keyword.arg not in function.keywords:
                hint = suggestion(keyword.arg or "", function.keywords)
                self.refuse(keyword, f"means nothing to {name}.{hint}")
            self.expect(keyword.value, NUMBER)
        return gives or NUMBER

    def loop(self, node: Loop) -> Type:
        outer, depth, variables = self.scope, self.depth, []
        self.loops += 1
        for each in node.generators:
            if each.is_async or not isinstance(each.target, ast.Name):
                self.refuse(each.target, "should be one name, as in `for x in list`.")
            self.descend()
            self.variables += 1
            variable = Variable(f"#{self.variables}", self.a_list(each.iter).item)
            self.scope = {**self.scope, each.target.id: variable}
            each.target.id = variable.key
            variables.append(variable)
            for test in each.ifs:
                self.condition(test)
        found = self.list_of(node, self.type_of(node.elt))
        self.scope, self.depth = outer, depth
        self.loops -= 1
        self.note_term(node.elt, node, variables)
        return found
