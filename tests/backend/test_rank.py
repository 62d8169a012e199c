import math
from typing import get_args

import pytest

from cartwise_models.methods import Method
from tests.made_up import at, choice, decision, new_name, offers


def rank(server, user, shown=None, **fields):
    body = {"user": user, "task": "tent", "offers": offers() if shown is None else shown, "time": at(99)}
    return server.call("POST", "/v1/rank", body | fields)


def order(answer):
    return [offer["id"] for offer in answer["offers"]]


@pytest.fixture(scope="module")
def server(module_server):
    return module_server


@pytest.fixture(scope="module")
def regular(server):
    user = new_name()
    server.send(*(choice(user, number, number, pick=4, action="purchase") for number in range(12)))
    return user


def test_choices_move_the_very_next_answer(server, regular):
    favourite = offers()[4]["id"]
    assert order(rank(server, new_name()))[0] != favourite
    answer = rank(server, regular)
    assert (order(answer)[0], answer["lists"]) == (favourite, 12)
    assert answer["offers"][0]["reasons"][0].keys() == {"code", "text", "weight"}


@pytest.mark.parametrize("method", get_args(Method))
@pytest.mark.parametrize("shown", [[], offers(count=1), offers(count=500), [{"id": "a", "title": "?"}] * 3])
def test_every_offer_comes_back_best_first(server, regular, method, shown):
    for user in (regular, new_name()):
        answer = rank(server, user, shown, method=method)
        scores = [offer["score"] for offer in answer["offers"]]
        assert sorted(order(answer)) == sorted(offer["id"] for offer in shown)
        assert all(map(math.isfinite, scores))
        assert scores == sorted(scores, reverse=True)


def test_dismissal_counts_at_once_and_can_be_undone(server):
    user = new_name()
    first = order(rank(server, user))[0]
    server.send(choice(user, "no", chosen=[first], action="dismiss"))
    assert order(rank(server, user))[-1] == first
    server.send(decision("removal", user, "undo", 1, events=["no"]))
    assert order(rank(server, user))[-1] != first


def test_preferences_show_what_the_shopper_switched_off(server):
    user = new_name()
    server.send(decision("preference", user, 1, objective="price", emphasis="off"))
    preferences = server.call("GET", f"/v1/preferences?user={user}")["preferences"]
    assert [one["name"] for one in preferences if one["emphasis"] == "off"] == ["price"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"method": "magic"}, "$.method"), ({"user": None}, "`user`"), ({"task": ""}, "$.task")],
)
def test_bad_request_names_its_field(server, fault, cause):
    answer = server.request("POST", "/v1/rank", {"user": "ana", "task": "tent", "offers": []} | fault)
    assert (answer.status, cause in answer.body["detail"]) == (422, True)
