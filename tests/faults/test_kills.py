"""An event answered with 202 counts exactly once, whatever is killed. CARTWISE_TEST_KILLS sets how often."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import quote

import psutil
import pytest

from tests.faults.deployment import assert_holds_exactly, send_patiently, separate_roles
from tests.made_up import browsing
from tests.servers import kafka_options, running_server, wait_for

KILLS = int(os.environ.get("CARTWISE_TEST_KILLS", 4))
pytestmark = pytest.mark.timeout(180 + 30 * KILLS)


def ingest_under_fire(server, victims, kill):
    """Send events from two devices, and kill one victim in the midst of each share of them."""
    rng = random.Random(KILLS)
    histories = {f"user {seed}": browsing(f"user {seed}", 12 * KILLS, seed) for seed in range(12)}
    events = sorted((event for history in histories.values() for event in history), key=lambda e: e["time"])
    share = -(-len(events) // KILLS)
    with ThreadPoolExecutor(2) as devices:
        for number in range(KILLS):
            mine = events[number * share : (number + 1) * share]
            sending = [
                devices.submit(send_patiently, server, mine[at : at + 20]) for at in range(0, len(mine), 20)
            ]
            sending[rng.randrange(len(sending) // 2)].result()
            time.sleep(rng.uniform(0, 0.02))
            kill(victims[number % len(victims)])
            for request in sending:
                request.result()
            # Letting the consumer catch up means that the next kill finds it at work, not starting.
            wait_for(lambda: server.request("GET", "/admin/status").body.get("lag") == 0, "the consumer")
    status = server.settle()
    assert (status["events"], status["set_aside"], status["failed_fits"]) == (len(events), 0, 0)
    return histories


@pytest.mark.parametrize("engine", ["redis-streams", "kafka"])
def test_killing_any_role_or_redis_loses_and_repeats_nothing(tmp_path, request, engine):
    log_options = kafka_options(request.getfixturevalue("kafka")) if engine == "kafka" else ()
    with separate_roles(tmp_path, log_options) as roles:

        def kill(victim):
            roles[victim].kill()
            roles[victim].start()
            # As a supervisor would, start again a role that found Redis away as it was starting.
            for role in roles.values():
                if role.process.poll() is not None:
                    role.start()

        histories = ingest_under_fire(roles["api"], ["redis", "consumer", "api", "trainer"], kill)
        assert_holds_exactly(roles["redis"].url, histories)


def test_killing_the_embedded_server_or_any_part_loses_and_repeats_nothing(tmp_path):
    def child(name):
        for process in server.children():
            with suppress(psutil.NoSuchProcess):
                if name in " ".join(process.cmdline()[:5]).rpartition("/bin/")[2] or name in process.name():
                    return process
        return None

    def kill(victim):
        if victim not in ("parent", "everything"):
            return wait_for(lambda: child(victim), victim).kill()
        for process in server.children() if victim == "everything" else ():
            process.kill()
        server.kill()
        return server.start()

    with running_server(tmp_path) as server:
        histories = ingest_under_fire(
            server, ["everything", "-server", "consumer", "parent", "trainer"], kill
        )
        socket = next(
            connection.laddr for connection in child("-server").net_connections("unix") if connection.laddr
        )
        assert_holds_exactly(f"unix://{quote(socket)}", histories)
