"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
import platformdirs

DEFAULT_PORT = 8420

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=platformdirs.user_data_path("cartwise"),
    help="Where the server keeps its data and its admin token.",
)


def with_client(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command a `client` that talks to the running server as the admin."""

    @data_dir_option
    @click.option(
        "--url", help="The server, if it is not the one on --data-dir. Set CARTWISE_ADMIN_TOKEN too."
    )
    @wraps(command)
    def connected(data_dir: Path, url: str | None, **arguments: Any) -> None:
        from cartwise_backend.client import Client
        from cartwise_backend.data_folder import DataFolder

        folder = DataFolder(data_dir)
        command(
            client=Client.of(folder, url or folder.address() or f"http://127.0.0.1:{DEFAULT_PORT}"),
            **arguments,
        )

    return connected
