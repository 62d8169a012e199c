from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from cartwise_backend.report.tables import Grid

MOST_COMPLAINTS_SHOWN = 50


@click.command("evaluate")
@click.argument("log", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON, by method.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write a report with plots.",
)
@click.option(
    "--method", "methods", multiple=True, metavar="NAME", help="Score only this method. May be repeated."
)
@click.option(
    "--share",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    default=0.7,
    help="The share of each shopper's goals to learn from.",
)
@click.option("--replay", is_flag=True, help="Rank every list in time order, each before it is learned from.")
@click.option(
    "--goals",
    type=click.IntRange(0),
    default=300,
    help="How many goals of several tasks to compose, at most.",
)
@click.option("--threshold", type=click.FloatRange(0, 1), default=0.0, help="The paper's threshold T.")
@click.option(
    "--at",
    "k",
    type=click.IntRange(1, 500),
    default=1,
    help="The k of the P@k that the paper's ablation goes by.",
)
@click.option(
    "--known-brand",
    "known_brands",
    multiple=True,
    envvar="CARTWISE_KNOWN_BRANDS",
    metavar="NAME",
    help="A famous brand, for the paper's method. May be repeated.",
)
@click.option(
    "--tables", is_flag=True, help="Also vary the share, T and k, as in the paper's Tables III to V."
)
def command(
    log: Path,
    as_json: bool,
    html: Path | None,
    methods: tuple[str, ...],
    replay: bool,
    tables: bool,
    **settings: Any,
) -> None:
    """Compare the methods on a choice log or a Metarank log, gzipped or not. No server is needed."""
    import msgspec

    from cartwise_backend.importers.choice_log import numbered_lines
    from cartwise_backend.importers.metarank import read_log
    from cartwise_backend.progress_bars import progress_bar
    from cartwise_backend.report.page import page
    from cartwise_backend.report.tables import mean_grids, method_grids
    from cartwise_models.evaluation.contest import METHODS, Plan
    from cartwise_models.evaluation.figures import figures
    from cartwise_models.evaluation.holdout import by_shopper, hold_out
    from cartwise_models.evaluation.replay import replay as replay_log
    from cartwise_models.evaluation.tables import paper_tables

    if unknown := set(methods).difference(METHODS):
        raise click.BadParameter(f"{min(unknown)!r} is none of {', '.join(METHODS)}.", param_hint="--method")
    if html and (not html.absolute().parent.is_dir() or (html.exists() and html.samefile(log))):
        raise click.BadParameter(
            "Name a file other than the log, in a folder that exists.", param_hint="--html"
        )
    plan, bad_lines = Plan(tuple(dict.fromkeys(methods)) or METHODS, **settings), 0

    def complain(number: int, reason: str) -> None:
        nonlocal bad_lines
        bad_lines += 1
        if bad_lines <= MOST_COMPLAINTS_SHOWN:
            click.echo(f"{log}, line {number}: {reason}", err=True)

    with progress_bar() as progress:

        def track(items: Sequence[Any], description: str) -> Iterable[Any]:
            task = progress.add_task(description, total=len(items))
            for item in items:
                yield item
                progress.advance(task)

        with progress.open(log, "rb", description="Reading") as stream:
            events = by_shopper(event for _, event in read_log(numbered_lines(log, stream), complain))
        results = (replay_log if replay else hold_out)(events, plan, track)
        swept = paper_tables(events, plan, track) if tables and results.outcomes else {}
    if bad_lines:
        click.echo(f"Lines left out: {bad_lines:,}.", err=True)
    if not events:
        raise click.ClickException(f"{log} holds no valid event. A log has one JSON event on each line.")
    if not results.outcomes:
        raise click.ClickException(
            f"{log} has no list to test on: some shopper needs a pick after their first goal."
        )

    scored = figures(results, plan.methods)
    if html:
        how = (
            "Every list was ranked in time order, before it was learned from."
            if replay
            else f"Each shopper's first {plan.share:.0%} of goals were learned from, and the rest ranked."
        )
        html.write_text(page(log.name, how, results.outcomes, scored, swept), "utf-8", "replace")
    if as_json:
        answer = msgspec.to_builtins(scored)
        if swept:
            answer.setdefault("paper", {})["tables"] = swept
        click.echo(msgspec.json.encode(answer))
    else:
        _print([*method_grids(scored), *mean_grids(swept)])


def _print(grids: Iterable["Grid"]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    console = Console(markup=False, highlight=False)
    for grid in grids:
        table = Table(
            grid.head[0], *(Column(name, justify="right") for name in grid.head[1:]), box=box.SIMPLE_HEAD
        )
        for row in grid.rows:
            table.add_row(*row)
        console.print(grid.title, style="bold")
        console.print(table)
