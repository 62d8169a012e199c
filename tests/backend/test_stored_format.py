"""What an earlier release stored still opens, derived state included.

`python -m tests.backend.test_stored_format` saves a file of the present format. Never remake a released one:
a change that fails this test needs a new `FORMAT` and a migration.
"""

import json
import shutil
import tempfile
from pathlib import Path

import pytest
import redis

from cartwise_models.features import FEATURES
from cartwise_stream.store import FORMAT
from tests.made_up import at, choice, decision
from tests.servers import RedisServer, Server

FOLDER = Path(__file__).with_name("stored")


def tents(day):
    kinds = (("Alto", "dome", 120), ("Brisa", "tunnel", 90), ("Cairn", "pyramid", 100))
    return [
        {"id": f"{brand}/{day}", "title": f"{shape} tent", "brand": brand, "price": price, "currency": "EUR"}
        for brand, shape, price in kinds
    ]


EVENTS = [
    decision("errand", "ana", "errand", goal="g", name="Camping"),
    *(choice("ana", day, 1440 * day, "tent", 2, tents(day), goal="g") for day in range(1, 5)),
]
STOVE = {"id": "shop.example/1", "title": "Ember stove", "price": 40, "currency": "EUR"}


def save():
    with tempfile.TemporaryDirectory() as name, RedisServer(Path(name)) as store:
        with Server(Path(name), "--redis-url", store.url) as server:
            server.send(*EVENTS)
            server.token("ana")
            server.call("POST", "/admin/catalogue/parts", {"upload": "u", "number": 0, "offers": [STOVE]})
            server.call("POST", "/admin/catalogue/feeds", {"name": "feed", "upload": "u", "parts": 1})
            server.settle()
        with redis.Redis.from_url(store.url) as client:
            client.save()
        shutil.copy(store.output.with_name("dump.rdb"), FOLDER / f"format-{FORMAT}.rdb")


def assert_knows_her_taste(server, picks):
    asked = {"user": "ana", "task": "tent", "offers": tents(9), "time": at(1440 * 9)}
    answer = server.call("POST", "/v1/rank", asked)
    assert (answer["model"], answer["lists"], answer["offers"][0]["id"]) == ("personal", picks, "Cairn/9")
    assert {reason["text"] for reason in answer["offers"][0]["reasons"]} >= {
        f"Cairn, a brand you picked {picks} times",
        f"“pyramid”, like {picks} of your picks",
    }


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_stored_data_opens_whole_and_learning_goes_on(tmp_path, version):
    shutil.copy(FOLDER / f"format-{version}.rdb", tmp_path / "dump.rdb")
    with (
        RedisServer(tmp_path, "--dir", tmp_path, "--appendonly", "no") as store,
        Server(tmp_path, "--redis-url", store.url) as server,
    ):
        server.settle()
        assert list(map(json.loads, server.call("GET", "/v1/export?user=ana").splitlines())) == EVENTS
        assert len(server.call("GET", "/v1/me?user=ana")["devices"]) == 1
        assert server.call("POST", "/v1/errands", {"user": "ana"})["errands"][0]["name"] == "Camping"
        [feed] = server.call("GET", "/admin/catalogue")["feeds"]
        asked = {"user": "ana", "tasks": [{"task": "stove"}], "time": feed["imported"]}
        assert server.call("POST", "/v1/compose", asked)["bundles"][0]["offers"][0]["id"] == STOVE["id"]
        assert_knows_her_taste(server, picks=4)

        server.send(*EVENTS, choice("ana", 5, 1440 * 5, "tent", 2, tents(5)))
        status = server.settle()
        assert (status["duplicates"], status["set_aside"], status["failed_fits"]) == (len(EVENTS), 0, 0)
        assert_knows_her_taste(server, picks=5)


def test_features_keep_the_order_that_snapshots_and_weights_are_stored_in():
    stored = """price rating reviews discount position match sponsored second_hand sold_out
        usual_price price_change
        picks brand_picks day_picks hour_picks place_picks paired_picks recent_picks passed_over
        offer_taste brand_taste task_brand_taste shop_taste word_taste same_brand same_shop
        price_if_picked discount_if_picked position_if_picked crowd_lift crowd_taste inferred_brand
        inferred_words inferred_price"""
    assert [feature.name for feature in FEATURES] == stored.split()


if __name__ == "__main__":
    save()
