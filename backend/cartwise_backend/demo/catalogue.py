"""The demo's made-up products. They are drawn from a fixed seed, so every run shows the same ones."""

import random
from dataclasses import dataclass

PRODUCTS_PER_CATEGORY = 16

CAMPING = "Camping"
HOME_OFFICE = "Home office"
BRANDS = {
    CAMPING: ("Alderwick", "Kestrow", "Mossvane", "Torrlund"),
    HOME_OFFICE: ("Pellamy", "Quillor", "Tessary", "Novarro"),
}
MODELS = (
    "Ridge", "Cove", "Drift", "Ember", "Fjord", "Glen", "Halo", "Isle", "Juniper", "Knoll", "Lark", "Mesa",
    "Nook", "Orbit", "Pike", "Quay", "Rowan", "Sable", "Tarn", "Vale",
)  # fmt: skip
# Each colour's main, dark and backdrop tones.
COLOURS = {
    "Moss": ("#5c8d5a", "#38603b", "#edf3e8"),
    "Rust": ("#d0683c", "#96421f", "#fbeee5"),
    "Ocean": ("#3d7fb3", "#25547b", "#e8f1f8"),
    "Mustard": ("#e0aa35", "#a5761a", "#fbf4e0"),
    "Plum": ("#8d5b8f", "#5e3861", "#f4ecf5"),
    "Slate": ("#6c7a89", "#414c58", "#eef0f3"),
    "Teal": ("#2f9c95", "#1b6762", "#e5f4f2"),
}


@dataclass(frozen=True)
class Category:
    noun: str
    department: str
    usual_price: int
    qualities: tuple[str, ...]
    sizes: tuple[str, ...]

    @property
    def slug(self) -> str:
        return self.noun.lower().replace(" ", "-")


CATEGORIES = (
    Category("Tent", CAMPING, 170, ("Ultralight", "Waterproof", "Pop-Up"), ("2 Person", "3 Person")),
    Category("Sleeping Bag", CAMPING, 110, ("Ultralight", "Down", "Fleece-Lined"), ("3 Season", "Winter")),
    Category("Stove", CAMPING, 55, ("Ultralight", "Windproof", "Heavy-Duty"), ("Gas", "Multi-Fuel")),
    Category("Backpack", CAMPING, 95, ("Ultralight", "Waterproof", "Heavy-Duty"), ("35 L", "55 L")),
    Category("Lantern", CAMPING, 32, ("Ultralight", "Solar", "Vintage"), ("300 lm", "600 lm")),
    Category("Desk Lamp", HOME_OFFICE, 48, ("Compact", "Dimmable", "Vintage"), ("LED", "Halogen")),
    Category("Chair", HOME_OFFICE, 230, ("Compact", "Ergonomic", "Executive"), ("Mesh", "Padded")),
    Category("Keyboard", HOME_OFFICE, 75, ("Compact", "Ergonomic", "Backlit"), ("Wireless", "Wired")),
    Category("Monitor", HOME_OFFICE, 260, ("Compact", "Matte", "Gaming"), ("24 inch", "27 inch")),
)


@dataclass(frozen=True)
class Product:
    number: int
    category: Category
    brand: str
    title: str
    colour: str
    worth: float
    rating: float


def _draw_products() -> list[Product]:
    chance = random.Random("products")
    products: list[Product] = []
    for category in CATEGORIES:
        for index, model in enumerate(chance.sample(MODELS, PRODUCTS_PER_CATEGORY)):
            # Four brands against three qualities, so that each brand comes in each quality.
            brand = BRANDS[category.department][index % 4]
            quality = category.qualities[index % 3]
            colour = list(COLOURS)[len(products) % len(COLOURS)]
            title = f"{brand} {model} {quality} {chance.choice(category.sizes)} {category.noun}, {colour}"
            worth = category.usual_price * chance.uniform(0.55, 1.7)
            rating = round(chance.triangular(3.1, 4.9, 4.5), 1)
            products.append(Product(10_001 + len(products), category, brand, title, colour, worth, rating))
    return products


PRODUCTS = _draw_products()
