from typing import TYPE_CHECKING

import click

from cartwise_backend.cli.options import with_client

if TYPE_CHECKING:
    from cartwise_backend.client import Client


@click.command()
@with_client
def command(client: "Client") -> None:
    """Make all counters and models again from the kept events, while serving."""
    from cartwise_backend.progress_bars import wait_until_caught_up

    shoppers = client.call("POST", "/admin/rebuild")["shoppers"]
    wait_until_caught_up(client)
    click.echo(f"Rebuilt {shoppers:,} shoppers.")
