"""Fitting and scoring beside LightGBM, on the same features and one thread."""

import time
import timeit
from functools import partial

import lightgbm
import msgspec
import numpy as np

from benchmarks.rig import interleaved, report, split_log
from cartwise_models import layers
from cartwise_models.boosting import Layer
from cartwise_models.curves import NO_WEIGHTS, STARTING, encode, scores, tables, terms
from cartwise_models.evaluation.contest import Pupil, measures
from cartwise_models.evaluation.holdout import by_shopper, query_of
from cartwise_models.events import Choice, Event
from cartwise_models.features import FEATURES
from cartwise_models.lists import steps
from cartwise_models.paper import ablation
from cartwise_models.paper.priorities import Study
from cartwise_models.rankboost.corrective import Choices
from cartwise_models.rankboost.stumps import boost
from tests.models.learning.simulated import member_of, searches

# The settings of the outside baseline, whose early stopping is used too.
LAMBDARANK = {"objective": "lambdarank", "verbose": -1, "num_threads": 1, "learning_rate": 0.05, "seed": 0}
NEAR = 0.005


def processor_seconds(call):
    started = time.process_time()
    call()
    return time.process_time() - started


def race(ours, theirs):
    times = interleaved({call: partial(processor_seconds, call) for call in (ours, theirs)})
    return times[ours], times[theirs]


def served_codes(member, population, query):
    personal = layers.Personal(departure=layers.fit_personal(member, population, layers.Personal()).departure)
    reading = member.counters.read(query)
    sizes = np.array([len(query.offers)])
    joined = layers.Others(member.name, population, personal).values(reading.codes, reading.traits, sizes)
    return layers.with_joined(reading.codes, joined)


def population_fit(name):
    history, test = split_log(name)
    log = by_shopper(msgspec.convert(history, list[Event]))
    members = {user: Pupil(user, steps(events)).member for user, events in log.items()}
    population, batch, codes = layers.prepare(list(members.values()))
    tests = msgspec.convert(test[:: -(-len(test) // 2000)], list[Choice])
    test_codes = [served_codes(members[each.user], population, query_of(each)) for each in tests]
    bounds, test_codes = np.cumsum(list(map(len, test_codes)))[:-1], np.concatenate(test_codes)

    def ndcg(scored):
        orders = (np.argsort(-each, kind="stable") for each in np.split(scored, bounds))
        return np.mean(
            [
                measures(query_of(each), order, set(each.chosen))[1]
                for each, order in zip(tests, orders, strict=True)
            ]
        )

    def ours():
        return Layer(codes, STARTING, layers.POPULATION_FREEDOM).fit(
            Choices(batch.sizes, batch.strengths), NO_WEIGHTS
        )

    def theirs():
        cut = len(batch.sizes) * 85 // 100
        row = batch.starts[cut]
        train = lightgbm.Dataset(codes[:row], batch.picked[:row], group=batch.sizes[:cut])
        check = lightgbm.Dataset(codes[row:], batch.picked[row:], group=batch.sizes[cut:])
        stop = lightgbm.early_stopping(40, verbose=False)
        return lightgbm.train(LAMBDARANK | {"eval_at": [10]}, train, 400, [check], callbacks=[stop])

    def hurried(trees):
        return lightgbm.train(LAMBDARANK, lightgbm.Dataset(codes, batch.picked, group=batch.sizes), trees)

    forest = theirs()
    quality = ndcg(forest.predict(test_codes))
    report(f"{name}: NDCG@10", ndcg(scores(tables(STARTING + ours()), test_codes)), quality)
    report(f"{name}: population fit, beside early stopping", *race(ours, theirs), "s")
    # The sternest reading: LightGBM is told beforehand how few trees come near enough.
    counts = range(5, forest.num_trees(), 5)
    enough = (n for n in counts if ndcg(forest.predict(test_codes, num_iteration=n)) >= quality - NEAR)
    trees = next(enough, forest.num_trees())
    report(f"{name}: the same, beside just {trees} trees", *race(ours, partial(hurried, trees)), "s")
    whole = partial(layers.fit_population, list(members.values()), layers.Population())
    report(f"{name}: our fit with decoding, crowd and choice model", processor_seconds(whole), unit="s")
    return forest


def ablations():
    study = Study(member_of(searches(0, 50, "brand")), layers.Population())
    # Random values fill the features that a lone shopper lacks, so that all 25 models have work to do.
    noise = np.random.default_rng(0).poisson(0.5, study.features.shape)
    features = np.where(np.ptp(study.features, axis=0) > 0, study.features, noise)
    picked, sizes = study.batch.picked, study.batch.sizes

    def ours():
        lists = np.arange(len(sizes)).repeat(sizes)
        boost(features, picked.astype(int), lists, ablation.ABLATIONS, ablation.ROUNDS, ablation.THRESHOLDS)

    def theirs():
        for allowed in ablation.ABLATIONS.T:
            data = lightgbm.Dataset(features[:, allowed], picked, group=sizes)
            lightgbm.train(LAMBDARANK | {"num_leaves": 2}, data, ablation.ROUNDS)

    report(f"25 ablation models of {ablation.ROUNDS} stumps, on 50 lists of 20", *race(ours, theirs), "s")


def scoring(forest):
    values = np.abs(np.random.default_rng(0).standard_normal((len(FEATURES), 100)))
    codes, curves = encode(values), tables(STARTING)
    rows = codes.astype(np.float32)
    calls = (lambda: terms(curves, codes).sum(axis=1)), (lambda: forest.predict(rows, num_threads=1))
    ours, theirs = race(*(partial(timeit.timeit, call, number=1000) for call in calls))
    report(f"Scoring 100 offers, beside {forest.num_trees()} trees", ours, theirs, "ms")


def main():
    forests = [population_fit(name) for name in ("grocery", "films")]
    ablations()
    scoring(forests[0])
