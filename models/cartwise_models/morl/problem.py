"""The decision process for some tasks' options, with names for what its numbers mean."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, pairwise

import numpy as np

from cartwise_models.arrays import Floats, Ints
from cartwise_models.candidates.lexicon import COLOURS
from cartwise_models.candidates.stock import digest
from cartwise_models.methods import Query
from cartwise_models.morl.mdp import Mdp, Picks
from cartwise_models.morl.money import UNITS
from cartwise_models.morl.options import Options, identities
from cartwise_models.text import split

# Beside the learned objectives, and unweighted in a score. As rewards, cost and shops are negative.
PLAIN_OBJECTIVES = ("total_cost", "mean_rating", "shop_count")
PATTERNS = "patterns"
LONG_TITLE_WORDS = 8
MAX_OFFER_PAIRS = 2_000_000

Patterns = Callable[[Query, Query], Floats | None]


class Problem:
    def __init__(
        self, options: Sequence[Options], budget: float | None, *, scaled: bool, patterns: Patterns | None
    ) -> None:
        """With `scaled`, rewards are the paper's features; else the score's terms, and plain ones."""
        pairs: dict[tuple[int, int], Floats] = {}
        self.is_whole = True
        if patterns:
            fewer = _few_enough_to_pair(options)
            if pairs := _pair_worths(fewer, patterns):
                options, self.is_whole = fewer, fewer is options
        self.options = options
        first = options[0].ranking
        self.priority: Ints = np.asarray(first.priority, dtype=np.intp)
        self.learned = len(first.objectives)
        self.objectives = (*first.objectives, *(() if scaled else PLAIN_OBJECTIVES))
        costs = [_known_costs(each) for each in options]
        rewards = [
            each.ranking.scaled[each.places].astype(float)
            if scaled
            else _with_plain(each, cost, len(options))
            for each, cost in zip(options, costs, strict=True)
        ]
        if budget is None:
            self.mdp = Mdp(rewards, [0 * cost for cost in costs], identities(options), math.inf, pairs)
        else:
            self.mdp = Mdp(rewards, costs, identities(options), round(budget * UNITS), pairs)

    @cached_property
    def shops(self) -> list[Ints]:
        return [each.facts["shop"].view(np.int64) for each in self.options]

    @cached_property
    def looks(self) -> Ints:
        """For the offers of all tasks, numbers that are equal where two differ only in colour or price."""
        titles = [each.query.offers[place].title for each in self.options for place in each.places.tolist()]
        looks: Ints = np.array(list(map(_look, titles))) ^ np.concatenate(self.shops)
        return looks

    def weights(self, learned: Floats, **plain: float) -> Floats:
        return np.append(learned, [plain.get(name, 0) for name in self.objectives[self.learned :]])

    def pattern_weight(self, weights: Floats) -> float:
        return float(weights[self.objectives.index(PATTERNS)]) if self.mdp.patterns else 0.0

    def shop_count(self, picks: Picks) -> int:
        return len({shops.item(pick) for shops, pick in zip(self.shops, picks, strict=True)})

    def rewards(self, picks: Picks) -> Floats:
        """A bundle's reward vector, with what only a whole bundle has. Shape: (objectives,)."""
        rewards = self.mdp.reward(picks)
        if self.mdp.patterns:
            rewards[self.objectives.index(PATTERNS)] += self.mdp.pattern(picks)
        if len(rewards) > self.learned:
            rewards[-1] = -self.shop_count(picks)
        return rewards.round(9)


@lru_cache(maxsize=10_000)
def _look(title: str) -> int:
    words = split(title)
    if not COLOURS.isdisjoint(words) and len(words) >= LONG_TITLE_WORDS:
        # A colour brings its shade and its own article number: "Sea Blue (DAY15SEB)".
        words = split(title.partition("(")[0])
        words = [word for word, following in pairwise([*words, ""]) if following not in COLOURS]
    return digest(" ".join(word for word in words if word not in COLOURS)) >> 1


def _known_costs(options: Options) -> Floats:
    """Without a budget a cost can be unknown. It then counts as the task's highest."""
    return np.where(np.isnan(options.costs), np.fmax.reduce(options.costs, initial=0), options.costs)


def _with_plain(options: Options, costs: Floats, tasks: int) -> Floats:
    plain = (-costs / UNITS, options.facts["trusted_rating"] / tasks, np.zeros(len(costs)))
    return np.column_stack([options.ranking.rewards[options.places], *plain])


def _few_enough_to_pair(options: Sequence[Options]) -> Sequence[Options]:
    """If the pairs of offers are too many, each task's best and its cheapest."""
    sizes = [len(each.places) for each in options]
    if sum(a * b for a, b in combinations(sizes, 2)) <= MAX_OFFER_PAIRS:
        return options
    size = math.isqrt(MAX_OFFER_PAIRS // math.comb(len(options), 2))
    fewer = []
    for each in options:
        scores, by_cost = each.ranking.scores[each.places], np.argsort(each.costs, kind="stable")
        unbeaten = by_cost[scores[by_cost] >= np.maximum.accumulate(scores[by_cost])]
        wanted = [*by_cost[: len(options)], *unbeaten[::-1][: size // 2], *np.argsort(-scores, kind="stable")]
        fewer.append(each.only(np.sort(list(dict.fromkeys(wanted))[:size])))
    return fewer


def _pair_worths(options: Sequence[Options], patterns: Patterns) -> dict[tuple[int, int], Floats]:
    queries = [each.as_query() for each in options]
    worths = ((a, b, patterns(queries[a], queries[b])) for a, b in combinations(range(len(queries)), 2))
    return {(a, b): worth.astype(float) for a, b, worth in worths if worth is not None and worth.any()}
