"""Numbers as people type them: `25 gc`, `12,5`, `1 200`, `x3`."""

import re
import unicodedata
from decimal import Decimal

_NOTHING = re.compile(r"(?i)|[-\u2013\u2014]+|free|n/?a|none|null")
_AROUND = re.compile(
    r"(?i)^(?:x|\u00d7|[$£€+]) ?"
    r"| ?(?:x|\u00d7|[$£€]|gcs?|gold(?: crowns)?|crowns|pts?\.?|points?|models?|figures?|men)$"
)
_GROUPED = re.compile(
    r"(-?[1-9]\d{0,2}(?P<by>[ ,.'\u2019])\d{3}(?:(?P=by)\d{3})*)(?:(?!(?P=by))[.,](\d+))?"
)
_PLAIN = re.compile(r"-?(?:\d{1,12}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:[eE][-+]0?\d)?")


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def amount(text: str) -> Decimal | None:
    """Nothing costs thousandths of a point, so `1,200` and `1.200` are both twelve hundred."""
    text = _AROUND.sub("", unicodedata.normalize("NFKC", text).replace("\u2212", "-"))
    if len(text) < 30 and (grouped := _GROUPED.fullmatch(text)):
        return Decimal(f"{grouped[1].replace(grouped['by'], '')}.{grouped[3] or 0}")
    return Decimal(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None


def is_doubtful(text: str) -> bool:
    return bool(re.fullmatch(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*", text))
