"""Why an offer ranks where it does, in a shopper's words.

A reason's weight is exactly what its features add to the offer's score, against the list's average offer.
It is given only where its sentence is true, so a term that has no plain wording stays unsaid.
"""

import math
from collections.abc import Callable

import numpy as np
from msgspec import Struct

from cartwise_models.arrays import Floats
from cartwise_models.features import COLUMN, FEATURES
from cartwise_models.features.history import Reading
from cartwise_models.text import split, word_key
from cartwise_models.traits import offer_text

MOST_REASONS = 3
LEAST_WEIGHT = 0.03
# Smaller differences in price are not worth a sentence.
LEAST_PERCENT = 3
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_HOURS = {
    "morning": "in the morning",
    "noon": "around noon",
    "afternoon": "in the afternoon",
    "evening": "in the evening",
}


class Reason(Struct):
    code: str
    text: str
    weight: float


class Case:
    """What is known of one offer. `points` holds its point on each curve, where a neutral value has 0."""

    def __init__(self, reading: Reading, index: int, joined: Floats, points: Floats) -> None:
        self.reading, self.index, self.points = reading, index, points
        self.offer = reading.query.offers[index]
        self._values = reading.values[:, index].tolist() + joined[:, index].tolist()

    def __getitem__(self, feature: str) -> float:
        value: float = self._values[COLUMN[feature]]
        return value

    def count(self, feature: str) -> int:
        return round(math.expm1(self[feature]))

    def percent(self, feature: str) -> int:
        """By how much a ratio, kept as its logarithm, is above 1; 0 if it is unknown or slight."""
        percent = 0 if math.isnan(self[feature]) else round(100 * math.expm1(self[feature]))
        return percent if abs(percent) >= LEAST_PERCENT else 0


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _price(case: Case) -> str | None:
    if (percent := case.percent("price")) < 0:
        return f"{-percent}% below the middle price here"
    # An offer can beat the average merely because others are dearer still.
    favoured = case.points @ _GROUPING[:, _CODES.index("price")] > LEAST_WEIGHT
    return (
        f"{percent}% above the middle price, a range that tends to be picked"
        if percent and favoured
        else None
    )


def _usual_price(case: Case) -> str | None:
    if (percent := case.percent("usual_price")) < 0:
        return f"{-percent}% below what you usually pay"
    return "Close to what you usually pay" if abs(case["usual_price"]) < 0.1 else None


def _price_change(case: Case) -> str | None:
    percent = case.percent("price_change")
    return f"{-percent}% below the prices you saw it at before" if percent < 0 else None


def _discount(case: Case) -> str | None:
    percent = round(-100 * math.expm1(-case["discount"]))
    return f"{percent}% off its list price" if percent >= LEAST_PERCENT else None


def _rating(case: Case) -> str | None:
    return f"Rated {case.offer.rating:.3g}, above the middle rating here" if case["rating"] > 0 else None


def _reviews(case: Case) -> str | None:
    return f"{case.offer.reviews:,.0f} reviews, more than is usual here" if case["reviews"] > 0 else None


def _position(case: Case) -> str | None:
    position = case.reading.facts.position
    # Offers that were looked up, and not listed by a shop, share their position.
    stands_out = position[case.index] <= 3 and np.count_nonzero(position == position[case.index]) == 1
    return "Near the top of the shop's own list" if stands_out and not case.offer.sponsored else None


def _match(case: Case) -> str | None:
    return "Has every word of your search" if case["match"] == 1 else None


def _habit(case: Case) -> str | None:
    return f"You picked this {_times(count)} before" if (count := case.count("picks")) else None


def _brand(case: Case) -> str | None:
    count = case.count("brand_picks")
    return f"{case.offer.brand}, a brand you picked {_times(count)}" if count else None


def _shop(case: Case) -> str | None:
    count = round(case.reading.usage.shops[case.index])
    return f"From {case.offer.shop}, where you picked {_times(count)}" if count else None


def _style(case: Case) -> str | None:
    reading, start = case.reading, case.reading.traits.word_starts[case.index]
    span = slice(start, start + reading.traits.word_counts[case.index])
    keys = reading.traits.words[span]
    rows = zip(
        reading.word_tastes[span].tolist(), reading.usage.of(keys).tolist(), keys.tolist(), strict=True
    )
    written = split(offer_text(case.offer))
    spelling = dict(zip(map(word_key, written), written, strict=True))
    brand = split(case.offer.brand or "")
    for taste, picks, key in sorted(rows, reverse=True):
        word = spelling.get(key, "")
        if taste <= 0 or not picks or len(word) < 2 or word.isdigit() or word in brand:
            continue
        # A word that nearly every offer has sets none apart.
        if np.count_nonzero(reading.traits.words == key) <= 0.75 * reading.traits.size:
            return f"“{word}”, like {picks:.0f} of your picks"
    return None


def _day(case: Case) -> str | None:
    count = case.count("day_picks")
    return (
        f"You picked it {_times(count)} on a {_DAYS[case.reading.query.time.weekday()]}"
        if count > 1
        else None
    )


def _hour(case: Case) -> str | None:
    count = case.count("hour_picks")
    return f"You picked it {_times(count)} {_HOURS[case.reading.query.hour]}" if count > 1 else None


def _place(case: Case) -> str | None:
    count = case.count("place_picks")
    return f"You picked it {_times(count)} in this place" if count > 1 else None


def _where_positive(feature: str, text: str) -> Callable[[Case], str | None]:
    return lambda case: text if case[feature] > 0 else None


WORDINGS: dict[str, Callable[[Case], str | None]] = {
    "price": _price,
    "usual_price": _usual_price,
    "price_change": _price_change,
    "discount": _discount,
    "rating": _rating,
    "reviews": _reviews,
    "position": _position,
    "match": _match,
    "habit": _habit,
    "brand": _brand,
    "shop": _shop,
    "style": _style,
    "day": _day,
    "hour": _hour,
    "place": _place,
    "patterns": _where_positive("paired_picks", "You have picked it together with your other picks before"),
    "same_brand": _where_positive("same_brand", "The same brand as another of your picks"),
    "same_shop": _where_positive("same_shop", "From the same shop as another of your picks"),
    "crowd": _where_positive("crowd_lift", "Other shoppers pick it more often than expected"),
    "crowd_taste": _where_positive("crowd_taste", "Of a kind that other shoppers like"),
}
_CODES = list(WORDINGS)
_GROUPING = np.array([[feature.reason == code for code in _CODES] for feature in FEATURES], float)


def explain(case: Case, gains: Floats) -> list[Reason]:
    """The weightiest true reasons, given how far above the list's average the offer is on each curve."""
    reasons: list[Reason] = []
    weights = gains.dot(_GROUPING)
    for index in (-weights).argsort(kind="stable").tolist():
        code, weight = _CODES[index], weights.item(index)
        if weight < LEAST_WEIGHT or len(reasons) == MOST_REASONS:
            break
        if text := WORDINGS[code](case):
            reasons.append(Reason(code, text, weight))
    return reasons
