"""Sums and quantiles over Prometheus samples."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Self

from prometheus_client.registry import Collector
from prometheus_client.samples import Sample

# By upper bound, as Prometheus writes it, how many observations were at most that.
Buckets = Mapping[str, float]


class Samples(list[Sample]):
    @classmethod
    def of(cls, metrics: Collector) -> Self:
        return cls(sample for family in metrics.collect() for sample in family.samples)

    def named(self, name: str) -> "Samples":
        return Samples(sample for sample in self if sample.name == f"cartwise_{name}")

    def starting(self, label: str, prefix: str) -> "Samples":
        return Samples(sample for sample in self if sample.labels.get(label, "").startswith(prefix))

    def having(self, label: str, value: str) -> "Samples":
        return Samples(sample for sample in self if sample.labels.get(label) == value)

    def total(self, name: str) -> int:
        return round(sum(sample.value for sample in self.named(name)))

    def totals_by(self, name: str, label: str) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for sample in self.named(name):
            totals[sample.labels[label]] += round(sample.value)
        return dict(totals)

    def buckets(self, name: str) -> dict[str, int]:
        return self.totals_by(f"{name}_seconds_bucket", "le")


def quantile(share: float, buckets: Buckets) -> float | None:
    """Interpolated within its bucket, as Prometheus does it. None if nothing was observed."""
    wanted = share * buckets.get("+Inf", 0)
    lower, below = 0.0, 0.0
    for upper, count in sorted((float(bound), count) for bound, count in buckets.items()):
        if count >= wanted > below:
            return (
                lower if math.isinf(upper) else lower + (upper - lower) * (wanted - below) / (count - below)
            )
        lower, below = upper, count
    return None
