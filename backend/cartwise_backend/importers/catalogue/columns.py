"""The fields of a feed, and the names that their columns go by."""

import re
from collections.abc import Mapping, Sequence

from cartwise_models.errors import InvalidInputError

# Google Merchant's name first, then those of common exports, then German ones. The earlier name wins.
NAMES = {
    "id": "id, offer id, sku, variant sku, product id, item id, asin, artikelnummer, artikelnr, art nr",
    "title": "title, name, product name, product title, item name, product, titel, produktname, artikelname, "
    "bezeichnung, artikelbezeichnung",
    "description": "description, product description, beschreibung",
    "link": "link, url, product url, product link, deeplink, produkt url, produktlink",
    "image_link": "image link, image, image url, image src, bild, bild url, bildlink",
    "price": "price, variant price, regular price, actual price, current price, preis, verkaufspreis, "
    "bruttopreis",
    "sale_price": "sale price, discount price, discounted price, special price, selling price, sonderpreis, "
    "angebotspreis, aktionspreis",
    "sale_price_effective_date": "sale price effective date",
    "list_price": "list price, compare at price, variant compare at price, original price, retail price, "
    "old price, msrp, mrp, rrp, uvp, streichpreis",
    "currency": "currency, currency code, währung, waehrung",
    "shipping": "shipping, shipping cost, shipping price, delivery cost, versand, versandkosten",
    "availability": "availability, available, in stock, stock, verfügbarkeit, lagerbestand",
    "condition": "condition, zustand",
    "brand": "brand, manufacturer, vendor, marke, hersteller",
    "shop": "shop, merchant, merchant name, store, retailer, händler",
    "category": "product type, category, categories, category path, main category, product category, "
    "google product category, kategorie, produkttyp, warengruppe",
    "sub_category": "sub category, unterkategorie",
    "rating": "rating, ratings, stars, average rating, bewertung",
    "reviews": "reviews, review count, rating count, no of ratings, number of ratings, number of reviews, "
    "bewertungen, anzahl bewertungen",
}


def _plain(name: str) -> str:
    """Without case, spacing, Google's "g:" and a remark in brackets: "Price (EUR)" is a price."""
    return re.sub(r"^g:|\(.*\)|\[.*\]|[\W_]", "", name.strip().casefold())


def find_columns(header: Sequence[str], own_names: Mapping[str, str]) -> dict[str, int]:
    """The place of each field that the header has."""
    if strays := own_names.keys() - NAMES.keys():
        raise InvalidInputError(f"--column: {min(strays)!r} is no field. These are: {', '.join(NAMES)}.")
    exact, plain = [name.strip() for name in header], [_plain(name) for name in header]
    places = {field: exact.index(name) for field, name in own_names.items() if name in exact}
    for field in [*own_names, *(field for field in NAMES if field not in own_names)]:
        for name in map(_plain, [own_names[field]] if field in own_names else NAMES[field].split(", ")):
            if name in plain and plain.index(name) not in places.values():
                places.setdefault(field, plain.index(name))
    return places
