"""The figures of docs/evaluation.md that `cartwise evaluate` does not give."""

from benchmarks.rig import SHARED, report
from tests.models.learning.simulated import first_weeks, recovery
from tests.models.learning.test_rankboost import mq2008_map


def main():
    ours, starting, shop = first_weeks(shoppers=100)
    report("Simulated lone shoppers: P@1, beside the starting model", ours, starting)
    report("The same, beside the shop's order", ours, shop)
    report("Planted leading preferences recovered after 50 lists", recovery(shoppers=200))
    report(
        "MQ2008: mean MAP of five folds, beside the published", mq2008_map(SHARED / "data" / "mq2008"), 0.4775
    )
