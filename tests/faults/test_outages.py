"""While the log cannot take events the service says so, and goes on ranking."""

import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from tests.faults.deployment import assert_holds_exactly, send_patiently, separate_roles
from tests.made_up import browsing, choice, offers
from tests.servers import Broker, kafka_options, running_server, wait_for


def refusal(server, events):
    answer = server.request("POST", "/v1/events", {"events": events})
    return answer.status == 503 and "Retry-After" in answer.headers and answer.body["detail"]


def assert_ranks_from_history(server):
    assert server.call("POST", "/v1/rank", {"user": "ana", "task": "tent", "offers": offers()})["lists"] > 0


def test_broker_outage_refuses_events_and_loses_none(tmp_path):
    events = browsing("ana", 10, seed=1)
    with Broker(tmp_path) as broker, separate_roles(tmp_path, kafka_options(broker.address)) as roles:
        server = roles["api"]
        server.send(*events[:8])
        # Frozen rather than killed, since this broker keeps its log in memory.
        broker.process.send_signal(signal.SIGSTOP)
        try:
            with ThreadPoolExecutor(1) as device:
                refused = device.submit(refusal, server, events[8:])
                assert_ranks_from_history(server)
                assert "Kafka" in refused.result()
        finally:
            broker.process.send_signal(signal.SIGCONT)
        send_patiently(server, events[8:])
        server.settle()
        assert_holds_exactly(roles["redis"].url, {"ana": events})


def test_full_redis_refuses_events_but_ranks_and_erases(tmp_path):
    events = browsing("ana", 10, seed=1)
    with separate_roles(tmp_path) as roles, redis.Redis.from_url(roles["redis"].url) as operator:
        server, leaver = roles["api"], roles["api"].token("ben")
        server.send(*events[:8], choice("ben", 1))
        operator.config_set("maxmemory", 1)
        assert "maxmemory" in wait_for(lambda: refusal(server, events[:1]), "the watermark")
        assert_ranks_from_history(server)
        assert server.request("DELETE", "/v1/me", token=leaver).status == 204
        assert server.settle()["shoppers"] == 1
        operator.config_set("maxmemory", 0)
        send_patiently(server, events)
        server.settle()
        assert_holds_exactly(roles["redis"].url, {"ana": events})


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "data").mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=160m", "tmpfs", disk], capture_output=True
    ).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_full_disk_refuses_events_and_loses_none(tmp_path, small_disk):
    events, filler = browsing("ana", 10, seed=1), small_disk / "filler"
    with running_server(tmp_path) as server:
        server.send(*events[:8])
        filler.write_bytes(bytes(60 << 20))
        assert "disk is nearly full" in wait_for(lambda: refusal(server, events[:1]), "the watermark")
        assert_ranks_from_history(server)
        # Another program takes the rest, so that Redis's next write fails and it exits.
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(200 << 20))
        wait_for(
            lambda: server.request("POST", "/admin/invitations", {"shopper": "x" * 200}).status == 503,
            "Redis",
        )
        filler.unlink()
        send_patiently(server, events[8:])
        assert server.settle()["events"] == len(events)
