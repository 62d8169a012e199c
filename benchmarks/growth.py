"""What ten times the shoppers, or ten times one shopper's history, does to time and memory."""

import json
import re
import subprocess
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

import psutil

from benchmarks.laptop import busiest_shopper
from benchmarks.rig import SHARED, client_of, fresh_server, interleaved, report, seconds, split_log
from benchmarks.service import rank_ms
from tests.made_up import choice


def redis_bytes(server):
    return float(
        re.search(r"^cartwise_redis_memory_bytes (\S+)", server.call("GET", "/admin/metrics"), re.M)[1]
    )


def resident_mb(server):
    """By role. Redis is counted apart."""
    roles = {"service": psutil.Process(server.process.pid)} | {
        child.cmdline()[-1]: child for child in server.children()
    }
    return {role: round(roles[role].memory_info().rss / 1e6) for role in ("service", "consumer", "trainer")}


def as_others(events, copy):
    return [event | {"user": f"{event['user']}/{copy}"} for event in events]


def years_later(events, years):
    return [
        event
        | {"id": f"{event['id']}/{years}", "goal": f"{event.get('goal')}/{years}"}
        | {"time": (datetime.fromisoformat(event["time"]) + timedelta(weeks=53 * (years - 10))).isoformat()}
        for event in events
    ]


def soak():
    """The whole grocery log ten times over, each time as other shoppers."""
    history, test = split_log("grocery")
    events = history + test
    with fresh_server() as server, fresh_server() as small:
        clients = client_of(server), client_of(small)
        for copy in range(10):
            taught = seconds(clients[0].teach, as_others(events, copy)) / len(events)
            rank_ms(clients[0], as_others(test[:3000], copy))
            print(f"  after {copy + 1:2} × grocery, resident MB: {resident_mb(server)}", flush=True)
        first = seconds(clients[1].teach, as_others(events, copy)) / len(events)
        report("ten times the shoppers: learning, an event", 1e3 * taught, 1e3 * first, "ms")
        lists = as_others(test[:3000], copy)
        ranked = interleaved({each: lambda each=each: median(rank_ms(each, lists)) for each in clients})
        report("ten times the shoppers: rank", *ranked.values(), "ms")
        report(
            "Redis at ten times grocery, a list", redis_bytes(server) / (10 * len(events)) / 1000, unit="KB"
        )


def last_of_years(years):
    events = busiest_shopper()
    with fresh_server() as server:
        client = client_of(server)
        *earlier, last = (years_later(events, year) for year in range(years))
        client.teach([event for year in earlier for event in year] + last[:-100])
        applied = [
            1000 * seconds(client.call, "/v1/events?wait=true", {"events": [event]}) for event in last[-100:]
        ]
        server.settle()
        return {"an event, until applied": median(applied), "rank": median(rank_ms(client, last[-300:]))}


def bytes_a_list(events):
    with fresh_server() as server:
        empty = redis_bytes(server)
        client_of(server).teach(events)
        return (redis_bytes(server) - empty) / len(events)


def saved_page_lists():
    """One shopper's click on each saved listing, as the extension reads it."""
    reader = ["npm", "--prefix", Path(__file__).parents[1] / "extension", "run", "-s", "read-pages", "--"]
    output = subprocess.run([*reader, SHARED / "data" / "pages"], capture_output=True, check=True).stdout
    listings = [page for page in map(json.loads, output.splitlines()) if page["kind"] == "listing"]
    return [
        choice("ana", number, 60 * number, page.get("task") or "shop", 1, page["offers"])
        for number, page in enumerate(listings)
    ]


def main():
    found = interleaved({years: lambda years=years: last_of_years(years) for years in (1, 10)})
    for figure, long in found[10].items():
        report(f"ten times the history: {figure}", long, found[1][figure], "ms")
    history, test = split_log("films")
    report("Redis on films, a list", bytes_a_list(history + test) / 1000, unit="KB")
    report("Redis on the saved pages, a list", bytes_a_list(saved_page_lists()) / 1000, unit="KB")
    soak()
