import gzip
import json

import psutil
import pytest

from tests.made_up import choice, offers
from tests.servers import running_server

SPARE_BYTES = 100 << 20


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """On Linux, a service that cannot take much more memory than it starts with."""
    with running_server(tmp_path_factory.mktemp("capped")) as running:
        if psutil.LINUX:
            service = psutil.Process(running.process.pid)
            service.rlimit(psutil.RLIMIT_DATA, (service.memory_info().data + SPARE_BYTES,) * 2)
        yield running
        running.send(choice("still served", 1))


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
    bomb = gzip.compress(bytes(200 << 20), compresslevel=1)
    answer = server.request("POST", "/v1/events", bomb, headers={"Content-Encoding": "gzip"})
    assert (answer.status, "Content-Encoding" in answer.body["detail"]) == (415, True)


def test_request_past_the_limit_is_refused_before_it_is_read(server):
    answer = server.request("POST", "/v1/events", b"", headers={"Content-Length": str(1 << 40)})
    assert (answer.status, "8 MiB" in answer.body["detail"]) == (413, True)
