"""What the benchmarks share: the outside tools and data, servers, and interleaved timing."""

import os
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from statistics import median

from tests.servers import ADMIN_TOKEN, Process, RedisServer, Server, free_port

SHARED = Path(__file__).parents[2] / "shared"
RUNS = int(os.environ.get("CARTWISE_BENCHMARK_RUNS", 5))


@cache
def scoring():
    """The outside scorer, whose client and split the benchmarks use too."""
    if not SHARED.is_dir():
        sys.exit(f"The benchmarks need other people's data and tools in {SHARED}.")
    sys.path.append(str(SHARED / "tools"))
    return import_module("score_service")


def client_of(server):
    return scoring().Client(server.url, ADMIN_TOKEN)


def log_path(name):
    return SHARED / "data" / "choices" / f"{name}.jsonl.gz"


@cache
def split_log(name):
    """The profiles and the history to teach, and the lists to ask about."""
    profiles, choices = scoring().read_log(log_path(name))
    history, test = scoring().split(choices)
    return profiles + history, test


@contextmanager
def fresh_server(*options):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), *options) as server:
        # One event through the whole loop shows that the consumer and the trainer have started.
        server.send(
            {"type": "profile", "id": "ready", "user": "ready", "time": "2020-01-01T00:00:00Z", "fields": {}}
        )
        server.settle()
        yield server


@contextmanager
def bare_server():
    """The yardstick: our transport with no work in it, on a Redis that syncs every write as ours does."""
    with tempfile.TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        port = free_port()
        command = [sys.executable, SHARED / "tools" / "bare_service.py", str(port), str(redis.port)]
        with Process(command, Path(folder) / "bare.log", port) as server:
            server.url = f"http://127.0.0.1:{port}"
            yield server


def seconds(call, *arguments):
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started


def interleaved(measures, runs=RUNS):
    """Run each measure in turn, `runs` times over, and give its median. One may give a dict of figures."""
    results = {name: [] for name in measures}
    for _ in range(runs):
        for name, measure in measures.items():
            results[name].append(measure())
    return {name: _median(values) for name, values in results.items()}


def _median(values):
    if isinstance(values[0], dict):
        return {figure: median(value[figure] for value in values) for figure in values[0]}
    return median(values)


def report(what, ours, beside=None, unit=""):
    ratio = "" if beside is None else f"  beside {beside:10.4g} {unit:3} {ours / beside:8.3g}×"
    print(f"{what:62} {ours:10.5g} {unit:3}{ratio}", flush=True)
