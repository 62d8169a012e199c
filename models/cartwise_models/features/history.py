"""What a shopper's own counters say of each offer of a list."""

import numpy as np

from cartwise_models.arrays import Bools, Floats, Keys
from cartwise_models.curves import encode
from cartwise_models.features import ATTRIBUTES, COLUMN, OWN
from cartwise_models.query import Query, Setting
from cartwise_models.tally import Tally
from cartwise_models.taste import WEIGHT
from cartwise_models.text import NOTHING
from cartwise_models.usage import Usage

# A task's tally has a row for each offer, brand and currency. Its first two columns are a taste's.
# An offer's prices are those it was shown at, and a currency's those of the picks.
TASK_COLUMNS = 6
RECENT, PASSED, PRICES, LOG_PRICE_SUM = 2, 3, 4, 5
# Recent picks fade below 1, where a logarithm would hardly tell them from none.
_RECENT_GAIN = 5
# Prices that have faded to this weight are too old to compare with.
_FORGOTTEN = 1e-6

_COUNTS = slice(COLUMN["picks"], COLUMN["passed_over"] + 1)
_CONTEXTS = slice(COLUMN["day_picks"], COLUMN["place_picks"] + 1)
_ALWAYS = [COLUMN[name] for name in ("price", "discount", "position")]


class Reading:
    """One list as one shopper's counters see it. `kin` holds the brand and shop of each known partner."""

    def __init__(
        self, query: Query, setting: Setting, kin: Keys, usage: Tally, tastes: Tally, task: Tally
    ) -> None:
        self.query, self.setting = query, setting
        self.traits = traits = query.traits
        self.facts = facts = query.facts
        self.usage = Usage(usage, traits, setting)
        # With its currency in an offer's key, prices in two currencies are never compared.
        self.task_keys = np.concatenate([traits.offers ^ facts.currencies, traits.brands, facts.currencies])
        weights = tastes.get(traits.keys)[:, WEIGHT]
        self.word_tastes = weights[3 * traits.size :]
        # Shape: (features, offers), in the order of `OWN`.
        self.values = np.zeros((len(OWN), traits.size))
        self.values[: len(ATTRIBUTES)] = facts.attributes
        self._fill_history(task.get(self.task_keys).reshape(3, traits.size, TASK_COLUMNS), weights, kin)
        self.codes = encode(self.values)

    def _fill_history(self, in_task: Floats, weights: Floats, kin: Keys) -> None:
        values, usage, traits = self.values, self.usage, self.traits
        offers, brands, _ = in_task
        known = np.where(in_task[..., PRICES] > _FORGOTTEN, in_task[..., PRICES], np.nan)
        against_seen, _, against_paid = self.facts.log_cost - in_task[..., LOG_PRICE_SUM] / known
        values[COLUMN["usual_price"]], values[COLUMN["price_change"]] = against_paid, against_seen
        values[_COUNTS] = np.log1p([usage.offers, offers[:, RECENT] * _RECENT_GAIN, offers[:, PASSED]])
        values[COLUMN["offer_taste"]] = offers[:, WEIGHT]
        values[COLUMN["brand_picks"]] = np.log1p(usage.brands)
        heads = weights[: 3 * traits.size]
        tastes = np.array([heads[1::3], brands[:, WEIGHT], heads[2::3], traits.over_words(self.word_tastes)])
        tastes -= tastes.sum(axis=1, keepdims=True) / traits.size
        values[COLUMN["brand_taste"] : COLUMN["word_taste"] + 1] = tastes
        values[_CONTEXTS] = np.log1p(usage.contexts[1:])
        values[COLUMN["paired_picks"]] = np.log1p(usage.pairs)
        if len(kin):
            values[COLUMN["same_brand"]] = alike(kin[:, 0], traits.brands).any(axis=0)
            values[COLUMN["same_shop"]] = alike(kin[:, 1], traits.shops).any(axis=0)
        values[COLUMN["price_if_picked"] :] = np.where(usage.offers, values.take(_ALWAYS, axis=0), np.nan)


def alike(first: Keys, second: Keys) -> Bools:
    """Whether each two keys are known and the same. Shape: (first, second)."""
    shared: Bools = (first[:, None] == np.ascontiguousarray(second)) & (first != NOTHING)[:, None]
    return shared
