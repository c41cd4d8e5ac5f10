"""Dice as players write them, such as `2d6+1`, `4d6kh3` and `5d6 4+`."""

from battles.notation.chances import odds
from battles.notation.expression import Expression
from battles.notation.parser import parse
from battles.notation.rolling import roll

__all__ = ["Expression", "odds", "parse", "roll"]
