from pathlib import Path
from typing import TYPE_CHECKING

import click

from cartwise_backend.cli.options import with_client
from cartwise_backend.importers.catalogue import FeedOptions, feed_options, import_feed

if TYPE_CHECKING:
    from cartwise_backend.client import Client

MOST_COMPLAINTS_SHOWN = 50


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--user", help="Import every event of a log as this shopper's.")
@feed_options
@with_client
def command(client: "Client", file: Path, user: str | None, feed: FeedOptions) -> None:
    """Import a log (ours or Metarank's, as JSON Lines) or a product feed (CSV or TSV), gzipped or not.

    An event that the server already has counts once, so an import can be repeated.
    """
    from cartwise_backend.importers.choice_log import is_log

    if is_log(file):
        _import_log(client, file, user)
    else:
        import_feed(client, file, feed)


def _import_log(client: "Client", file: Path, user: str | None) -> None:
    import msgspec

    from cartwise_backend.importers.choice_log import numbered_lines
    from cartwise_backend.importers.metarank import read_log
    from cartwise_backend.importers.sending import send_events
    from cartwise_backend.progress_bars import progress_bar, wait_until_caught_up

    bad_lines = 0

    def complain(number: int, reason: str) -> None:
        nonlocal bad_lines
        bad_lines += 1
        if bad_lines <= MOST_COMPLAINTS_SHOWN:
            click.echo(f"{file}, line {number}: {reason}", err=True)

    with progress_bar() as progress, progress.open(file, "rb", description="Sending") as stream:
        events = read_log(numbered_lines(file, stream), complain)
        if user:
            events = ((number, msgspec.structs.replace(event, user=user)) for number, event in events)
        accepted = send_events(client, events, complain)
    if not accepted and not bad_lines:
        raise click.ClickException(f"{file} holds no events.")
    wait_until_caught_up(client)
    click.echo(f"Imported {accepted:,} events.")
    if bad_lines:
        raise click.ClickException(f"Lines left out: {bad_lines:,}. Mend them, and import the file again.")
