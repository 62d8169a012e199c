import json

import pytest

from tests.made_up import choice, new_name, offers


def post(server, *events, token=None):
    return server.request("POST", "/v1/events?wait=true", {"events": events}, token)


def exported(server, user):
    return [json.loads(line) for line in server.call("GET", f"/v1/export?user={user}").splitlines()]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"time": "2026-03-02T09:00:00"}, "$.time"),
        ({"chosen": ["not shown"]}, "not in `shown`"),
        ({"action": None}, "`action` is missing"),
        ({"action": "like"}, "$.action"),
        ({"type": "click"}, "$.type"),
        ({"user": None}, "`user` is missing"),
        ({"shown": []}, "`shown` is empty"),
        ({"shown": [{"id": "a"}]}, "`title`"),
        ({"shown": [{"id": "a", "title": "A", "price": "12,50"}]}, "$.shown[0].price"),
        ({"shown": [{"id": "a", "title": "A" * 1001}]}, "<= 1000"),
        ({"time": "2999-01-01T00:00:00Z"}, "device's clock"),
    ],
)
def test_bad_event_is_named_and_does_not_sink_the_rest(server, fault, cause):
    user = new_name()
    answer = post(server, choice(user, 1), choice(user, 2) | fault, choice(user, 3))
    [rejection] = answer.body["rejected"]
    assert (answer.status, answer.body["accepted"], rejection["index"]) == (202, 2, 1)
    assert cause in rejection["reason"]
    assert [event["id"] for event in exported(server, user)] == ["1", "3"]


def test_event_sent_twice_is_kept_once_as_it_was_sent(server):
    user = new_name()
    event = choice(user, "e1", time="2026-03-02T18:04:00+05:30", place="home", goal="g7", list="l42")
    server.send(event, event)
    server.send(event)
    assert exported(server, user) == [event]


def test_field_we_do_not_know_is_never_kept(server):
    user = new_name()
    server.send(choice(user, 1, page="https://shop.example/account?session=secret"))
    assert exported(server, user) == [choice(user, 1)]


def test_hostile_names_stay_text(server):
    names = ["{0}:progress", "a}\r\nFLUSHALL\r\n", "../../x", "مرحبا"]
    server.send(*(choice(name, name, task=name) for name in names))
    for name in names:
        assert server.call("POST", "/v1/rank", {"user": name, "task": name, "offers": offers()})["lists"] == 1
