"""The features of the default method, the objectives that they serve, and the starting model's weights."""

from typing import NamedTuple

OBJECTIVES = {
    "price": "Price",
    "discount": "Discounts",
    "rating": "Rating",
    "reviews": "Number of reviews",
    "relevance": "Match to your search",
    "condition": "New and in stock",
    "habit": "What you picked before",
    "brand": "Brands",
    "shop": "Shops",
    "style": "Kinds and styles",
    "context": "Time and place",
    "patterns": "Goes with your other picks",
    "crowd": "What other shoppers pick",
}


class Feature(NamedTuple):
    name: str
    objective: str
    # Features that say the same thing to a shopper share a reason.
    reason: str
    # A value that is clearly away from 0. Curves are finest below it, and flat beyond four times it.
    scale: float
    # The starting model's log-odds for one unit. These are set by reasoning, and fitted to no data.
    start: float
    # Whether the value can be below 0.
    signed: bool = True
    # Whether shoppers differ in it so much that each one's curve is free to go its own way.
    personal: bool = False


# Prices and counts are logarithms throughout. Price, rating and reviews are less the list's median.
ATTRIBUTES = (
    Feature("price", "price", "price", 0.4, -0.5, personal=True),
    Feature("rating", "rating", "rating", 0.4, 0.6, personal=True),
    Feature("reviews", "reviews", "reviews", 1.5, 0.25, personal=True),
    Feature("discount", "discount", "discount", 0.25, 0.6, signed=False, personal=True),
    Feature("position", "relevance", "position", 2, -0.3, signed=False, personal=True),
    Feature("match", "relevance", "match", 0.5, 1, signed=False),
    Feature("sponsored", "relevance", "position", 1, -0.4, signed=False, personal=True),
    Feature("second_hand", "condition", "condition", 1, -0.4, signed=False, personal=True),
    Feature("sold_out", "condition", "condition", 1, -4, signed=False),
)
# A taste is in log-odds already, so it starts at face value.
HISTORY = (
    Feature("usual_price", "price", "usual_price", 0.4, -0.2, personal=True),
    Feature("price_change", "discount", "price_change", 0.15, -1),
    Feature("picks", "habit", "habit", 1, 0.4, signed=False),
    Feature("brand_picks", "brand", "brand", 1.5, 0.1, signed=False),
    Feature("day_picks", "context", "day", 1, 0.1, signed=False),
    Feature("hour_picks", "context", "hour", 1, 0.1, signed=False),
    Feature("place_picks", "context", "place", 1, 0.1, signed=False),
    Feature("paired_picks", "patterns", "patterns", 1, 0.3, signed=False),
    Feature("recent_picks", "habit", "habit", 1.5, 0.4, signed=False),
    Feature("passed_over", "habit", "habit", 1.5, 0, signed=False),
    Feature("offer_taste", "habit", "habit", 0.7, 1),
    Feature("brand_taste", "brand", "brand", 0.7, 1),
    Feature("task_brand_taste", "brand", "brand", 0.7, 1),
    Feature("shop_taste", "shop", "shop", 0.7, 1),
    Feature("word_taste", "style", "style", 1, 1),
    Feature("same_brand", "patterns", "same_brand", 1, 0, signed=False, personal=True),
    Feature("same_shop", "patterns", "same_shop", 1, 0, signed=False, personal=True),
    # Someone who knows an offer looks less at its price and place. These are unknown for any other offer.
    Feature("price_if_picked", "price", "price", 0.4, 0),
    Feature("discount_if_picked", "discount", "discount", 0.25, 0, signed=False),
    Feature("position_if_picked", "relevance", "position", 2, 0, signed=False),
)
# These rest on other shoppers, so they are joined when fitting and answering, and kept in no snapshot.
JOINED = (
    Feature("crowd_lift", "crowd", "crowd", 0.5, 0.5),
    Feature("crowd_taste", "crowd", "crowd_taste", 0.7, 0),
    Feature("inferred_brand", "brand", "brand", 0.7, 0),
    Feature("inferred_words", "style", "style", 1, 0),
    Feature("inferred_price", "price", "price", 0.5, 0),
)
OWN = ATTRIBUTES + HISTORY
FEATURES = OWN + JOINED
COLUMN = {feature.name: column for column, feature in enumerate(FEATURES)}
