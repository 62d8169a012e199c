"""The features, and the objectives that they are grouped into."""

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
