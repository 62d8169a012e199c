"""The routes behind the panel: picks, errands, comparison and forgetting."""

from tests.made_up import at, choice, decision, new_name, offers

DAY = 24 * 60


def post(server, route, user, minutes=5, **body):
    return server.call("POST", f"/v1/{route}", {"user": user, "time": at(minutes), "task": "tent"} | body)


def ids(entries):
    return [entry["offer"]["id"] for entry in entries]


def test_picks_follow_the_ranking_less_what_is_opened_ruled_out_or_sold_out(server):
    user, page = new_name(), offers(count=8)
    page[2]["available"] = False
    server.send(
        choice(user, "a", 0, pick=0, shown=page), choice(user, "b", 1, pick=1, shown=page, action="dismiss")
    )
    server.settle()
    answer = post(server, "picks", user, offers=page, count=20)
    ranked = [offer["id"] for offer in post(server, "rank", user, offers=page)["offers"]]
    assert ids(answer["picks"]) == [
        name for name in ranked if name not in {offer["id"] for offer in page[:3]}
    ]
    assert ids(answer["looked_at"]) == [page[0]["id"]]
    assert answer["left_out"] == {"accessories": 0, "dismissed": 1, "sold_out": 1}

    tomorrow = post(server, "picks", user, DAY, offers=page, count=20)
    assert (tomorrow["looked_at"], len(tomorrow["picks"])) == ([], 6)


def test_picks_of_an_empty_or_repeating_page(server):
    user, [offer] = new_name(), offers(count=1)
    assert post(server, "picks", user, offers=[])["picks"] == []
    assert ids(post(server, "picks", user, offers=[offer, offer])["picks"]) == [offer["id"]]


def test_errands_composition_is_a_request_for_its_open_tasks(server):
    user, budget = new_name(), {"amount": 100, "currency": "EUR"}
    server.send(
        decision("errand", user, "e", 0, goal="g", name="Camping", budget=budget),
        choice(user, "a", 1, "tent", None),
        choice(user, "b", 2, "stove", 0, action="dismiss"),
        choice(user, "c", 3, "tent", 0, offers()[:1], action="purchase", goal="g", source="panel"),
    )
    answer = post(server, "errands", user)
    [errand] = answer["errands"]
    assert (answer["current"], errand["budget"]["left"]) == ("g", 60)
    bundles = server.call("POST", "/v1/compose", errand["composition"] | {"user": user, "time": at(5)})[
        "bundles"
    ]
    assert {offer["task"] for bundle in bundles for offer in bundle["offers"]} == {"stove"}
    assert offers("stove")[0]["id"] not in {offer["id"] for bundle in bundles for offer in bundle["offers"]}
    assert max(bundle["total"] for bundle in bundles) <= 60


def test_comparison_counts_fresh_comparable_offers_only(server):
    user, [own, dearer, cheaper, bid, foreign, old] = new_name(), offers()
    own["price"], dearer["price"], cheaper["price"] = 100, 120, 80
    bid |= {"price": 60, "auction": True}
    foreign |= {"price": 90, "currency": "USD"}
    server.send(
        choice(user, "old", -40 * DAY, pick=None, shown=[old, own | {"price": 85}]),
        choice(user, "new", 0, pick=0, shown=[own, dearer, cheaper, bid, foreign]),
    )
    answer = post(server, "compare", user, offer=own, task=own["title"])
    assert (answer["task"], answer["overall"]["of"], answer["price"]) == ("tent", 5, {"place": 2, "of": 3})
    assert "habit" not in [reason["code"] for reason in answer["reasons"]]
    assert answer["lowest"] == {"price": 85, "currency": "EUR", "time": at(-40 * DAY).replace("+00:00", "Z")}
    assert (
        dict(zip(ids(answer["alternatives"]), answer["alternatives"], strict=True))[cheaper["id"]][
            "price_difference"
        ]
        == -20
    )

    server.send(decision("rates", user, "r", 1, rates={"EUR": 1, "USD": 1.25}))
    assert post(server, "compare", user, offer=own)["price"] == {"place": 3, "of": 4}


def test_opening_an_offer_neither_lifts_nor_sinks_it_in_the_comparison(server):
    user = new_name()
    page = [offer | {"title": "Dome tent", "brand": None, "price": 50, "rating": 4} for offer in offers()]
    best, worst = page[0], page[1]
    best |= {"price": 35, "rating": 4.9}
    worst |= {"price": 90, "rating": 2.5}
    server.send(
        choice(user, "a", 0, pick=0, shown=page, list="l"),
        choice(user, "b", 1, pick=1, shown=page, list="l"),
        choice(user, "c", 2, pick=2, shown=page, list="l", action="dismiss"),
    )
    places = [post(server, "compare", user, offer=offer)["overall"] for offer in (best, worst)]
    assert places == [{"place": 1, "of": 5}, {"place": 5, "of": 5}]


def test_comparison_for_a_new_shopper_claims_nothing(server):
    answer = post(server, "compare", new_name(), offer={"id": "x", "title": "Tent"})
    assert (answer["overall"], answer["lowest"], answer["errand"], answer["alternatives"]) == (
        None,
        None,
        None,
        [],
    )


def test_forgotten_search_is_gone_from_comparisons_and_bundles(server):
    user = new_name()
    server.send(
        choice(user, "a", 0, "Tent"), choice(user, "b", 1, "tent", None), choice(user, "c", 2, "stove")
    )
    lists = server.call("POST", "/v1/lists", {"user": user, "task": "tent"})["lists"]
    assert lists == ["a", "b"]
    server.send(decision("removal", user, "r", 3, lists=lists))
    answer = post(server, "compare", user, offer=offers()[0])
    assert (answer["lowest"], answer["alternatives"]) == (None, [])
    assert post(server, "compose", user, tasks=[{"task": "tent"}])["bundles"] == []
