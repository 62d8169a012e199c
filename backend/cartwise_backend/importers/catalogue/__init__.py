"""Importing an operator's product feed, CSV or TSV. This file stays light, since `--help` loads it."""

from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from cartwise_backend.client import Client


class FeedOptions(NamedTuple):
    # From a field to the file's own name for its column.
    columns: Mapping[str, str] = {}
    currency: str | None = None
    shop: str | None = None
    feed: str | None = None
    decimal: str | None = None
    encoding: str = "utf-8-sig"


def feed_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command the options of a feed, gathered in `feed`."""

    @click.option("--column", multiple=True, metavar="FIELD=NAME", help="A feed's own name for a column.")
    @click.option("--currency", help="The currency of a feed's prices, where they name none: USD.")
    @click.option("--shop", help="The shop of a feed's offers. By default, the host of each link.")
    @click.option("--feed", help="The feed to replace. By default, named for the shop and the file.")
    @click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark of a feed's prices.")
    @click.option("--encoding", default="utf-8-sig", help="A feed's encoding, such as cp1252 or utf-16.")
    @wraps(command)
    def gathered(column: tuple[str, ...], **arguments: Any) -> None:
        if not all("=" in pair for pair in column):
            raise click.BadParameter("write FIELD=NAME, as in title=Bezeichnung", param_hint="--column")
        columns = dict(pair.split("=", 1) for pair in column)
        options = FeedOptions(columns, *(arguments.pop(name) for name in FeedOptions._fields[1:]))
        command(feed=options, **arguments)

    return gathered


def import_feed(client: "Client", path: Path, options: FeedOptions) -> None:
    """Make the file a feed of the server's catalogue, and report on it."""
    from cartwise_backend.importers.catalogue.sending import send_feed

    send_feed(client, path, options)
