"""Composing over HTTP beside ranking, and Q-learning as arrays beside plain Python."""

import random
import time
from statistics import median

import numpy as np
import psutil

from benchmarks.compose_shop import PAPER_OFFERS, TASKS, catalogue, history, usual_total
from benchmarks.rig import client_of, fresh_server, interleaved, report, seconds
from cartwise_models.morl import qlearning
from cartwise_models.morl.mdp import Mdp
from cartwise_models.morl.weights import draw_weights
from tests.made_up import choice

REQUESTS = 30


def upload(server, offers):
    parts = range(0, len(offers), 5000)
    for number, start in enumerate(parts):
        part = {"upload": str(len(offers)), "number": number, "offers": offers[start : start + 5000]}
        server.call("POST", "/admin/catalogue/parts", part)
    server.call(
        "POST", "/admin/catalogue/feeds", {"name": "all", "upload": str(len(offers)), "parts": len(parts)}
    )


def over_http(size):
    offers, rng = list(catalogue(size)), random.Random(1)
    with fresh_server() as server:
        indexing = seconds(upload, server, offers)
        client = client_of(server)
        client.teach(list(history(offers)))

        def compose(count):
            tasks = rng.sample(TASKS, count)
            budget = {"amount": usual_total(tasks) * rng.uniform(0.5, 1), "currency": "USD"}
            body = {
                "user": "shopper0",
                "tasks": [{"task": task} for task in tasks],
                "budget": budget,
                "count": 10,
            }
            return 1000 * seconds(client.call, "/v1/compose", body)

        def rank(shown):
            body = {"user": "shopper0", "task": TASKS[0], "offers": shown}
            return 1000 * seconds(client.call, "/v1/rank", body)

        def click(number):
            event = choice("clicker", number, number, TASKS[0], 1, rng.sample(jackets, 30))
            return 1000 * seconds(client.call, "/v1/events?wait=true", {"events": [event]})

        first = compose(5)
        for _ in range(10):
            compose(20)
        jackets = offers[:: len(TASKS)]
        measures = {
            "rank": lambda: median(rank(jackets[:100]) for _ in range(REQUESTS)),
            "rank anew": lambda: median(rank(rng.sample(offers, 100)) for _ in range(REQUESTS)),
            5: lambda: median(compose(5) for _ in range(REQUESTS)),
            20: lambda: median(compose(20) for _ in range(REQUESTS // 3)),
        }
        service = psutil.Process(server.process.pid)

        def processor_ms(call, requests):
            """Of the service and the client. On a busy machine, waiting flatters the slower request."""
            before = sum(service.cpu_times()[:2]) + time.process_time()
            for _ in range(requests):
                call()
            return 1000 * (sum(service.cpu_times()[:2]) + time.process_time() - before) / requests

        measures["rank, cpu"] = lambda: processor_ms(lambda: rank(jackets[:100]), 10 * REQUESTS)
        measures["5, cpu"] = lambda: processor_ms(lambda: compose(5), REQUESTS)
        memory = service.memory_info().rss / 1e6
        found = interleaved(measures) | {"first": first, "indexing": indexing, "memory": memory}
        return found | {"event": median(map(click, range(200)))}


def one_run_in_plain_python(rewards, weights, rng):
    worths = [[sum(w * r for w, r in zip(weights, offer, strict=True)) for offer in task] for task in rewards]
    table = [[0.0] * len(task) for task in rewards] + [[0.0]]
    for _ in range(qlearning.EPISODES):
        for task, row in enumerate(table[:-1]):
            explores = rng.random() < qlearning.EXPLORATION
            action = rng.randrange(len(row)) if explores else row.index(max(row))
            row[action] = worths[task][action] + qlearning.DISCOUNT * max(table[task + 1])
    return [row.index(max(row)) for row in table[:-1]]


def q_learning(offers, tasks=5, sampled_runs=40):
    """Runs are alike, so plain Python is timed on a few and scaled to all."""
    rng = np.random.default_rng(0)
    rewards = [rng.random((offers, 6)) for _ in range(tasks)]
    mdp = Mdp(rewards, [np.zeros(offers)] * tasks, [np.arange(offers) + n * offers for n in range(tasks)])
    weights = draw_weights(np.arange(6), qlearning.RUNS, rng)
    lists, plain_rng = [each.tolist() for each in rewards], random.Random(0)

    def plain():
        return [one_run_in_plain_python(lists, each, plain_rng) for each in weights[:sampled_runs].tolist()]

    times = interleaved(
        {
            "arrays": lambda: seconds(qlearning.learn, mdp, weights, rng),
            "plain": lambda: seconds(plain) * qlearning.RUNS / sampled_runs,
        }
    )
    report(
        f"1,000 Q-learning runs, {offers} offers a task: plain beside ours",
        times["plain"],
        times["arrays"],
        "s",
    )


def main():
    for offers in (20, 100):
        q_learning(offers)
    paper, tenfold = over_http(PAPER_OFFERS), over_http(10 * PAPER_OFFERS)
    report("5 tasks, 10 bundles, beside a rank of 100 known offers", paper[5], paper["rank"], "ms")
    report("The same, beside a rank of 100 new offers", paper[5], paper["rank anew"], "ms")
    report("20 tasks beside 5", paper[20], paper[5], "ms")
    report("The same in processor time, beside known offers", paper["5, cpu"], paper["rank, cpu"], "ms")
    report("Ten times the catalogue, each in ranks", tenfold[5] / tenfold["rank"], paper[5] / paper["rank"])
    for figure, what, unit in (
        ("rank", "A rank of 100 known offers", "ms"),
        ("event", "An event, until applied", "ms"),
        ("first", "The first request", "ms"),
        ("indexing", "Uploading and indexing", "s"),
        ("memory", "The service's memory", "MB"),
    ):
        report(f"{what}, ten times the catalogue beside once", tenfold[figure], paper[figure], unit)
