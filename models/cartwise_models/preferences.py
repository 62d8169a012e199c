"""What was learned about a shopper, in a form that a person can read and overrule."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from cartwise_models.arrays import Floats, Ints
from cartwise_models.curves import encode
from cartwise_models.events import Emphasis
from cartwise_models.features import COLUMN, OBJECTIVES

FACTORS: dict[Emphasis, float] = {"raised": 2, "learned": 1, "lowered": 0.5, "off": 0}
# A curve that rises or falls by less than this, in log-odds, counts as flat.
FLAT = 0.15


class Curve(Struct):
    x_label: str
    unit: str
    points: list[tuple[float, float]]


class Preference(Struct):
    name: str
    label: str
    # Its share of what explains the shopper's picks.
    importance: float
    emphasis: Emphasis
    summary: str
    curve: Curve | None


class Axis(NamedTuple):
    """How an objective is plotted: along its main feature, with those that move with it."""

    features: tuple[str, ...]
    label: str
    unit: str
    ticks: tuple[float, ...]
    # From ticks to the features' values.
    values: Callable[[Floats], Floats]
    rising: str
    falling: str


def _percent(ticks: Floats) -> Floats:
    return np.log1p(ticks / 100)


def _percent_off(ticks: Floats) -> Floats:
    return -np.log1p(-ticks / 100)


_ODDS = 0.25, 0.5, 0.75, 1, 1.5, 2, 4
_COUNTS = 0, 1, 2, 3, 5, 10
_AGAINST_EXPECTED = "Picked so many times as often as expected"
AXES = {
    "price": Axis(
        ("price",), "Price against the list's middle", "%", (-60, -40, -20, 0, 25, 60, 150), _percent,
        "Dearer offers rank higher", "Cheaper offers rank higher",
    ),
    "discount": Axis(
        ("discount",), "Off the list price", "%", (0, 10, 20, 30, 45, 60), _percent_off,
        "Discounted offers rank higher", "Discounted offers rank lower",
    ),
    "rating": Axis(
        ("rating",), "Stars against the list's middle", "", (-1.5, -0.8, -0.3, 0, 0.3, 0.6, 1), np.positive,
        "Better rated offers rank higher", "Better rated offers rank lower",
    ),
    "reviews": Axis(
        ("reviews",), "Reviews against the list's middle", "×", (0.02, 0.1, 0.3, 1, 3, 10, 50), np.log,
        "Offers with many reviews rank higher", "Offers with few reviews rank higher",
    ),
    "relevance": Axis(
        ("position",), "Place in the shop's list", "", (1, 2, 3, 5, 10, 20, 50), np.log,
        "Offers further down the page rank higher", "Offers that the shop lists first rank higher",
    ),
    "condition": Axis(
        ("second_hand",), "New (0) or second-hand (1)", "", (0, 1), np.positive,
        "Second-hand offers rank higher", "New offers rank higher",
    ),
    "habit": Axis(
        ("picks", "recent_picks"), "Times you picked it", "", _COUNTS, np.log1p,
        "What you picked before ranks higher", "What is new to you ranks higher",
    ),
    "brand": Axis(
        ("brand_taste", "task_brand_taste", "inferred_brand"), _AGAINST_EXPECTED, "×", _ODDS, np.log,
        "Brands you favour rank higher", "A change of brand ranks higher",
    ),
    "shop": Axis(
        ("shop_taste",), _AGAINST_EXPECTED, "×", _ODDS, np.log,
        "Shops you favour rank higher", "A change of shop ranks higher",
    ),
    "style": Axis(
        ("word_taste", "inferred_words"), _AGAINST_EXPECTED, "×", _ODDS, np.log,
        "Offers described like your picks rank higher", "Offers unlike your picks rank higher",
    ),
    "context": Axis(
        ("day_picks", "hour_picks", "place_picks"), "Times picked here and now", "", _COUNTS, np.log1p,
        "What you pick at this time and place ranks higher", "What you pick at other times ranks higher",
    ),
    "patterns": Axis(
        ("paired_picks",), "Times picked together", "", _COUNTS, np.log1p,
        "What you picked together ranks higher together", "New combinations rank higher",
    ),
    "crowd": Axis(
        ("crowd_lift", "crowd_taste"), _AGAINST_EXPECTED, "×", _ODDS, np.log,
        "What other shoppers pick ranks higher", "What other shoppers pass over ranks higher",
    ),
}  # fmt: skip


def factors(emphasis: Mapping[str, Emphasis]) -> Floats:
    """What each objective's reward is multiplied by. Shape: (objectives,)."""
    return np.array([FACTORS[emphasis.get(name, "learned")] for name in OBJECTIVES], float)


def priority_levels(importance: Floats, emphasis: Floats) -> Ints:
    """0 for the first objective. What the shopper said comes before what was learned.

    >>> priority_levels(np.array([0.7, 0.3, 0.0, 0.0]), np.array([0.5, 1, 1, 1])).tolist()
    [2, 0, 1, 1]
    """
    ranks = list(zip((-emphasis).tolist(), (-importance).tolist(), strict=True))
    return np.array([*map(sorted(set(ranks)).index, ranks)])


def describe(
    curves: Floats, price_departure: float, importance: Floats, emphasis: Mapping[str, Emphasis]
) -> list[Preference]:
    """The objectives in priority order. `price_departure` is the shopper's own, in the choice model."""

    def rewards(feature: str, values: Floats) -> Floats:
        column = COLUMN[feature]
        points: Floats = curves[column].take(encode(values[None], column)[:, 0])
        return points

    scaling, names, preferences = factors(emphasis), list(OBJECTIVES), []
    for place in np.argsort(priority_levels(importance, scaling), kind="stable").tolist():
        name, axis = names[place], AXES[names[place]]
        values = axis.values(np.array(axis.ticks, float))
        learned = np.sum([rewards(feature, values) for feature in axis.features], axis=0, dtype=float)
        if name == "price":
            learned += rewards("inferred_price", values * price_departure)
        points = list(zip(axis.ticks, (learned * scaling[place] + 0.0).round(3).tolist(), strict=True))
        preferences.append(
            Preference(
                name,
                OBJECTIVES[name],
                round(float(importance[place]), 4),
                emphasis.get(name, "learned"),
                _summary(axis, learned) if scaling[place] else "Switched off",
                Curve(axis.label, axis.unit, points),
            )
        )
    return preferences


def _summary(axis: Axis, curve: Floats) -> str:
    if np.ptp(curve) < FLAT:
        return "Makes little difference"
    if curve.max() - max(curve[0], curve[-1]) > FLAT:
        return "The middle of the range ranks highest"
    return axis.rising if curve[-1] > curve[0] else axis.falling
