"""Everything that can go wrong, each with a message fit to show a user."""

from collections.abc import Iterable


class HongoError(Exception):
    def __init__(self, message: str, *, rule: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule


class Malformed(HongoError):
    """An input, a scenario or a file does not have the right shape."""

    # Where the mistake is, such as `seats[0].name`, if that is known.
    key = ""


class Refused(HongoError):
    """A well-formed input that the game does not allow."""


class AgainstTheRules(Refused):
    """A refusal that the umpire can overrule."""


class FileFault(Refused):
    """A formula in the scenario has no value. Only this refusal may come after a roll."""


class NotYours(HongoError):
    """The seat may not see or do this."""


class NotFound(HongoError):
    """There is no such game, record, rule or sheet."""


class Stale(HongoError):
    """The game has moved on since the sender looked."""


class Damaged(HongoError):
    """A log is not what was written."""

    def __init__(self, message: str, *, seq: int | None = None) -> None:
        super().__init__(message)
        self.seq = seq


class RulesFault(HongoError):
    """A ruleset broke its contract with the engine."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: its near miss, or else the choices."""
    from difflib import get_close_matches

    choices = list(known)
    if near := get_close_matches(word.lower()[:100], choices, n=1):
        return f" Did you mean {near[0]!r}?"
    if 0 < len(choices) <= 15:
        return f" Choose from: {', '.join(choices)}."
    return ""
