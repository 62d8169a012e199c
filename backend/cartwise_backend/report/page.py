"""The report: one HTML file, with no script and no outside asset."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape

from cartwise_backend.report import plots
from cartwise_backend.report.tables import Grid, method_grids, paper_grids
from cartwise_models.evaluation.contest import Outcome
from cartwise_models.evaluation.figures import Figures, precision_by
from cartwise_models.evaluation.tables import Table

MOST_LISTED_SHOPPERS = 30
# A point that rests on fewer is mostly chance.
FEWEST_PLOTTED_LISTS = 20
STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h1 { overflow-wrap: anywhere } h2 { font-size: 1.1rem; margin: 2.2rem 0 0.5rem }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: 0.3rem 0.5rem; text-align: right; border-bottom: 1px solid #8884 }
tr > :first-child { text-align: left }
figure { margin: 0 } svg text { fill: currentColor; font-size: 13px } svg line { stroke: #8884 }
figcaption { display: flex; flex-wrap: wrap; gap: 0 1.2rem; justify-content: center }
figcaption i { display: inline-block; width: 0.8em; height: 0.8em; margin-right: 0.4em; border-radius: 2px }
"""


def page(
    title: str,
    how: str,
    outcomes: Sequence[Outcome],
    figures: Mapping[str, Figures],
    tables: Mapping[str, Table],
) -> str:
    sections = [
        *map(_table, method_grids(figures)),
        f"<h2>P@1 of each shopper</h2>{_by_shopper(outcomes, list(figures))}",
        f"<h2>P@1 against the length of the history</h2>{_by_history(outcomes, list(figures))}",
        *map(_table, paper_grids(tables, MOST_LISTED_SHOPPERS)),
    ]
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Cartwise on {escape(title)}</title><style>{STYLE}</style>"
        f"<main><h1>Cartwise on {escape(title)}</h1><p>{escape(how)} P@1 is the share of lists whose first "
        f"offer was picked; NDCG@10 also credits picks further down.</p>{''.join(sections)}</main></html>\n"
    )


def _table(grid: Grid) -> str:
    head = "".join(f"<th>{escape(cell)}</th>" for cell in grid.head)
    rows = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in grid.rows)
    return f'<h2>{escape(grid.title)}</h2><div class="wide"><table><tr>{head}</tr>{rows}</table></div>'


def _by_shopper(outcomes: Sequence[Outcome], methods: Sequence[str]) -> str:
    precisions = precision_by(outcomes, lambda outcome: outcome.shopper)
    series = {method: [row[column] for row in precisions.values()] for column, method in enumerate(methods)}
    if len(precisions) <= plots.MOST_TICKS:
        return plots.bars(series, list(precisions), "Shopper")
    ranks = [str(rank) for rank in range(1, len(precisions) + 1)]
    ordered = {method: sorted(values, reverse=True) for method, values in series.items()}
    return plots.lines(ordered, ranks, "Shoppers, from each method’s best served to its worst")


def _by_history(outcomes: Sequence[Outcome], methods: Sequence[str]) -> str:
    lists = Counter(outcome.history.bit_length() for outcome in outcomes)
    enough = min(FEWEST_PLOTTED_LISTS, max(lists.values()))
    by_length = precision_by(outcomes, lambda outcome: outcome.history.bit_length())
    precisions = {bits: by_length[bits] for bits in sorted(lists) if lists[bits] >= enough}
    ticks = [f"{1 << bits - 1}–{(1 << bits) - 1}" if bits > 1 else str(bits) for bits in precisions]
    series = {method: [row[column] for row in precisions.values()] for column, method in enumerate(methods)}
    return plots.lines(series, ticks, "The shopper’s lists that had been learned from")
