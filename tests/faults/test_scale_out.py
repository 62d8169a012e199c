"""Two of each role on Kafka and a Redis Cluster."""

import signal
from contextlib import ExitStack

from tests.faults.deployment import assert_holds_exactly, send_patiently, worker
from tests.made_up import browsing
from tests.servers import Server, kafka_options, running_cluster, wait_for


def test_two_of_each_role_share_the_work_and_take_over(tmp_path, kafka):
    histories = {f"user {seed}": browsing(f"user {seed}", 12, seed) for seed in range(24)}
    events = sorted((event for history in histories.values() for event in history), key=lambda e: e["time"])
    shares = iter(events[start : start + 100] for start in range(0, len(events), 100))
    with ExitStack() as stack:
        redis_url = stack.enter_context(running_cluster(tmp_path))
        options = ["--redis-url", redis_url, *kafka_options(kafka)]
        servers = [stack.enter_context(Server(tmp_path, "--role", "api", *options)) for _ in range(2)]
        consumers, trainers = (
            [stack.enter_context(worker(tmp_path, role, options, number)) for number in range(2)]
            for role in ("consumer", "trainer")
        )

        def work_is_shared():
            latest = [consumer.output.read_text().rpartition("Reading ")[2][:4] for consumer in consumers]
            return latest == ["6 of"] * 2

        wait_for(work_is_shared, "each consumer to read half of the partitions")
        send_patiently(servers[0], next(shares))
        servers[1].settle()

        # One consumer stalls with records in hand, loses its partitions, and wakes later.
        send_patiently(servers[1], next(shares))
        consumers[0].process.send_signal(signal.SIGSTOP)
        stack.callback(consumers[0].process.send_signal, signal.SIGCONT)
        trainers[0].kill()
        send_patiently(servers[0], next(shares))
        servers[0].settle()
        consumers[0].process.send_signal(signal.SIGCONT)
        trainers[0].start()

        send_patiently(servers[1], next(shares))
        consumers[1].kill()
        trainers[1].kill()
        for share in shares:
            send_patiently(servers[0], share)
        assert servers[1].settle()["events"] == len(events)
        assert_holds_exactly(redis_url, histories)
        accepted = f"cartwise_events_applied_total {float(len(events))}"
        assert all(accepted in server.call("GET", "/admin/metrics") for server in servers)
