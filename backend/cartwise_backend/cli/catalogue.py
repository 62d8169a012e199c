from typing import TYPE_CHECKING

import click

from cartwise_backend.cli.options import with_client

if TYPE_CHECKING:
    from cartwise_backend.client import Client


@click.command()
@click.option("--remove", metavar="FEED", help="Remove this feed first.")
@with_client
def command(client: "Client", remove: str | None) -> None:
    """List the catalogue's feeds."""
    if remove:
        client.call("DELETE", "/admin/catalogue/feeds", name=remove)
    feeds = client.call("GET", "/admin/catalogue")["feeds"]
    for feed in feeds:
        click.echo(f"{feed['name']!r}: {feed['offers']:,} offers, imported {feed['imported'][:10]}")
    if not feeds:
        click.echo("The catalogue is empty. `cartwise import FEED.csv` fills it.")
