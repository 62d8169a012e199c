"""Reading product feeds as people save them."""

import csv
import gzip
import io
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartwise_backend.importers.catalogue import FeedOptions
from cartwise_backend.importers.catalogue.amounts import read_number, split_price
from cartwise_backend.importers.catalogue.reading import FeedReader
from cartwise_backend.importers.catalogue.sending import send_feed
from cartwise_models.errors import InvalidInputError
from cartwise_stream.offers.catalogue import CatalogueOffer

GOOGLE = [
    line.split("|")
    for line in (
        "id|title|link|price|sale_price|availability|shipping|product_type|rating",
        '1|Zelt "Öl", grün|https://www.a.example/1|1299.00 EUR|999.50 EUR|in_stock|DE:::4.95 EUR|Zelte|4.5',
        "2|Kocher|https://www.a.example/2|2000.00 EUR||out_of_stock|0 EUR||",
    )
]
GERMAN = [
    line.split("|")
    for line in (
        "Artikelnummer|Titel|Link|Preis (EUR)|Sonderpreis|Verfügbarkeit|Versandkosten|Kategorie|Bewertung",
        '1|Zelt "Öl", grün|https://www.a.example/1|1.299,00|999,50 €|auf Lager|4,95|Zelte|4,5',
        "2|Kocher|https://www.a.example/2|2.000|0,00|nicht lieferbar|kostenlos||-",
    )
]
expected = partial(CatalogueOffer, shop="a.example", currency="EUR")
TENT = {"price": 999.5, "list_price": 1299, "shipping": 4.95, "rating": 4.5, "category": "Zelte"}
EXPECTED = [
    expected("a.example/1", 'Zelt "Öl", grün', "https://www.a.example/1", available=True, **TENT),
    expected("a.example/2", "Kocher", "https://www.a.example/2", available=False, price=2000, shipping=0),
]


def written(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.fixture
def reader(tmp_path):
    def of(content, name="feed.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return FeedReader(tmp_path / name, FeedOptions(**options))

    return of


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (written(GOOGLE), {}),
        (written(GOOGLE, "\t"), {}),
        (written(GERMAN, ";"), {}),
        ("\ufeffsep=;\r\n" + written(GOOGLE, ";"), {}),
        (
            written(
                [["Our products"], [], [name.upper() for name in GOOGLE[0]], GOOGLE[1], [""] * 9, GOOGLE[2]]
            ),
            {},
        ),
        (gzip.compress(written(GOOGLE).encode(), mtime=0), {"name": "feed.csv.gz"}),
        (written(GERMAN, ";").encode("cp1252"), {"encoding": "cp1252"}),
        (written(GOOGLE, "\t").encode("utf-16"), {"encoding": "utf-16"}),
        (written(GOOGLE).replace("title", "Ware"), {"columns": {"title": "Ware"}}),
    ],
    ids=["csv", "tsv", "german", "excel", "untidy", "gzip", "cp1252", "utf-16", "mapped"],
)
def test_the_same_feed_saved_another_way_gives_the_same_offers(reader, content, options):
    feed = reader(content, **options)
    assert list(feed.offers()) == EXPECTED
    assert not feed.left_out
    assert not feed.unreadable


def test_bad_rows_are_reported_by_number_and_the_rest_are_read(reader):
    lines = [
        "id,title,price,link,rating",
        "1,Tent,10 EUR,javascript:alert(1),Get",
        "2,,10 EUR",
        "3,Stove,ten",
        "1,Lamp,5 EUR",
        "4,Mug,1,50 EUR,https://a.example,4",
        '5,"Best" Pan,3 EUR',
        "6,Rope,-3 EUR",
        "7,Map,",
    ]
    feed = reader("\n".join(lines))
    assert [(offer.id, offer.price, offer.url) for offer in feed.offers()] == [
        ("1", 10, None),
        ("7", None, None),
    ]
    assert [number for number, _ in feed.left_out] == [3, 4, 5, 6, 7, 8]
    assert feed.unreadable == {"link": [2], "rating": [2]}


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        ("title;price\nTent;1.299 EUR", "row 2.*--decimal"),
        ("title,price\nTent,$5", "row 2.*--currency"),
        ("Ware,price\nTent,5", "--column title=NAME"),
        ("title,cost\nTent,5", "--column price=NAME"),
        ("title,price\nGrün,5".encode("cp1252"), "--encoding"),
        ("", "empty"),
    ],
)
def test_a_feed_that_is_ambiguous_is_refused_with_the_remedy(reader, content, remedy):
    with pytest.raises(InvalidInputError, match=remedy):
        list(reader(content).offers())


def test_options_settle_what_is_ambiguous(reader):
    [offer] = reader("title;price\nTent;$1.299", decimal=",", currency="cad").offers()
    assert (offer.price, offer.currency) == (1299, "CAD")


def test_a_sale_that_is_over_is_not_the_price(reader):
    period = "2020-02-24T13:00-0800/2020-02-29T15:30-0800"
    [offer] = reader(f"title,price,sale_price,sale_price_effective_date\nTent,10 EUR,5 EUR,{period}").offers()
    assert offer.price == 10


@pytest.mark.parametrize("rows", ["", "Tent,ask us\nStove,ask us\nLamp,5 EUR"])
def test_a_mostly_unusable_feed_never_reaches_the_server(tmp_path, rows):
    (tmp_path / "feed.csv").write_text(f"title,price\n{rows}")
    with pytest.raises(InvalidInputError, match="Nothing was imported"):
        send_feed(None, tmp_path / "feed.csv", FeedOptions())


@settings(max_examples=100)
@given(
    cents=st.integers(0, 10**11),
    marks=st.sampled_from([",.", ".,", " ,", "\u202f,", "'."]),
    form=st.sampled_from(["{}", "{} EUR", "€{}", "Rs. {}", "{}\xa0€"]),
)
def test_any_grouping_of_a_price_reads_back(cents, marks, form):
    number = f"{cents // 100:,}".replace(",", marks[0]) + f"{marks[1]}{cents % 100:02}"
    assert read_number(split_price(form.format(number))[0], pytest.fail) == cents / 100


def test_a_real_scrape_imports_with_no_options(shared_data):
    feed = FeedReader(shared_data / "catalogue.csv.gz", FeedOptions())
    offers = list(feed.offers())
    assert (len(offers) + feed.repeated, feed.left_out) == (10_930, [])
    assert (offers[0].price, offers[0].list_price, offers[0].currency, offers[0].reviews) == (
        32_999,
        58_990,
        "INR",
        2255,
    )
