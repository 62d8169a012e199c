"""The command line. Each module here with a `command` is one, and imports what is heavy only when it runs."""

import os
import pkgutil
from importlib import import_module
from typing import Any

import click

from cartwise_models.errors import CartwiseError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules():
            return None
        command: click.Command = import_module(f"{__name__}.{self._modules()[cmd_name]}").command
        for option in command.params:
            if isinstance(option, click.Option) and option.envvar is None:
                option.envvar = "CARTWISE_" + max(option.opts, key=len).lstrip("-").replace("-", "_").upper()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (CartwiseError, OSError) as error:
            raise click.ClickException(str(error)) from None

    @staticmethod
    def _modules() -> dict[str, str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return {name.rstrip("_"): name for name in names if name != "options"}


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="cartwise")
def main() -> None:
    """A self-hosted shopping assistant.

    Every option can be given as a variable too: --data-dir as CARTWISE_DATA_DIR.
    """
    # Our arrays are small, so BLAS's threads would only take cores and memory from the other roles.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
