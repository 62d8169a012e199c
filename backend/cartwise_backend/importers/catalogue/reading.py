"""From a feed's rows to offers."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec
from xxhash import xxh64_hexdigest

from cartwise_backend.importers.catalogue import FeedOptions
from cartwise_backend.importers.catalogue.amounts import (
    AmbiguousError,
    currency_of,
    decimal_mark_of,
    in_plain_digits,
    read_number,
    split_price,
)
from cartwise_backend.importers.catalogue.table import Row, Table
from cartwise_models.errors import InvalidInputError
from cartwise_stream.offers.catalogue import CatalogueOffer

MOST_DESCRIPTION_CHARACTERS = 1000
PRICES = ("price", "sale_price", "list_price")
NUMBERS = {*PRICES, "shipping", "rating", "reviews"}
BLANKS = frozenset(["-", "–", "--", "na", "n/a", "#n/a", "nan", "none", "null"])
FREE = re.compile(r"free( shipping| delivery)?|kostenlos|gratis|frei|versandkostenfrei", re.IGNORECASE)
SOLD_OUT = re.compile(
    r"out.?of.?stock|sold.?out|unavailable|not.?(available|in.?stock)|discontinued|ausverkauft|\bnicht\b"
    r"|^(no|n|false|falsch|nein|0([.,]0+)?)$",
    re.IGNORECASE,
)
IN_STOCK = re.compile(
    r"in.?stock|available|lager|lieferbar|verfügbar|^(yes|y|true|wahr|ja|\d+([.,]0+)?)$", re.IGNORECASE
)

Value = TypeVar("Value")


class UnusableRowError(Exception):
    pass


class FeedReader:
    def __init__(self, path: Path, options: FeedOptions) -> None:
        self._path, self._options = path, options
        self._table = Table(path, options.encoding, options.columns)
        self._currency = options.currency and options.currency.upper()
        if self._currency and not re.fullmatch("[A-Z]{3}", self._currency):
            raise InvalidInputError(f"--currency: {options.currency!r} is no ISO 4217 code, such as USD.")
        # What was wrong: rows left out, each with its reason, and by column the rows with an unreadable cell.
        self.left_out: list[tuple[int, str]] = []
        self.unreadable: defaultdict[str, list[int]] = defaultdict(list)
        self.repeated = 0

    def offers(self) -> Iterator[CatalogueOffer]:
        # By id, the first row and a digest of what it says.
        firsts: dict[str, tuple[int, int]] = {}
        for row in self._table.rows(lambda number, reason: self.left_out.append((number, reason))):
            try:
                offer = self._offer(row)
            except (UnusableRowError, msgspec.ValidationError) as error:
                self.left_out.append((row.number, str(error)))
                continue
            content = hash((offer.title, offer.price, offer.url))
            if "id" not in row.cells and firsts.get(offer.id, (0, content))[1] != content:
                offer.id += f"-{offer.price}"
            first, said = firsts.setdefault(offer.id, (row.number, content))
            if first == row.number:
                yield offer
            elif said == content:
                self.repeated += 1
            else:
                self.left_out.append((row.number, f"row {first} has the same id, {offer.id!r}"))

    def _offer(self, row: Row) -> CatalogueOffer:
        known = {field: cell for field, cell in row.cells.items() if cell.lower() not in BLANKS}
        row = Row(
            row.number, known | {field: in_plain_digits(known[field]) for field in known.keys() & NUMBERS}
        )
        cells, optional = row.cells, partial(self._optional, row)
        if "title" not in cells:
            raise UnusableRowError(f"{self._table.names['title']!r} is empty")
        title, link = " ".join(cells["title"].split()), optional("link", _link)
        shop = self._options.shop or cells.get("shop") or (link and urlsplit(link).hostname)
        shop = shop and shop.removeprefix("www.")
        name = cells.get("id") or xxh64_hexdigest(f"{link} {title} {cells.get('brand')}".encode())
        path = [cells.get("category", ""), cells.get("sub_category", "")]
        fields: dict[str, Any] = {
            "id": f"{shop}/{name}" if shop and not name.startswith(f"{shop}/") else name,
            "title": title,
            "url": link,
            "shop": shop,
            "image": optional("image_link", _link),
            "brand": cells.get("brand"),
            "description": " ".join(cells.get("description", "").split())[:MOST_DESCRIPTION_CHARACTERS]
            or None,
            "rating": optional("rating", _rating),
            "reviews": optional("reviews", _count),
            "available": optional("availability", _availability),
            "condition": cells.get("condition", "").lower() or None,
            # Google's taxonomy may be given by number, which says nothing here.
            "category": " > ".join(re.sub(" / |[|»]", ">", step) for step in path if step.strip("0123456789"))
            or None,
        }
        return msgspec.convert(fields | self._prices(row), CatalogueOffer)

    def _prices(self, row: Row) -> dict[str, Any]:
        prices = {}
        for field in PRICES:
            try:
                # Shops write 0 for a price that they do not know.
                if (price := self._read(row, field, partial(self._price, row, field))) and price[0]:
                    prices[field] = price
            except ValueError:
                raise UnusableRowError(
                    f"{self._table.names[field]!r} is no price: {row.cells[field][:60]!r}"
                ) from None
        if self._optional(row, "sale_price_effective_date", _is_now) is False:
            prices.pop("sale_price", None)
        if not (paid := prices.get("sale_price") or prices.get("price")):
            return {}
        amount, currency = paid
        currency = currency or next((named for _, named in prices.values() if named), None)
        highest = max(other for other, named in prices.values() if named in (currency, None))
        return {
            "price": amount,
            "currency": currency,
            "list_price": highest if highest > amount else None,
            "shipping": self._optional(row, "shipping", partial(self._shipping, currency)),
        }

    def _price(self, row: Row, field: str, text: str) -> tuple[float, str | None]:
        number, sign = split_price(text)
        heading = re.search(r"[(\[]\s*([A-Z]{3}|[€£₹$])\s*[)\]]", self._table.names[field])
        stated = row.cells.get("currency", heading[1] if heading else "")
        try:
            default = currency_of(stated.upper().rstrip("."), self._currency)
        except ValueError:
            raise UnusableRowError(f"{stated[:60]!r} is no currency") from None
        return self._amount(number), currency_of(sign, default)

    def _shipping(self, currency: str | None, text: str) -> float:
        """Google writes "DE::Standard:4.95 EUR", perhaps for several regions. The dearest is taken."""
        if FREE.fullmatch(text):
            return 0
        texts = (
            [text]
            if ":" not in text
            else re.findall(r"(?<![^:])\d[\d.,]* ?[A-Z]{3}\b|(?<=:)\d[\d.,]*$", text)
        )
        costs = [(number, currency_of(sign, currency)) for number, sign in map(split_price, texts)]
        return max(self._amount(number) for number, named in costs if named == currency)

    def _amount(self, number: str) -> float:
        def decimal_mark() -> str:
            # Three decimals are so rare in a price that only the option can vouch for them.
            if mark := self._options.decimal or (
                self._usual_mark if self._usual_mark not in number else None
            ):
                return mark
            raise AmbiguousError("could have a decimal or a thousands mark. Give --decimal . or --decimal ,")

        return read_number(number, decimal_mark)

    @cached_property
    def _usual_mark(self) -> str:
        """The one decimal mark that the file's prices show, or else its ratings. Empty if neither does."""
        marks: dict[bool, Counter[str | None]] = {True: Counter(), False: Counter()}
        for row in self._table.rows(lambda number, reason: None):
            for field in row.cells.keys() & {*PRICES, "shipping", "rating"}:
                with suppress(ValueError):
                    marks[field in PRICES][decimal_mark_of(split_price(row.cells[field])[0])] += 1
        shown = [mark for mark in marks[True] if mark] or [mark for mark in marks[False] if mark]
        return shown[0] if len(shown) == 1 else ""

    def _read(self, row: Row, field: str, read: Callable[[str], Value]) -> Value | None:
        try:
            return read(row.cells[field]) if field in row.cells else None
        except AmbiguousError as error:
            raise InvalidInputError(
                f"{self._path}, row {row.number}: {row.cells[field][:60]!r} {error}. Nothing was imported."
            ) from None

    def _optional(self, row: Row, field: str, read: Callable[[str], Value]) -> Value | None:
        try:
            return self._read(row, field, read)
        except ValueError:
            self.unreadable[self._table.names[field]].append(row.number)
            return None


def _link(text: str) -> str:
    if urlsplit(text).scheme not in ("http", "https") or len(text) > 4000:
        raise ValueError
    return text


def _rating(text: str) -> float | None:
    match = re.fullmatch(
        r"(\d(?:[.,]\d+)?)(?: ?(?:/|out of|von) ?5)?(?: stars?| sterne?n?)?", text, re.IGNORECASE
    )
    if not match or (rating := float(match[1].replace(",", "."))) > 5:
        raise ValueError
    # The scale of stars starts at 1, so 0 is how shops write "not rated".
    return rating or None


def _count(text: str) -> int:
    if not (count := read_number(text, lambda: "")).is_integer():
        raise ValueError
    return int(count)


def _availability(text: str) -> bool | None:
    """Orders taken ahead of stock are neither."""
    return False if SOLD_OUT.search(text) else True if IN_STOCK.search(text) else None


def _is_now(period: str) -> bool:
    start, end = (datetime.fromisoformat(moment.strip()).astimezone() for moment in period.split("/"))
    return start <= datetime.now(UTC) <= end
