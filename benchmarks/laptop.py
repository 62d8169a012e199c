"""One shopper with a year of history: what the server costs at rest, and how soon a click counts."""

import time
from collections import Counter
from statistics import median

import psutil

from benchmarks.rig import client_of, fresh_server, log_path, report, scoring

IDLE_S = 30


def busiest_shopper():
    profiles, choices = scoring().read_log(log_path("grocery"))
    [(user, _)] = Counter(event["user"] for event in choices).most_common(1)
    return [event for event in profiles + choices if event["user"] == user]


def click_delays(client, clicks):
    """Each list is viewed and then clicked, as in a browser."""
    counted, fitted = [], []
    for click in clicks:
        click |= {"list": click["id"]}
        client.teach([click | {"id": f"{click['id']}-view", "chosen": []}])
        asked = {
            "user": click["user"],
            "task": click["task"],
            "offers": click["shown"],
            "time": click["time"],
        }
        before, started = client.call("/v1/rank", asked)["offers"], time.perf_counter()
        client.call("/v1/events", {"events": [click]})
        while client.call("/v1/rank", asked)["offers"] == before:
            pass
        counted.append(time.perf_counter() - started)
        while (status := client.call("/admin/status"))["lag"] or status["stale_models"]:
            time.sleep(0.01)
        fitted.append(time.perf_counter() - started)
    return counted, fitted


def main():
    events = busiest_shopper()
    with fresh_server() as server:
        client = client_of(server)
        client.teach(events[:-20])
        counted, fitted = click_delays(client, events[-20:])
        report(f"click to changed ranking, after {len(events)} lists", 1000 * median(counted), unit="ms")
        report("click to refreshed model", 1000 * median(fitted), unit="ms")

        processes = [psutil.Process(server.process.pid), *server.children()]
        before = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(IDLE_S)
        used = sum(sum(process.cpu_times()[:2]) for process in processes) - before
        report("idle: share of a core", 100 * used / IDLE_S, unit="%")
        report(
            "idle: resident memory of all four processes",
            sum(p.memory_info().rss for p in processes) / 1e6,
            unit="MB",
        )
