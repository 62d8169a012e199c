import gzip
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


def as_request(event, text=None):
    return json.dumps({"events": [event]}).encode().replace(b'"HERE"', text or b"")


PRICED = choice("hostile", 1, shown=[{"id": "a", "title": "A", "price": "HERE"}], pick=0)
HOSTILE = {
    "not JSON": (b"{", 400, "not JSON"),
    "NaN": (as_request(PRICED, b"NaN"), 400, "not JSON"),
    "huge number": (as_request(PRICED, b"1e400"), 422, "out of range"),
    "huge integer": (as_request(PRICED, b"9" * 100_000), 422, "out of range"),
    "deep nesting": (as_request(PRICED, b"[" * 500_000 + b"]" * 500_000), 400, "nested"),
    "bad UTF-8": (as_request(choice("hostile", 1, task="HERE"), b'"\xff"'), 400, "UTF-8"),
    "far future": (as_request(choice("hostile", 1, time="9999-12-31T23:59:59-23:00")), 422, "`time`"),
    "no list": (b'{"events": {}}', 422, "$.events"),
    "millions of events": (b'{"events": [' + b"1," * 4_000_000 + b"1]}", 422, "500 events"),
    "long list": (as_request(choice("hostile", 1, shown=offers(count=501))), 422, "<= 500"),
    "large event": (as_request(choice("hostile", 1, padding="x" * (901 << 10))), 422, "900 KiB"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_request_gets_a_clear_refusal(server, name):
    body, status, cause = HOSTILE[name]
    answer = server.request("POST", "/v1/events", body)
    assert (answer.status, answer.headers.get_content_type()) == (status, "application/problem+json")
    assert cause in answer.body["detail"]


def test_compressed_bomb_is_refused_unopened(server):
    bomb = gzip.compress(bytes(50 << 20), compresslevel=1)
    answer = server.request("POST", "/v1/events", bomb, headers={"Content-Encoding": "gzip"})
    assert (answer.status, "Content-Encoding" in answer.body["detail"]) == (415, True)


def test_request_past_the_limit_is_refused_before_it_is_read(server):
    answer = server.request("POST", "/v1/events", b"", headers={"Content-Length": str(1 << 40)})
    assert (answer.status, "8 MiB" in answer.body["detail"]) == (413, True)
