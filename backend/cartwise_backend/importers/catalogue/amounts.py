"""Numbers and prices as shops write them.

>>> [read_number(text, lambda: ",") for text in ("1.299,50", "1 299", "1.299", "12,-", "1,23,456")]
[1299.5, 1299.0, 1299.0, 12.0, 123456.0]
>>> split_price("₹32,999"), split_price("15.00 usd")
(('32,999', '₹'), ('15.00', 'USD'))
"""

import re
import unicodedata
from collections.abc import Callable

SIGNS = {
    "€": "EUR", "EURO": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₺": "TRY", "₽": "RUB", "₴": "UAH",
    "₪": "ILS", "₫": "VND", "฿": "THB", "₱": "PHP", "ZŁ": "PLN", "KČ": "CZK", "FT": "HUF", "R$": "BRL",
    "US$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD",
}  # fmt: skip
# Each of these stands for several currencies.
SHARED_SIGNS = frozenset(["$", "¥", "KR", "RS", "FR"])

_PRICE = re.compile(
    r"([^\d\s-]{0,4}?)\.?\s*((?:\d|(?<![^\W\d])[.,]\d)[\d\s.,'’]*(?:(?<=[.,])[-–]+)?)\s*([^\d\s]{0,4})"
)
_NUMBER = re.compile(r"(\d*|[1-9]\d{0,2}(?:([.,])(?:\d{2,3}\2)*\d{3}))(?:(?!\2)([.,])(\d*))?")
_SPACING = re.compile(r"(?<=\d)[\s'’](?=\d{3})|[-–]+$")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE][+-]?\d\d?")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class AmbiguousError(Exception):
    """A value has two readings. The message says which option settles it."""


def in_plain_digits(text: str) -> str:
    """Undo a spreadsheet's scientific notation, and full-width digits."""
    if _EXPONENT.fullmatch(text):
        return f"{float(text.replace(',', '.')):.4f}"
    return unicodedata.normalize("NFKC", text)


def split_price(text: str) -> tuple[str, str]:
    """A price's number, and its currency as written, in capitals."""
    if not (match := _PRICE.fullmatch(text)):
        raise ValueError
    before, number, after = match.groups()
    return number.strip(), (after or before).upper().rstrip(".")


def decimal_mark_of(number: str) -> str | None:
    """The decimal mark that this number shows its writer to use, if it leaves no doubt."""
    number = _SPACING.sub("", number)
    if _AMBIGUOUS.fullmatch(number) or not (match := _NUMBER.fullmatch(number)):
        return None
    return match[3] or {".": ",", ",": "."}.get(match[2])


def read_number(text: str, decimal_mark: Callable[[], str]) -> float:
    """`decimal_mark` is asked only for a number like 1,299 that could be read either way."""
    number = _SPACING.sub("", text)
    if ambiguous := _AMBIGUOUS.fullmatch(number):
        return float(number.replace(ambiguous[1], "." if ambiguous[1] == decimal_mark() else ""))
    if not (match := _NUMBER.fullmatch(number)):
        raise ValueError
    return float(f"{re.sub('[.,]', '', match[1])}.{match[4] or ''}")


def currency_of(sign: str, default: str | None) -> str | None:
    if sign in SIGNS:
        return SIGNS[sign]
    if re.fullmatch("[A-Z]{3}", sign):
        return sign
    if sign and sign not in SHARED_SIGNS:
        raise ValueError
    if sign and not default:
        raise AmbiguousError("could be in several currencies. Give --currency, such as USD")
    return default
