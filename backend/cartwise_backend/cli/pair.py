from typing import TYPE_CHECKING

import click

from cartwise_backend.cli.options import with_client

if TYPE_CHECKING:
    from cartwise_backend.client import Client


@click.command()
@click.argument("shopper", default="me")
@with_client
def command(client: "Client", shopper: str) -> None:
    """Print a code that pairs one browser with SHOPPER, by default "me"."""
    invitation = client.call("POST", "/admin/invitations", {"shopper": shopper})
    click.echo(f"Server: {client.url}\nCode:   {invitation['code']}")
    click.echo(f"Enter both in the extension to shop as {shopper!r}. The code works once, for ten minutes.")
