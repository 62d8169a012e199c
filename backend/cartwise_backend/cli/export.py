import gzip
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cartwise_backend.cli.options import with_client

if TYPE_CHECKING:
    from cartwise_backend.client import Client


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), default="-")
@click.option("--user", help="One shopper only.")
@with_client
def command(client: "Client", file: Path, user: str | None) -> None:
    """Write the choice log to FILE (gzipped if it ends in .gz), or print it."""
    import sys
    from contextlib import ExitStack
    from tempfile import NamedTemporaryFile

    with ExitStack() as stack:
        log = stack.enter_context(
            client.open("GET", "/v1/export", user=user) if user else client.open("GET", "/admin/export")
        )
        if file == Path("-"):
            sys.stdout.buffer.writelines(iter(lambda: log.read(1 << 20), b""))
            return
        # Private, and put in place only when whole, so that a failed export spoils no earlier one.
        partial = stack.enter_context(
            NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}", delete=False)
        )
        stack.callback(Path(partial.name).unlink, missing_ok=True)
        with gzip.open(partial, "wb", compresslevel=3) if file.suffix == ".gz" else partial as out:
            out.writelines(iter(lambda: log.read(1 << 20), b""))
        partial.close()
        Path(partial.name).replace(file)
