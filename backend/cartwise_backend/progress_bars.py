"""Progress, shown on a terminal only."""

from rich.console import Console
from rich.progress import Progress

from cartwise_backend.client import Client


def progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def wait_until_caught_up(client: Client) -> None:
    with progress_bar() as progress:
        task, most = progress.add_task("Learning", total=None), 0
        for status in client.catching_up():
            left = status["lag"] + status["stale_models"]
            most = max(most, left)
            progress.update(task, total=most, completed=most - left)
