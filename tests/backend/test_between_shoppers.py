"""Shoppers must not learn of each other. The models' own tests cover each signal; these go through it all."""

from tests.made_up import at, browsing, choice, decision, offers
from tests.servers import running_server

RINGS = offers("ring")


def asked_by(server, user):
    server.settle()
    asked = {"user": user, "task": "ring", "offers": RINGS, "time": at(9999)}
    return server.call("POST", "/v1/rank", asked)["offers"]


def gift(user):
    return choice(user, "gift", 999, "ring", pick=4, action="purchase")


def crowd_reasons(server):
    """What a newcomer is told of the crowd, about two rings that differ only in their id."""
    server.settle()
    twins = [RINGS[4] | {"id": "another ring"}, RINGS[4]]
    ranked = server.call("POST", "/v1/rank", {"user": "newcomer", "task": "ring", "offers": twins})["offers"]
    return [reason for offer in ranked for reason in offer["reasons"] if reason["code"] == "crowd"]


def test_a_gift_stays_secret_until_three_bought_it_and_again_when_one_takes_it_back(tmp_path):
    with running_server(tmp_path) as server:
        server.send(*browsing("ana", 5, seed=1), *browsing("ben", 5, seed=2))
        before = asked_by(server, "ben")
        server.send(gift("ana"))
        assert asked_by(server, "ben") == before

        server.send(*browsing("cy", 5, seed=3), *browsing("di", 5, seed=4), gift("cy"))
        assert not crowd_reasons(server)
        server.send(gift("di"))
        assert crowd_reasons(server)
        server.send(decision("removal", "di", "r", 1000, events=["gift"]))
        assert not crowd_reasons(server)
        server.send(gift("ben"))
        assert crowd_reasons(server)
        server.call("DELETE", "/v1/me?user=cy")
        assert not crowd_reasons(server)
