"""An evaluation's tables as plain text cells, for the terminal and the page alike."""

from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from cartwise_models.evaluation.figures import Figures, Interval
from cartwise_models.evaluation.tables import Table


class Grid(NamedTuple):
    title: str
    head: list[str]
    rows: list[list[str]]


def _with_interval(value: float, interval: Interval | None) -> str:
    return f"{value:.3f}" + (f" ({interval[0]:.3f}–{interval[1]:.3f})" if interval else "")


def method_grids(figures: Mapping[str, Figures]) -> list[Grid]:
    first = next(iter(figures.values()))
    intervals = ", with 95% intervals over shoppers" if first.p_at_1_interval else ""
    overall = Grid(f"All {first.lists:,} test lists{intervals}", ["Method", "P@1", "NDCG@10"], [])
    new = first.first_time.lists if first.first_time else 0
    parts = Grid(
        f"The {new:,} lists of first-time tasks, and the {first.lists - new:,} repeats",
        ["Method", "First time: P@1", "NDCG@10", "Repeat: P@1", "NDCG@10"],
        [],
    )
    bundles = Grid(f"First bundles of {first.goals or 0:,} goals", ["Method", "Share really chosen"], [])
    for method, own in figures.items():
        measures = (own.p_at_1, own.p_at_1_interval), (own.ndcg_at_10, own.ndcg_at_10_interval)
        overall.rows.append([method, *(_with_interval(*measure) for measure in measures)])
        if own.first_time and own.repeat:
            values = (
                own.first_time.p_at_1,
                own.first_time.ndcg_at_10,
                own.repeat.p_at_1,
                own.repeat.ndcg_at_10,
            )
            parts.rows.append([method, *(f"{value:.3f}" for value in values)])
        if own.bundle_precision is not None:
            bundles.rows.append([method, f"{own.bundle_precision:.3f}"])
    return [grid for grid in (overall, parts, bundles) if grid.rows]


def paper_grids(tables: Mapping[str, Table], most_shoppers: int) -> list[Grid]:
    """In percent, as in the paper. The last row is the mean of all shoppers, listed or not."""
    grids = []
    for title, table in tables.items():
        shoppers = list(dict.fromkeys(name for column in table.values() for name in column))[:most_shoppers]
        rows = [
            [name, *(f"{100 * each[name]:.1f}" if name in each else "" for each in table.values())]
            for name in shoppers
        ]
        rows.append(["Mean of all", *(f"{100 * fmean(column.values()):.1f}" for column in table.values())])
        grids.append(Grid(f"{title} (precision, %)", ["Shopper", *table], rows))
    return grids


def mean_grids(tables: Mapping[str, Table]) -> list[Grid]:
    """The same tables as their means alone, upright, so that they fit a terminal."""
    return [
        Grid(
            grid.title,
            ["Setting", "Mean of all shoppers"],
            [*map(list, zip(grid.head[1:], grid.rows[-1][1:], strict=True))],
        )
        for grid in paper_grids(tables, 0)
    ]
