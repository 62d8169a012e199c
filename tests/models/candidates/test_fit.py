"""The test of fit, on made-up titles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartwise_models.candidates.fit import find, fits
from cartwise_models.candidates.index import Entry, Index
from cartwise_models.candidates.wish import wish_of
from cartwise_models.events import Offer

# Each line: the task that the offer is the thing for (or nothing), its category, its price, its title.
SHOP = """
drill | Tools > Power | 80 | Torvald 18V Cordless Drill with 2 Batteries
drill | Tools > Power | 60 | Hammer Drill HD-700, 700 W (Blue)
 | Tools > Power | 30 | Torvald Drill Bit Set, 20 Pieces
 | Tools > Power | 45 | Carry Case for Cordless Drill
 | Tools > Power | 3 | Miniature Drill
 | Toys > Pretend | 25 | Little Builder Drill
violin | Music > Strings | 200 | Amadeo Student Violin 4/4
 | Music > Strings | 110 | Violin Case, Hard Shell
 | Music > Strings | 150 | Shoulder Rest compatible with Violin, Viola
sofa | Home > Living | 700 | Lumen 3 Seater Couch in Grey Velvet
 | Home > Living | 40 | Throw Blanket for Sofa, Bed
coffee table | Home > Living | 120 | Oak Coffee Table with Drawer
 | Home > Office | 140 | Study Table with Coffee Cup Holder
kayak | Water > Kayaks | 500 | Loon 106
kayak | Water > Kayaks | 650 | Pungo 120, Mango
kayak | Water > Kayaks | 580 | Vapor 10 XT
 | Water > Kayaks | 400 | Kayak Trolley
raincoat | Clothes > Coats | 70 | Drizzle Rain Coat, Women
raincoat | Clothes > Coats | 90 | Harbour Raincoat
doorbell | Home > Security | 99 | Knock Video Doorbell
 | Home > Security | 60 | Dummy Doorbell with LED
Zelt | Sport > Camping | 150 | Nordwind Kuppelzelt 2 Personen
 | Sport > Camping | 120 | Unterlage für Zelt
 | Computers > Extras | 30 | Laptop Adjustable Stand
 | Computers > Extras | 50 | Rucksack for Laptop, Tablet
"""
ROWS = [[cell.strip() for cell in line.split("|")] for line in SHOP.strip().splitlines()]
INDEX = Index(Entry(title, category, float(price), "EUR") for _, category, price, title in ROWS)


def titles(task):
    return {ROWS[row][3] for row in find(INDEX, task).rows}


@pytest.mark.parametrize("task", [*sorted({row[0] for row in ROWS} - {""}), "laptop", "harp"])
def test_search_finds_the_thing_and_nothing_that_only_mentions_it(task):
    assert titles(task) == {title for answers, _, _, title in ROWS if answers == task}


def test_an_accessory_is_found_when_it_is_asked_for():
    assert titles("violin cases") == {"Violin Case, Hard Shell"}


def test_descriptions_narrow_a_search_and_are_named_when_nothing_has_them():
    assert titles("blue drill") == {"Hammer Drill HD-700, 700 W (Blue)"}
    assert titles("cheap drills") == titles("drill")
    assert find(INDEX, "cheap drills").ignored == ("cheap",)


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("nail polish", "nail polish"),
        ("face scrub", "scrub"),
        ("tent waterproof", "tent"),
        ("running shoes nike size 10", "running shoe"),
        ("high chair", "high chair"),
        ("usb c cable", "cable"),
        ("Tents & shelters", "tent"),
    ],
)
def test_a_task_is_about_its_last_noun(task, name):
    assert " ".join(wish_of(task).name) == name


def page(*offers):
    return [Offer(title, title, price=price, currency="EUR") for title, price in offers]


def test_on_a_page_only_evidence_rules_an_offer_out():
    offers = page(
        ("Amadeo Student Violin", 200),
        ("Stentor II 1500", 180),
        ("Violin Strings, Steel", 20),
        ("Hard Case", 190),
        ("Rosin for Violin", 120),
        ("Tuner X1", 9),
    )
    assert fits("violin", offers).tolist() == [True, True, False, False, False, False]


def test_a_page_that_never_names_the_task_keeps_every_offer():
    assert fits("tropical fruit", page(("Bananas", 1), ("Mango Box", 30))).all()
    assert fits("camping", page(("Camping Stove", 40), ("Camping Mug", 4))).all()


text = st.text("ab (),|-/1é帐篷", max_size=6)
phrases = st.lists(
    st.sampled_from(["tent", "for", "with", "cover", "(", "-", "2", "the", "帐篷"]) | text
).map(" ".join)


@settings(max_examples=80)
@given(
    task=phrases,
    offers=st.lists(st.tuples(phrases, st.none() | st.sampled_from([0.0, 1.0, 1e12])), max_size=5),
)
def test_any_text_is_safe_and_a_page_never_loses_every_offer(task, offers):
    verdicts = fits(task, page(*offers))
    assert verdicts.any() == bool(offers)
    rows = find(Index(Entry(title, task, price) for title, price in offers), task).rows
    assert set(rows) <= set(range(len(offers)))
