"""Ranking as the paper and its two baselines do: a weighted sum of features scaled to 0..1."""

from functools import lru_cache

import numpy as np

from cartwise_models.arrays import Bools, Floats
from cartwise_models.features.history import Reading
from cartwise_models.features.paper import TABLE_I, own_evidence, table_values
from cartwise_models.morl.weights import draw_weights, scale
from cartwise_models.paper.priorities import Priorities
from cartwise_models.preferences import Preference
from cartwise_models.ranking import Ranking
from cartwise_models.reasons import MOST_REASONS, Reason

RUNS = 1000
_DIRECTIONS = np.array([feature.direction for feature in TABLE_I])


@lru_cache(maxsize=1000)
def mean_weights(levels: tuple[int, ...]) -> Floats:
    """The mean of the paper's runs, each of which draws its weights at random under the priority order."""
    tiers = np.array(levels)
    means = draw_weights(tiers, RUNS, np.random.default_rng(0)).mean(axis=0)
    # Preferences of one level differ by chance alone.
    weights: Floats = (np.bincount(tiers, means) / np.bincount(tiers))[tiers]
    return weights


def scaled_features(reading: Reading, priorities: Priorities) -> Floats:
    """Table I in 0..1, where higher is better. Shape: (offers, 20)."""
    own = own_evidence(reading)
    return scale(
        table_values(own, reading.traits, reading.setting, priorities.similar, priorities.brands)
        * _DIRECTIONS
    )


def rank_by_weights(reading: Reading, priorities: Priorities, dismissed: Bools, *, one_draw: bool) -> Ranking:
    """With `one_draw`, the weights are those of a single run, seeded by the offers."""
    columns, levels = list(priorities.levels), np.array(list(priorities.levels.values()))
    scaled = scaled_features(reading, priorities)[:, columns]
    if one_draw:
        weights = draw_weights(levels, 1, np.random.default_rng(reading.traits.offers))[0]
    else:
        weights = mean_weights(tuple(levels.tolist()))
    rewards, features = scaled * weights, [TABLE_I[column] for column in columns]

    def reasons(index: int) -> list[Reason]:
        leading = np.argsort(-rewards[index], kind="stable")[:MOST_REASONS].tolist()
        terms = [(features[place], float(rewards[index, place])) for place in leading]
        return [Reason(feature.name, feature.label, weight) for feature, weight in terms if weight > 0]

    return Ranking(rewards, scaled, tuple(feature.name for feature in features), levels, dismissed, reasons)


def describe(priorities: Priorities) -> list[Preference]:
    """The important features in priority order, each with its mean weight."""
    weights = mean_weights(tuple(priorities.levels.values())).tolist()
    return [
        Preference(
            TABLE_I[column].name, TABLE_I[column].label, weight, "learned", _summary(priorities, column), None
        )
        for column, weight in zip(priorities.levels, weights, strict=True)
    ]


def _summary(priorities: Priorities, column: int) -> str:
    if column not in priorities.disparities:
        return "Used until some feature proves important"
    fall = priorities.disparities[column]
    return f"Precision falls by {fall:.3f} without it" if fall else "Its category matters"
