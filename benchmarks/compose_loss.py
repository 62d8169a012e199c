"""What composing's approximations lose, against exact answers."""

import random
from datetime import UTC, datetime
from itertools import combinations
from statistics import fmean
from unittest.mock import patch

import msgspec
import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import lil_array

from benchmarks.compose_shop import PAPER_OFFERS, TASKS, catalogue, history, usual_total
from benchmarks.rig import report
from cartwise_models.candidates.seen import Seen, Visit
from cartwise_models.candidates.shared import SharedShelf
from cartwise_models.candidates.shelf import Shelf, Sighting
from cartwise_models.candidates.sources import Sources
from cartwise_models.events import Choice, Money, Offer
from cartwise_models.layers import Member, Personal, Population, fit_personal, fit_population
from cartwise_models.lists import steps
from cartwise_models.methods import Ranker
from cartwise_models.morl import options, qlearning
from cartwise_models.morl.composer import compose
from cartwise_models.morl.mdp import Mdp
from cartwise_models.morl.planner import Planner
from cartwise_models.morl.request import ComposeRequest, TaskRequest
from cartwise_models.shopper import Shopper


def random_mdp(rng, tasks, offers, *, patterns):
    """Worth has unit spread and rises with cost. Offers of one brand, of eight, earn 0.3 a pair."""
    costs = [rng.lognormal(9, 0.6, offers).round() for _ in range(tasks)]
    rewards = [((np.log(cost) - 9) + rng.normal(0, 0.8, offers))[:, None] for cost in costs]
    brands = [rng.integers(8, size=offers) for _ in range(tasks)]
    pairs = {(a, b): 0.3 * (brands[a][:, None] == brands[b]) for a, b in combinations(range(tasks), 2)}
    identities = [np.arange(offers) + task * offers for task in range(tasks)]
    return Mdp(rewards, costs, identities, round(0.8 * tasks * np.exp(9)), pairs if patterns else {}), brands


def optimum(mdp, brands):
    """By integer programming: a variable for each offer, and for each brand and count of its offers."""
    tasks, offers = len(mdp.costs), len(mdp.costs[0])
    counts = np.tile(np.arange(tasks + 1), 8)
    worths = np.concatenate([*(each[:, 0] for each in mdp.rewards), 0.3 * counts * (counts - 1) / 2])
    rows = lil_array((tasks + 17, len(worths)))
    for task in range(tasks):
        rows[task, task * offers : (task + 1) * offers] = 1
    for brand in range(8):
        own = slice(tasks * offers + brand * (tasks + 1), tasks * offers + (brand + 1) * (tasks + 1))
        rows[tasks + brand, own] = 1
        rows[tasks + 8 + brand, own] = -np.arange(tasks + 1)
        rows[tasks + 8 + brand, : tasks * offers] = np.concatenate(brands) == brand
    rows[-1, : tasks * offers] = np.concatenate(mdp.costs)
    sums = [1] * (tasks + 8) + [0] * 8
    limits = LinearConstraint(rows, [*sums, 0], [*sums, mdp.budget])
    return -milp(
        -worths, constraints=limits, integrality=1, bounds=Bounds(0, 1), options={"mip_rel_gap": 0}
    ).fun


def planner_loss(tasks, offers, cases=10):
    rng, losses, proofs = np.random.default_rng(0), [], []
    for _ in range(cases):
        mdp, brands = random_mdp(rng, tasks, offers, patterns=True)
        plan = Planner(mdp, np.ones(1)).best()
        losses.append(max(0, 1 - plan.worth / optimum(mdp, brands)))
        proofs.append(plan.proved)
    what = f"Planner, {tasks} tasks of {offers}, {sum(proofs)}/{cases} proved"
    report(f"{what}: mean worth lost", 100 * round(fmean(losses), 6), unit="%")
    report(f"{what}: most worth lost", 100 * round(max(losses), 6), unit="%")


def q_learning_loss(offers, cases=10):
    rng, losses = np.random.default_rng(0), []
    for _ in range(cases):
        mdp, _ = random_mdp(rng, 5, offers, patterns=False)
        planner = Planner(mdp, np.ones(1))
        runs = qlearning.learn(mdp, np.ones((100, 1)), rng, discount=1).picks
        losses.append(1 - fmean(planner.worth(tuple(picks)) for picks in runs) / planner.best().worth)
    report(f"A Q-learning run, 5 tasks of {offers}, a budget: mean worth lost", 100 * fmean(losses), unit="%")


def trained_shoppers(offers):
    """Each shopper's ranker, with the sources of their bundles."""
    events = msgspec.convert(list(history(offers)), list[Choice])
    now = datetime.now(UTC).timestamp()
    shelf = Shelf(
        "catalogue", (Sighting(msgspec.convert(each, Offer), now, each["category"]) for each in offers)
    )
    members, seen = [], []
    for name in sorted({event.user for event in events}):
        shopper, own = Shopper(), [event for event in events if event.user == name]
        snapshots = [snapshot for step in steps(own) if (snapshot := shopper.apply(step))]
        members.append(Member(name, shopper.counters, shopper.decisions, snapshots))
        seen.append(Seen(Visit.of(event, lambda event=event: event.shown) for event in own))
    population = fit_population(members, Population())
    for member, own in zip(members, seen, strict=True):
        personal = fit_personal(member, population, Personal())
        ranker = Ranker(member.name, member.counters, member.decisions, population, personal)
        yield ranker, Sources(member.name, own, shelf, SharedShelf([]))


def shortlist_loss(requests=5):
    """Both first bundles are scored on the whole lists, without patterns."""
    rng, now = random.Random(0), datetime.now(UTC)
    losses, places = [], []
    for ranker, sources in trained_shoppers(list(catalogue(PAPER_OFFERS))):
        ranker.patterns = lambda first, second: None
        for _ in range(requests):
            tasks = rng.sample(TASKS, 5)
            budget = Money(usual_total(tasks) * rng.uniform(0.5, 1), "USD")
            request = ComposeRequest([TaskRequest(task) for task in tasks], budget, count=1)
            [ours] = compose(request, now, ranker, sources=sources).bundles
            with patch.object(options, "MOST_RANKED", 10**9):
                [best] = compose(request, now, ranker, sources=sources).bundles
                wholes = options.gather(request, now, ranker.rank, sources, ()).options
            worth = 0
            for offer, whole in zip(ours.offers, wholes, strict=True):
                scores = whole.ranking.scores
                score = scores[[each.id for each in whole.query.offers].index(offer.id)]
                worth += score
                places.append(np.mean(scores > score))
            average = sum(whole.ranking.scores.mean() for whole in wholes)
            losses.append((best.score - worth) / (best.score - average))
    report("Shortlist of 2,160: lead over an average bundle that is lost", 100 * fmean(losses), unit="%")
    report("Shortlist: offers that outscore a pick, budget aside, median", 100 * np.median(places), unit="%")


def main():
    shortlist_loss()
    for tasks, offers in ((5, 100), (10, 64), (20, 64)):
        planner_loss(tasks, offers)
    for offers in (20, 100):
        q_learning_loss(offers)
