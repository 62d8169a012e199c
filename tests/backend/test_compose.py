"""Composing over HTTP, from every source of offers. This file's server is its own, for its catalogue."""

import json
import uuid
from datetime import UTC, datetime, timedelta

import pytest

from tests.made_up import new_name
from tests.servers import run_cartwise, running_server

FEED = """id,title,link,price,product_type
1,Ridge Dome Tent,https://camp.example/1,120.00 EUR,Camping > Tents
2,Fell Tunnel Tent,https://camp.example/2,90.00 EUR,Camping > Tents
3,Tent Pegs,https://camp.example/3,9.00 EUR,Camping > Tents
4,[bold]Pico\x1b[31m Gas Stove,https://camp.example/4,30.00 EUR,Camping > Cooking
5,Cleaning Kit for Monitor,https://camp.example/5,5.00 EUR,Office
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compose")
    with running_server(folder, options=["--rate", "EUR=1", "--rate", "USD=2"]) as running:
        (folder / "feed.csv").write_text(FEED)
        imported = cartwise(running, "import", folder / "feed.csv")
        assert "Imported 5 offers" in imported.stdout, imported.stderr
        yield running


def cartwise(server, *arguments):
    return run_cartwise(*arguments, "--url", server.url)


def compose(server, user, *tasks, **fields):
    tasks = [task if isinstance(task, dict) else {"task": task} for task in tasks]
    return server.call("POST", "/v1/compose", {"user": user, "tasks": tasks} | fields)


def offered(answer):
    return {offer["id"]: offer for bundle in answer["bundles"] for offer in bundle["offers"]}


def offer(title, price, **fields):
    link = f"https://shop.example/{uuid.uuid5(uuid.NAMESPACE_URL, title)}"
    return {"id": title, "title": title, "url": link, "price": price, "currency": "EUR"} | fields


def view(user, task, *shown, days_ago=0, **fields):
    time = (datetime.now(UTC) - timedelta(days=days_ago)).isoformat()
    return {
        "type": "choice",
        "id": uuid.uuid4().hex,
        "user": user,
        "time": time,
        "task": task,
        "shown": shown,
    } | fields


def test_catalogue_fills_what_it_can_and_names_the_rest(server):
    answer = compose(
        server, new_name(), "tents", "monitor", "stove", "harp", budget={"amount": 250, "currency": "USD"}
    )
    [bundle] = answer["bundles"]
    assert [(each["task"], each["id"], each["source"]) for each in bundle["offers"]] == [
        ("tents", "camp.example/2", "catalogue"),
        ("stove", "camp.example/4", "catalogue"),
    ]
    assert (bundle["total"], bundle["approximate"]) == (240, True)
    assert {each["task"]: each["code"] for each in answer["unfilled"]} == {
        "monitor": "no_good_match",
        "harp": "no_offers",
    }


def test_a_budget_that_nothing_fits_is_refused_with_the_cheapest_total(server):
    body = {
        "user": "ana",
        "tasks": [{"task": "tent"}, {"task": "stove"}],
        "budget": {"amount": 99, "currency": "EUR"},
    }
    answer = server.request("POST", "/v1/compose", body)
    assert (answer.status, answer.body["cheapest"]) == (422, {"amount": 120, "currency": "EUR"})


@pytest.mark.parametrize("fields", [{"tasks": [{"task": "tent"}] * 21}, {"count": 51}, {"tasks": []}])
def test_a_request_past_a_limit_is_refused(server, fields):
    answer = server.request("POST", "/v1/compose", {"user": "ana", "tasks": [{"task": "tent"}]} | fields)
    assert answer.status == 422
    assert next(iter(fields)) in answer.body["detail"]


def test_the_papers_method_composes_within_the_budget(server):
    answer = compose(
        server, new_name(), "tent", "stove", method="paper", budget={"amount": 125, "currency": "EUR"}
    )
    assert (answer["model"], [bundle["total"] for bundle in answer["bundles"]]) == ("paper", [120])


def test_a_pin_need_not_fit_its_task_and_a_swap_brings_the_next_offer(server):
    assert set(offered(compose(server, "ana", {"task": "tent", "pin": "camp.example/3"}))) == {
        "camp.example/3"
    }
    swapped = compose(server, "ana", {"task": "tent", "exclude": ["camp.example/2"]})
    assert set(offered(swapped)) == {"camp.example/1"}


def test_offers_a_shopper_saw_are_found_by_search_and_by_words_at_their_last_price(server):
    user = new_name()
    server.send(
        view(user, "folding kayak", offer("Loon 106", 500), offer("Pungo Kayak", 600), days_ago=3),
        view(user, "kayak", offer("Loon 106", 450), offer("Kayak Cover", 30), days_ago=2),
        view(user, "sale", offer("Vapor Sea Kayak", 700, rating=5), offer("Sea Salt", 400), days_ago=1),
        view(user, "kayak", offer("Loon 106", 1), source="panel"),
    )
    found, swapped = {}, []
    while bundles := compose(server, user, {"task": "kayak", "exclude": swapped})["bundles"]:
        [first] = bundles[0]["offers"]
        found[first["id"]] = (
            first["price"],
            (datetime.now(UTC) - datetime.fromisoformat(first["seen"])).total_seconds(),
        )
        swapped.append(first["id"])
    assert {name: (price, round(age / 86_400)) for name, (price, age) in found.items()} == {
        "Loon 106": (450, 2),
        "Pungo Kayak": (600, 3),
        "Vapor Sea Kayak": (700, 1),
    }
    assert compose(server, new_name(), "kayak")["bundles"] == []


def test_stale_dismissed_and_removed_offers_drop_out(server):
    user = new_name()
    forgotten = view(user, "harp", offer("Removed Harp", 10))
    server.send(
        view(user, "harp", offer("Old Harp", 10), days_ago=31),
        view(
            user,
            "harp",
            offer("Ugly Harp", 20),
            offer("Fine Harp", 90),
            chosen=["Ugly Harp"],
            action="dismiss",
        ),
        forgotten,
    )
    assert "Removed Harp" in offered(compose(server, user, "harp"))
    server.send(
        {"type": "removal", "id": "r", "user": user, "time": forgotten["time"], "events": [forgotten["id"]]}
    )
    answer = compose(server, user, "harp")
    assert (set(offered(answer)), answer["left_out"]["stale"]) == ({"Fine Harp"}, 1)


def test_an_offer_is_shared_only_while_three_others_saw_it_alike(server):
    first, second, third, odd, reader = (new_name() for _ in range(5))

    def sources(user):
        server.settle()
        return [each["source"] for each in offered(compose(server, user, "banjo")).values()]

    def saw(user, price, **details):
        server.send(view(user, "a gift for Ana", offer("Moon Banjo", price, **details)))

    saw(first, 200, brand="Only mine", shipping=7)
    saw(second, 200, shipping=7)
    saw(odd, 199)
    assert sources(reader) == []
    saw(third, 200, shipping=7)
    assert sources(reader) == ["shared"]
    assert sources(first) == ["seen"]
    [shared] = offered(compose(server, reader, "banjo")).values()
    assert not {"brand", "shipping"} & shared.keys()
    assert shared["seen"].endswith("T00:00:00Z")
    assert compose(server, reader, "a gift for Ana")["bundles"] == []
    server.call("DELETE", f"/v1/me?user={third}")
    assert sources(reader) == []


def test_a_feed_changes_whole_or_not_at_all_and_outlives_a_restart(server):
    def upload(name, title, parts):
        server.call(
            "POST", "/admin/catalogue/parts", {"upload": name, "number": 0, "offers": [offer(title, 50)]}
        )
        return server.request(
            "POST", "/admin/catalogue/feeds", {"name": "music", "upload": name, "parts": parts}
        )

    assert upload("one", "First Flute", 1).status == 200
    assert upload("two", "Second Flute", 2).status == 422
    assert set(offered(compose(server, "ana", "flute"))) == {"First Flute"}
    assert upload("three", "Third Flute", 1).status == 200
    assert (
        server.call("POST", "/admin/catalogue/feeds", {"name": "music", "upload": "three", "parts": 1})[
            "offers"
        ]
        == 1
    )
    server.stop()
    server.start()
    assert set(offered(compose(server, "ana", "flute"))) == {"Third Flute"}
    listed = cartwise(server, "catalogue", "--remove", "music").stdout
    assert listed.startswith("'camp.example/feed.csv': 5 offers")
    assert compose(server, "ana", "flute")["bundles"] == []


def test_command_prints_a_table_or_json(server):
    table = cartwise(server, "compose", "tent", "stove", "--budget", 125).stdout
    assert "1. Best match: 120.00 EUR" in table
    assert "[bold]Pico [31m Gas Stove" in table
    answer = json.loads(cartwise(server, "compose", "tent", "--json", "--count", 1).stdout)
    assert len(answer["bundles"]) == 1
