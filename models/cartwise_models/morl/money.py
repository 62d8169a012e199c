"""Prices in one currency, by rates that a person entered, and in whole units so that sums are exact."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cartwise_models.arrays import Floats
from cartwise_models.candidates.stock import Facts, currency_code, currency_name

# Some currencies have three decimals.
UNITS = 1000


@dataclass(frozen=True)
class Exchange:
    """
    >>> Exchange("EUR", [{"EUR": 1, "USD": 1.25}]).factor("USD"), Exchange("EUR").factor("USD")
    (0.8, nan)
    """

    # None stands for prices that name no currency.
    currency: str | None
    # Tables of amounts of equal worth. The first that holds both currencies is used.
    rates: Sequence[Mapping[str, float]] = ()
    # Whether a price that names no currency is taken to be in this one.
    assumed: bool = False

    def factor(self, currency: str | None) -> float:
        if currency == self.currency or (currency is None and self.assumed):
            return 1.0
        for table in self.rates:
            if currency and self.currency and currency in table and self.currency in table:
                return table[self.currency] / table[currency]
        return np.nan

    def units(self, facts: Facts, amounts: Floats) -> Floats:
        """These offers' amounts in whole units of this currency. NaN where there is no rate."""
        converted = np.array(amounts)
        foreign = facts["currency"] != currency_code(self.currency)
        for code in np.unique(facts["currency"][foreign]) if foreign.any() else ():
            same, factor = facts["currency"] == code, self.factor(currency_name(code))
            converted[same] = amounts[same] if factor == 1 else (amounts[same] * factor).round(2)
        return (converted * UNITS).round()

    def text(self, units: float) -> str:
        return f"{units / UNITS:,.2f} {self.currency or ''}".strip()


def choose_exchange(
    wanted: str | None, tasks: Sequence[Facts], rates: Sequence[Mapping[str, float]]
) -> Exchange:
    """Unless one is wanted, the currency that prices the most tasks, and then the most offers."""
    is_named = any(facts["currency"].any() for facts in tasks)
    if wanted or not is_named:
        return Exchange(wanted, rates, assumed=not is_named)
    reach: Counter[int] = Counter()
    for facts in tasks:
        codes, counts = np.unique(facts["currency"][facts["currency"] > 0], return_counts=True)
        reach.update(dict(zip(codes.tolist(), (counts + 10**9).tolist(), strict=True)))
    return Exchange(currency_name(max(sorted(reach), key=reach.__getitem__)), rates)
