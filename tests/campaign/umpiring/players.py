"""What people send in ordinary play: the bots' inputs, real dice, and forms filled at random."""

from msgspec import inspect

from battles.engine.log.dice import faces_of
from battles.engine.schema.decoding import write
from battles.engine.umpire.offers import prompts_for
from battles.engine.umpire.referee import bot_input
from campaign import registry


def thrown(random, question):
    """The faces of real dice, or the name of a real card."""
    if question.options:
        return random.choice(question.options).value
    return [random.choice(faces_of(question.dice.die)) for _ in range(question.dice.count)]


def answer(random, game, prompt):
    """The seat and the input for one prompt that is owed."""
    state = game.state()
    paused = next((each for each in state.pauses if each.lane == prompt.lane), None)
    by_the_seed = "roll-for-me" in prompt.types and random.random() < 0.2
    if paused and paused.question.kind != "choice" and not by_the_seed:
        result = thrown(random, paused.question)
        typed = (
            {"type": "card", "card": result}
            if paused.question.options
            else {"type": "roll", "faces": result}
        )
        return prompt.seat, typed | ({"lane": paused.lane} if len(state.pauses) > 1 else {})
    seat, order = bot_input(registry.ruleset_of(state), game, prompt)
    return seat, write(order, state.unit)


def forms(state):
    """Each seat and offer that is open, but for answers to questions."""
    prompts = prompts_for(registry.ruleset_of(state), state, "umpire")
    return [
        (p.seat, offer) for p in prompts if not p.lane for offer in p.offers if not offer.barred
    ]


def filled(random, state, offer):
    """An input that keeps to a form's choices. Its rule may still refuse it."""
    input, limits = {"type": offer.type}, dict(offer.fields)
    kind = registry.ruleset_of(state).input_types.get(offer.type)
    for field in inspect.type_info(kind).fields if kind else ():
        name = field.encode_name
        shape = field.type.type if isinstance(field.type, inspect.Metadata) else field.type
        limit = limits.get(name)
        if limit is None and field.required and isinstance(shape, inspect.StrType):
            input[name] = f"Word {random.getrandbits(16)}"
        if limit is None or not (field.required or name in _WORTH_FILLING):
            continue
        if not limit.choices:
            if field.required:
                input[name] = limit.least or 1
        elif isinstance(shape, inspect.DictType):
            some = random.sample(limit.choices, random.randint(0, min(3, len(limit.choices))))
            input[name] = {each.value: _value(random, limit.fields | each.fields) for each in some}
        elif isinstance(shape, inspect.ListType):
            count = min(limit.least or shape.min_length or 1, len(limit.choices))
            input[name] = [each.value for each in random.sample(limit.choices, count)]
        else:
            chosen = random.choice(limit.choices)
            input[name] = chosen.value
            limits |= chosen.fields
    return input


_WORTH_FILLING = ("battle", "winner", "losses", "fates", "played")
_WORTH_FILLING += ("rival", "sides", "points", "goods", "for_goods", "holdings", "proposal", "seat")


def _value(random, limits):
    if (limit := limits.get("value")) and limit.choices:
        return random.choice(limit.choices).value
    most = limit.most if limit and limit.most is not None else 1
    # Whole units are lost often, since later inputs may name them.
    return random.choice([most, random.randint(0, most)])
