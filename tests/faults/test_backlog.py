"""A consumer that finds a backlog shares it with extra processes, which never outlast it."""

import os
from contextlib import suppress

import psutil
import pytest

from tests.faults.deployment import assert_holds_exactly, send_patiently, separate_roles
from tests.made_up import browsing
from tests.servers import is_alive, wait_for

pytestmark = pytest.mark.skipif(os.cpu_count() < 2, reason="one core has nothing to share")
HISTORIES = {f"user {seed}": browsing(f"user {seed}", 20, seed) for seed in range(30)}
EVENTS = [event for history in HISTORIES.values() for event in history]


def is_extra(process):
    with suppress(psutil.NoSuchProcess):
        return "cartwise_backend.serve.crew" in process.cmdline()
    return False


def extras_of(consumer):
    return list(filter(is_extra, consumer.children()))


@pytest.mark.parametrize("victim", [None, "extra process", "consumer"])
def test_backlog_is_counted_once_and_leaves_no_process_behind(tmp_path, victim):
    with separate_roles(tmp_path) as roles:
        server, consumer = roles["api"], roles["consumer"]
        consumer.kill()
        for start in range(0, len(EVENTS), 500):
            send_patiently(server, EVENTS[start : start + 500])
        consumer.start()
        extra, *_ = wait_for(lambda: extras_of(consumer), "an extra process")
        if victim == "extra process":
            extra.kill()
        elif victim == "consumer":
            consumer.kill()
            consumer.start()

        assert server.settle()["events"] == len(EVENTS)
        assert_holds_exactly(roles["redis"].url, HISTORIES)
        wait_for(lambda: not is_alive(extra), "the extra process to end")
        assert "Traceback" not in consumer.output.read_text()
        assert victim or "goes on alone" not in consumer.output.read_text()


def test_rebuild_is_shared_too(tmp_path):
    with separate_roles(tmp_path) as roles:
        server, consumer = roles["api"], roles["consumer"]
        for start in range(0, len(EVENTS), 200):
            server.send(*EVENTS[start : start + 200])
        assert not extras_of(consumer)
        server.call("POST", "/admin/rebuild")
        wait_for(lambda: extras_of(consumer), "an extra process")
        server.settle()
        assert_holds_exactly(roles["redis"].url, HISTORIES)
