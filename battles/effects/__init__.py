"""What a card or a table's row does, as data. `campaign.kit.effects` carries it out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from battles.engine import Amount, Count, Id, Name, Text

MarkName = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_.-]*$", max_length=60)]
DiceText = Annotated[str, Meta(min_length=1, max_length=60)]
FormulaText = Annotated[str, Meta(min_length=1, max_length=1000)]
# Words that players read, which may hold `{formula}`.
Wording = Annotated[str, Meta(min_length=1, max_length=1000)]
# A name that formulas can read.
Word = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Price = dict[Id, Annotated[int, Meta(ge=0, le=1_000_000)] | FormulaText]
Range = Annotated[str, Meta(pattern=r"^-?[0-9]{1,6}(--?[0-9]{1,6})?$")]

SeenBy = Literal["all", "team", "owner", "umpire"]

MOST_DRAWS = 60

VERBS = (
    *("gain", "lose", "mark", "roll", "draw", "fight", "task"),
    *("set", "give", "remove", "do", "let", "pick", "choose", "say", "discard"),
)
# A form asks for these as text, since they hold more effects.
_NESTED = Meta(max_length=20, extra={"any": True})


class Option(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One answer to a `choose`. It is offered `if` that holds, and its `cost` can be paid."""

    name: Name
    if_: FormulaText | None = field(default=None, name="if")
    cost: Price = {}
    do: "Annotated[list[Effect], _NESTED]" = []


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Exactly one of the `VERBS`, and the keys that go with it.

    With `on`, it befalls those things, or `one` of them at random, among those that it can change.
    Holding any of `unless` wards the effect off.
    """

    gain: Id | None = None
    lose: Id | None = None
    mark: MarkName | None = None
    roll: Id | None = None
    draw: Id | None = None
    fight: Name | None = None
    task: Annotated[Wording | None, Meta(description="What the umpire is to settle.")] = None
    set: Id | None = None
    give: FormulaText | None = None
    remove: FormulaText | None = None
    do: "Annotated[list[Effect], _NESTED] | None" = None
    let: Word | None = None
    pick: Word | None = None
    choose: Wording | None = None
    say: Wording | None = None
    discard: FormulaText | None = None
    amount: Count | FormulaText = 1
    value: bool | Amount | Name = True
    on: FormulaText | None = None
    one: bool = False
    lasts: Literal["turn"] | None = None
    unless: Id | None = None
    if_: FormulaText | None = field(default=None, name="if")
    else_: "Annotated[list[Effect], _NESTED]" = field(default_factory=list, name="else")
    for_: FormulaText | None = field(default=None, name="for")
    as_: Word | None = field(default=None, name="as")
    where: FormulaText | None = None
    repeat: Count | FormulaText | None = None
    be: bool | Amount | FormulaText | None = None
    to: bool | Amount | FormulaText | None = None
    from_: FormulaText | None = field(default=None, name="from")
    ask: Wording | None = None
    by: FormulaText | None = None
    options: Annotated[list[Option], _NESTED] = []
    modifier: Amount | FormulaText = 0
    name: Name | None = None
    keep: Annotated[bool, Meta(description="The card goes to the hand, to be played later.")] = (
        False
    )
    seen_by: Annotated[SeenBy | None, Meta(description="Who sees it, and what follows.")] = None

    @property
    def verb(self) -> str:
        return next((verb for verb in VERBS if getattr(self, verb) is not None), "")


Effects = Annotated[list[Effect], Meta(max_length=20)]


class Row(Struct, frozen=True, kw_only=True):
    """It takes each total above the row before, up to `upto`, or to the end of its `range`.

    The last row takes the rest.
    """

    upto: Amount | None = None
    range: Annotated[Range | None, Meta(description="Such as 11-15, in place of the top.")] = None
    text: Name
    effects: Effects = []
    task: Annotated[Wording | None, Meta(description="What the umpire is to settle.")] = None


class RollTable(Struct, frozen=True, kw_only=True):
    name: Name
    dice: DiceText = "1d6"
    rows: Annotated[list[Row], Meta(min_length=1, max_length=100)]
    tasks: Annotated[bool, Meta(description="A row that is only words leaves a task.")] = False
    seen_by: Annotated[SeenBy | None, Meta(description="Who sees the roll, and what follows.")] = (
        None
    )


class Card(Struct, frozen=True, kw_only=True):
    name: Name
    text: Text = ""
    copies: Annotated[int, Meta(ge=0, le=60)] = 1
    effects: Effects = []
