"""The paper's Tables III to V: each shopper's precision as the training share, T and k vary.

Precision is its equation 4. The offers retrieved for a task are those that come first under any of 1,000
draws of the weights, which is where its runs of Q-learning converge.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

import numpy as np

from cartwise_models.arrays import Floats
from cartwise_models.evaluation.contest import Contest, Plan, Track, silently
from cartwise_models.evaluation.holdout import Log, contests, query_of
from cartwise_models.events import Choice
from cartwise_models.features.paper import VISIBLE
from cartwise_models.morl.weights import draw_weights
from cartwise_models.paper.priorities import Priorities
from cartwise_models.paper.weighting import RUNS, scaled_features

SHARES = 0.5, 0.6, 0.7, 0.8
THRESHOLDS = 0, 0.01, 0.03, 0.05
KS = 1, 3, 5

# By column, then by shopper.
Table = dict[str, dict[str, float]]


def paper_tables(log: Log, plan: Plan, track: Track = silently) -> dict[str, Table]:
    """As in the paper, the second and the third average over the four training shares."""
    cells: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    for share in SHARES:
        for contest, tests in contests(log, replace(plan, share=share), track, f"{share:.0%}: "):
            settings = {("Table III: training share", f"{share:.0%} paper"): (plan.threshold, plan.k)}
            settings |= {("Table IV: threshold", f"T = {each}"): (each, plan.k) for each in THRESHOLDS}
            settings |= {("Table V: ablation's measure", f"P@{each}"): (plan.threshold, each) for each in KS}
            found = {cell: contest.study.priorities(*setting) for cell, setting in settings.items()}
            entries = {cell: (each, _draws(tuple(each.levels.values()))) for cell, each in found.items()}
            for name, weights in (
                ("equal-weights", np.ones((len(VISIBLE), 1))),
                ("no-order", _draws((0,) * len(VISIBLE))),
            ):
                entries["Table III: training share", f"{share:.0%} {name}"] = Priorities(), weights
            precisions = _precisions(contest, tests, list(entries.values()))
            for cell, precision in zip(entries, precisions, strict=True):
                cells[*cell, contest.pupil.name].append(precision)
    tables: dict[str, Table] = {}
    for (title, column, shopper), values in cells.items():
        tables.setdefault(title, {}).setdefault(column, {})[shopper] = round(fmean(values), 4)
    return tables


@lru_cache(maxsize=200)
def _draws(levels: tuple[int, ...]) -> Floats:
    """Shape: (preferences, runs)."""
    return draw_weights(np.array(levels), RUNS, np.random.default_rng(0)).T


def _precisions(
    contest: Contest, tests: Sequence[Choice], entries: Sequence[tuple[Priorities, Floats]]
) -> list[float]:
    precisions, counters = [], contest.pupil.shopper.counters
    for choice in tests:
        # The entries differ in their preferences only, so the first one's features serve them all.
        scaled = scaled_features(counters.read(query_of(choice)), entries[0][0])
        chosen = np.array([offer.id in choice.chosen for offer in choice.shown])
        firsts = ((scaled[:, list(each.levels)] @ weights).argmax(axis=0) for each, weights in entries)
        precisions.append([chosen[np.unique(retrieved)].mean() for retrieved in firsts])
    means: list[float] = np.mean(precisions, axis=0).tolist()
    return means
