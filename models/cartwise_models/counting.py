"""How one list changes each of a shopper's tallies."""

from functools import lru_cache

import numpy as np

from cartwise_models import taste, usage
from cartwise_models.arrays import Bools, Floats, Ints
from cartwise_models.features.history import LOG_PRICE_SUM, PASSED, PRICES, RECENT, Reading
from cartwise_models.goals import MAX_GOAL_PICKS, Goal
from cartwise_models.tally import Tally

MAX_TASTES = 4000
MAX_TASK_KEYS = 700
# Tastes drift, so what was learned fades with each list: in a task's tally, with each list of that task.
TASTE_KEPT = 0.998
TASK_KEPT = np.array([0.99, 0.98, 0.85, 0.98, 0.9, 0.9], np.float32)


@lru_cache(maxsize=128)
def _layout(size: int) -> tuple[Ints, Floats]:
    """The owners and priors of two keys for each offer: first all the offers' own, then their brands'."""
    return np.tile(np.arange(size), 2), np.repeat([taste.OFFER_PRIOR, taste.BRAND_PRIOR], size)


def count_tastes(reading: Reading, surprise: taste.Surprise, tastes: Tally, task: Tally, rows: Ints) -> None:
    """Brands, shops and words over all tasks; offers and brands within the task, whose `rows` are given."""
    traits, size = reading.traits, reading.traits.size
    owners, priors = _layout(size)
    surprise.update(task, rows[: 2 * size], owners, priors)

    keys = np.concatenate([traits.brands, traits.shops, traits.words])
    priors = np.full(len(keys), taste.WORD_PRIOR * max(1, len(traits.words) / size / taste.TELLING_WORDS))
    priors[: 2 * size] = taste.BRAND_PRIOR
    owners = np.concatenate([owners, owners[:size].repeat(traits.word_counts)])
    tastes.values *= TASTE_KEPT
    surprise.update(tastes, tastes.admit(keys), owners, priors)
    tastes.trim(MAX_TASTES, tastes.values[:, taste.INFORMATION])


def count_habit(reading: Reading, picked: Bools, task: Tally, rows: Ints) -> None:
    """Which of the task's offers were picked or passed over, at what prices, and what the picks cost."""
    size, log_cost = reading.traits.size, reading.facts.log_cost
    priced = log_cost == log_cost
    news = np.zeros((size, len(TASK_KEPT)), np.float32)
    news[:, RECENT], news[:, PASSED], news[:, PRICES] = picked, ~picked, priced
    news[:, LOG_PRICE_SUM] = np.where(priced, log_cost, 0)
    task.values *= TASK_KEPT
    task.values[rows[:size]] += news
    for pick in picked.nonzero()[0].tolist():
        task.values[rows[2 * size + pick], PRICES:] += news[pick, PRICES:]
    if len(task.keys) > MAX_TASK_KEYS:
        task.trim(
            MAX_TASK_KEYS,
            task.values[:, [taste.INFORMATION, RECENT]].sum(axis=1) + task.values[:, PRICES] / 10,
        )


def count_usage(reading: Reading, picked: Bools, goal: Goal, tally: Tally, list_number: int) -> None:
    """The picks' traits and contexts, their pairs with the goal's earlier picks, and pairs of tasks."""
    traits, setting = reading.traits, reading.setting
    heads, task = traits.heads[picked], int(setting.contexts[0])
    keys = [
        heads.ravel(),
        traits.words[picked.repeat(traits.word_counts)],
        usage.together(setting.contexts[setting.contexts != 0], heads[:, 0]).ravel(),
        usage.together(setting.partners, heads[-MAX_GOAL_PICKS:, 0]).ravel(),
        np.array([] if task in goal.tasks else [task ^ earlier for earlier in goal.tasks], np.uint32),
    ]
    usage.count(tally, np.concatenate(keys), list_number)
    goal.add(task, heads[-MAX_GOAL_PICKS:].tolist())
