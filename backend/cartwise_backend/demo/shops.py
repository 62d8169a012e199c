"""The demo's two shops: what each stocks, at what price, and in what order it shows it."""

import random
import re
from dataclasses import dataclass
from typing import Literal

from cartwise_backend.demo.catalogue import CATEGORIES, PRODUCTS, Product
from cartwise_models.events import Offer

STOCK_PER_CATEGORY = 12
PAGE_SIZE = 24


@dataclass(frozen=True)
class Stocked:
    """A product as one shop sells it."""

    product: Product
    price: float
    list_price: float | None
    shipping: float
    reviews: int
    sponsored: bool

    @property
    def path(self) -> str:
        return f"/product/{self.product.number}"

    @property
    def picture(self) -> str:
        return f"/pictures/{self.product.category.slug}/{self.product.colour.lower()}.svg"


@dataclass(frozen=True)
class Shop:
    name: str
    motto: str
    layout: Literal["grid", "rows"]
    port: int

    @property
    def host(self) -> str:
        # Browsers send any name under .localhost to loopback, so each shop is a site of its own.
        return f"{self.name.lower()}.localhost"

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"

    def stock(self) -> list[Stocked]:
        """Everything on sale, in the shop's own order: sponsored first."""
        chance = random.Random(self.name)
        stock = []
        for category in CATEGORIES:
            products = [product for product in PRODUCTS if product.category is category]
            for place, product in enumerate(chance.sample(products, STOCK_PER_CATEGORY)):
                price = round(int(product.worth * chance.uniform(0.9, 1.1)) + 0.99, 2)
                list_price = round(int(price * 1.25) + 0.99, 2) if chance.random() < 0.25 else None
                shipping = 0.0 if price > 60 else 4.95
                reviews = int(10 ** chance.uniform(1, 3.4))
                stock.append(Stocked(product, price, list_price, shipping, reviews, sponsored=place < 2))
        return sorted(stock, key=lambda stocked: not stocked.sponsored)

    def search(self, query: str) -> list[Stocked]:
        """What matches the most words of the query. Naming a kind of product shows all of that kind."""
        wanted = _words(query)
        kinds = [kind for kind in CATEGORIES if _words(kind.noun.split()[-1]) <= wanted]
        if kinds:
            return [stocked for stocked in self.stock() if stocked.product.category in kinds][:PAGE_SIZE]
        matches = {
            stocked: len(wanted & _words(f"{stocked.product.title} {stocked.product.category.department}"))
            for stocked in self.stock()
        }
        most = max(1, *matches.values())
        return [stocked for stocked, count in matches.items() if count == most][:PAGE_SIZE]

    def offer(self, stocked: Stocked) -> Offer:
        """The offer that the extension reads from this product's card."""
        return Offer(
            id=self.host + stocked.path,
            title=stocked.product.title,
            url=self.url + stocked.path,
            shop=self.host,
            image=self.url + stocked.picture,
            brand=stocked.product.brand,
            price=stocked.price,
            list_price=stocked.list_price,
            shipping=stocked.shipping,
            currency="USD",
            rating=stocked.product.rating,
            reviews=stocked.reviews,
            sponsored=stocked.sponsored,
        )


def demo_shops(first_port: int, second_port: int) -> tuple[Shop, Shop]:
    return (
        Shop("Fernhollow", "Good things for the trail and the desk", "grid", first_port),
        Shop("Parcelbay", "Everything you need, in one parcel", "rows", second_port),
    )


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.lower())}
