import re
from collections import Counter
from datetime import UTC, datetime
from xml.etree import ElementTree

import aiohttp
import pytest

from cartwise_backend.demo.catalogue import CATEGORIES
from cartwise_backend.demo.history import LIKED_BRANDS, past_choices
from cartwise_backend.demo.shops import demo_shops
from cartwise_backend.demo.site import open_shops
from cartwise_models.events import decode_event, encode_event

NOW = datetime(2027, 1, 2, tzinfo=UTC)


@pytest.fixture(params=[0, 1], ids=["grid", "rows"])
async def visitor(request):
    async with (
        open_shops() as shops,
        aiohttp.ClientSession(
            f"http://127.0.0.1:{shops[request.param].port}", cookie_jar=aiohttp.CookieJar(unsafe=True)
        ) as session,
    ):
        yield session


async def read(visitor, path, status=200):
    async with visitor.get(path) as response:
        assert response.status == status, path
        return await response.text()


async def test_every_page_and_picture_is_there_and_says_it_is_made_up(visitor):
    waiting, seen = {"/"}, set()
    while waiting:
        seen.add(path := waiting.pop())
        text = await read(visitor, path)
        if path.endswith(".svg"):
            assert ElementTree.fromstring(text).tag.endswith("svg")
        elif not path.endswith(".css"):
            assert "are made up" in text
            waiting |= set(re.findall(r'(?:href|src)="([^"]+)"', text)) - seen
    assert sum(path.startswith("/product/") for path in seen) == 12 * len(CATEGORIES)


async def test_the_cart_holds_what_was_added(visitor):
    numbers = re.findall(r'name="product" value="(\d+)"', await read(visitor, "/search?q=stove"))
    for number in (*numbers[:2], "no such product"):
        (await visitor.post("/cart", data={"product": number})).release()
    assert (await read(visitor, "/cart")).count("Stove, ") == 2


async def test_a_search_stays_text(visitor):
    page = await read(visitor, '/search?q="><script>')
    assert "Nothing matches" in page
    assert "<script>" not in page


async def test_unknown_products_and_pictures_are_not_found(visitor):
    for path in ("/product/1", "/pictures/tent/tartan.svg", "/pictures/shop/moss.svg"):
        assert "no such" in await read(visitor, path, 404)


@pytest.mark.parametrize(
    ("query", "word"), [("2 person Tents", "Tent"), ("office chair", "Chair"), ("ultralight", "Ultralight")]
)
def test_search_finds_what_was_asked_for(query, word):
    found = demo_shops(1, 2)[0].search(query)
    assert len(found) >= 12
    assert all(word in stocked.product.title for stocked in found)


def test_the_history_is_valid_lies_in_the_past_and_shows_a_taste():
    choices = list(past_choices(demo_shops(1, 2), NOW))
    assert [decode_event(encode_event(choice)) for choice in choices] == choices
    assert max(choice.time for choice in choices) < NOW
    brands = Counter(offer.brand for choice in choices for offer in choice.shown if offer.id in choice.chosen)
    assert {brand for brand, _ in brands.most_common(2)} == set(LIKED_BRANDS)
