"""What a shopper's own counters say of each offer of a list."""

import numpy as np

from cartwise_models.arrays import Bools, Floats, Keys, means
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
_RECENT_GAIN = np.float32(5)
# Prices that have faded to this weight are too old to compare with.
_FORGOTTEN = np.float32(1e-6)
_NAN = np.float32(np.nan)

_COUNTS = slice(COLUMN["picks"], COLUMN["passed_over"] + 1)
_CONTEXTS = slice(COLUMN["day_picks"], COLUMN["place_picks"] + 1)
_TASTES = slice(COLUMN["brand_taste"], COLUMN["word_taste"] + 1)
_SAME = slice(COLUMN["same_brand"], COLUMN["same_shop"] + 1)
_ALWAYS = np.array([COLUMN[name] for name in ("price", "discount", "position")])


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
        offers, prices = in_task[0], in_task[..., PRICES]
        remembered = np.where(prices > _FORGOTTEN, prices, _NAN)
        against = self.facts.log_cost - in_task[..., LOG_PRICE_SUM] / remembered
        values[COLUMN["usual_price"]], values[COLUMN["price_change"]] = against[2], against[0]

        values[COLUMN["picks"]], values[COLUMN["brand_picks"]] = usage.offers, usage.brands
        values[_CONTEXTS], values[COLUMN["paired_picks"]] = usage.contexts[1:], usage.pairs
        values[COLUMN["recent_picks"]] = offers[:, RECENT] * _RECENT_GAIN
        values[COLUMN["passed_over"]] = offers[:, PASSED]
        np.log1p(values[_COUNTS], out=values[_COUNTS])

        values[COLUMN["offer_taste"]] = offers[:, WEIGHT]
        tastes, heads = values[_TASTES], weights[: 3 * traits.size]
        tastes[0], tastes[1], tastes[2] = heads[1::3], in_task[1, :, WEIGHT], heads[2::3]
        tastes[3] = traits.over_words(self.word_tastes)
        tastes -= means(tastes.T)[:, None]

        if len(kin):
            values[_SAME] = alike(kin, traits.heads[:, 1:]).any(axis=0).T
        values[COLUMN["price_if_picked"] :] = np.where(usage.offers, values.take(_ALWAYS, axis=0), np.nan)


def alike(first: Keys, second: Keys) -> Bools:
    """Whether each two keys are known and the same. Shape: (first, second, *further axes)."""
    shared: Bools = (first[:, None] == np.ascontiguousarray(second)) & (first != NOTHING)[:, None]
    return shared
