"""The service over HTTP, beside the bare service."""

import asyncio
import csv
import gzip
import multiprocessing
import random
import re
import time
import uuid
from functools import cache
from itertools import cycle
from statistics import median, quantiles

import aiohttp
import orjson

from benchmarks.rig import (
    SHARED,
    bare_server,
    client_of,
    fresh_server,
    interleaved,
    report,
    seconds,
    split_log,
)


@cache
def catalogue_titles():
    with gzip.open(SHARED / "data" / "catalogue.csv.gz", "rt", encoding="utf-8") as feed:
        return [row["name"] for row in csv.DictReader(feed) if row["name"]]


def unseen_offers(rng, count):
    """Real shops' long titles, each with an id and a model number that the server has not met."""
    return [
        {
            "id": f"shop.example/{(number := uuid.UUID(int=rng.getrandbits(128)).hex[:10])}",
            "title": f"{title} {number}",
            "brand": re.split(r"\W", title)[0] or "None",
            "price": round(rng.uniform(5, 900), 2),
            "currency": "USD",
            "rating": round(rng.uniform(3, 5), 1),
            "reviews": rng.randrange(5000),
        }
        for title in rng.sample(catalogue_titles(), count)
    ]


def rank_ms(client, lists):
    return [1000 * seconds(client.rank, event) for event in lists]


def learn_and_rank(start_server, log):
    history, test = split_log(log)
    with start_server() as server:
        client, rng = client_of(server), random.Random(0)
        figures = {"learn_s": seconds(client.teach, history), "rank_p50_ms": median(rank_ms(client, test))}
        for count in (100, 300):
            lists = [event | {"shown": unseen_offers(rng, count)} for event in test[:200]]
            figures[f"rank of {count} unseen offers, ms"] = median(rank_ms(client, lists))
        return figures | {
            "ranks a second, 16 clients": asyncio.run(saturate(server.url, client.headers, test))
        }


async def saturate(url, headers, lists, clients=16, duration_s=3):
    bodies = cycle(
        [orjson.dumps({"user": e["user"], "task": e["task"], "offers": e["shown"]}) for e in lists[:2000]]
    )
    deadline = time.monotonic() + duration_s

    async def ask(session):
        answered = 0
        while time.monotonic() < deadline:
            async with session.post("/v1/rank", data=next(bodies)) as answer:
                await answer.read()
            answered += 1
        return answered

    async with aiohttp.ClientSession(url, headers=headers, raise_for_status=True) as session:
        return sum(await asyncio.gather(*(ask(session) for _ in range(clients)))) / duration_s


def rank_p99_during_ingest(start_server):
    history, test = split_log("grocery")
    with start_server() as server:
        # A process of its own, so that the sender's JSON does not hold up the timing client.
        sender = multiprocessing.get_context("fork").Process(target=client_of(server).teach, args=(history,))
        sender.start()
        client, lists, waits = client_of(server), cycle(test), []
        while sender.is_alive():
            waits += rank_ms(client, [next(lists)])
            time.sleep(0.005)
        return quantiles(waits, n=100)[-1]


def main():
    servers = {"ours": fresh_server, "bare": bare_server}
    for log in ("grocery", "films"):
        found = interleaved(
            {name: lambda s=start, log=log: learn_and_rank(s, log) for name, start in servers.items()}
        )
        for figure, ours in found["ours"].items():
            report(f"{log}: {figure}", ours, found["bare"][figure])
    found = interleaved({name: lambda s=start: rank_p99_during_ingest(s) for name, start in servers.items()})
    report("grocery: rank's 99th percentile during ingest and training", found["ours"], found["bare"], "ms")
