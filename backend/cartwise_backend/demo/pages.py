"""The HTML of the demo's shops. It is ordinary shop markup, with no hints for the extension."""

from html import escape
from urllib.parse import quote_plus

import orjson

from cartwise_backend.demo.catalogue import BRANDS, CATEGORIES, Category
from cartwise_backend.demo.shops import Shop, Stocked


def home_page(shop: Shop) -> str:
    departments = "".join(
        f'<h2>{department}</h2><div class="tiles">'
        + "".join(_tile(shop, category) for category in CATEGORIES if category.department == department)
        + "</div>"
        for department in BRANDS
    )
    return _page(shop, "Home", f'<h1 class="hero">{shop.motto}</h1>{departments}')


def search_page(shop: Shop, query: str) -> str:
    found = shop.search(query)
    summary = f"{len(found)} products" if found else "Nothing matches. Try “tent” or “desk lamp”."
    main = f"""<h1>Results for “{escape(query)}”</h1><p class="quiet">{summary}</p>
<ul class="{shop.layout}">{"".join(_card(stocked) for stocked in found)}</ul>"""
    return _page(shop, query, main, query)


def product_page(shop: Shop, stocked: Stocked) -> str:
    product = stocked.product
    main = f"""<article class="product">
<img src="{stocked.picture}" alt="{product.title}" width="480" height="360">
<div><p class="brand">{product.brand}</p><h1>{product.title}</h1>
{_rating(stocked)}{_price(stocked)}{_cart_form(stocked)}
<p class="quiet">A {product.category.noun.lower()} in {product.colour.lower()}, by a made-up maker.
It will never wear out, and never arrive.</p></div></article>
<script type="application/ld+json">{_linked_data(shop, stocked)}</script>"""
    return _page(shop, product.title, main)


def cart_page(shop: Shop, cart: list[Stocked]) -> str:
    lines = "".join(
        f"<tr><td>{stocked.product.title}</td><td>${stocked.price:,.2f}</td></tr>" for stocked in cart
    )
    total = sum(stocked.price for stocked in cart)
    main = f"""<h1>Your cart</h1><table>{lines}<tr><th>Total</th><th>${total:,.2f}</th></tr></table>
<p class="quiet">There is no checkout, because nothing here is for sale.</p>"""
    return _page(shop, "Your cart", main)


def _page(shop: Shop, title: str, main: str, query: str = "") -> str:
    links = "".join(f'<a href="{_search_path(category)}">{category.noun}s</a>' for category in CATEGORIES)
    return f"""<!doctype html>
<html lang="en-US" class="{shop.name.lower()}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)} | {shop.name}</title>
<link rel="stylesheet" href="/shop.css"><link rel="icon" href="/pictures/tent/moss.svg"></head>
<body><header><p class="notice">A demo shop. Its products, brands, prices and reviews are made up.</p>
<div class="bar"><a class="logo" href="/">{shop.name}</a>
<form role="search" action="/search">
<input type="search" name="q" value="{escape(query)}" aria-label="Search" placeholder="Search {shop.name}">
<button>Search</button></form><a href="/cart">Cart</a></div>
<nav aria-label="Categories">{links}</nav></header>
<main>{main}</main><footer>{shop.name} is part of the Cartwise demo.</footer></body></html>"""


def _search_path(category: Category) -> str:
    return f"/search?q={quote_plus(category.noun.lower())}"


def _tile(shop: Shop, category: Category) -> str:
    picture = shop.search(category.noun)[0].picture
    return f'<a href="{_search_path(category)}"><img src="{picture}" alt="">{category.noun}s</a>'


def _card(stocked: Stocked) -> str:
    product = stocked.product
    badge = '<span class="badge">Sponsored</span>' if stocked.sponsored else ""
    return f"""<li class="card">{badge}
<a href="{stocked.path}"><img src="{stocked.picture}" alt="{product.title}" width="240" height="180"></a>
<div class="about"><p class="brand">{product.brand}</p>
<h2><a href="{stocked.path}">{product.title}</a></h2>{_rating(stocked)}</div>
<div class="terms">{_price(stocked)}{_cart_form(stocked)}</div></li>"""


def _rating(stocked: Stocked) -> str:
    rating = stocked.product.rating
    stars = ("★" * round(rating)).ljust(5, "☆")
    return f"""<p class="rating">
<span class="stars" role="img" aria-label="{rating} out of 5 stars">{stars}</span>
{rating} <span class="quiet">({stocked.reviews:,} reviews)</span></p>"""


def _price(stocked: Stocked) -> str:
    was = f' <s class="quiet">${stocked.list_price:,.2f}</s>' if stocked.list_price else ""
    shipping = f"+ ${stocked.shipping:.2f} shipping" if stocked.shipping else "Free shipping"
    return f'<p><span class="price">${stocked.price:,.2f}</span>{was}</p><p class="quiet">{shipping}</p>'


def _cart_form(stocked: Stocked) -> str:
    return f"""<form method="post" action="/cart">
<button name="product" value="{stocked.product.number}">Add to cart</button></form>"""


def _linked_data(shop: Shop, stocked: Stocked) -> str:
    product = stocked.product
    description = {
        "@context": "https://schema.org",
        "@type": "Product",
        "name": product.title,
        "sku": str(product.number),
        "url": shop.url + stocked.path,
        "image": shop.url + stocked.picture,
        "brand": {"@type": "Brand", "name": product.brand},
        "aggregateRating": {"ratingValue": product.rating, "reviewCount": stocked.reviews},
        "offers": {"@type": "Offer", "price": stocked.price, "priceCurrency": "USD"},
    }
    return orjson.dumps(description).decode()
