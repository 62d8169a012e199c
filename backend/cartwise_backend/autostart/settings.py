"""Turns options of `cartwise serve` into variables, for a server that starts with no shell around it."""

import os
from collections.abc import Sequence
from copy import copy
from pathlib import Path

import click
from click.core import ParameterSource

from cartwise_backend.data_folder import TOKEN_VARIABLE
from cartwise_models.errors import SetupError

# The embedded server is chosen from PATH, and a data folder opens only with the one that wrote it.
INHERITED = ("PATH", TOKEN_VARIABLE)


def as_variables(serve: click.Command, arguments: Sequence[str]) -> dict[str, str]:
    """What `serve` would take from these arguments and from the environment. Variables stay out of `ps`."""
    serve.make_context("cartwise autostart on", list(arguments))  # Refuses what `serve` would.
    # The options' callbacks turn text into objects, and it is the text that must be kept.
    options = [copy(option) for option in serve.params]
    for option in options:
        option.callback = None
    given = click.Command("serve", params=options).make_context("serve", list(arguments))

    variables = {name: os.environ[name] for name in INHERITED if name in os.environ}
    for option in options:
        name, variable = str(option.name), str(option.envvar)
        value = given.params[name]
        if isinstance(option.type, click.Path) and value:
            variables[variable] = str(Path(value).absolute())
        elif given.get_parameter_source(name) is not ParameterSource.DEFAULT:
            variables[variable] = _joined(option, value) if option.multiple else str(value)
    return variables


def _joined(option: click.Parameter, values: Sequence[str]) -> str:
    if any(value.split() != [value] for value in values):
        raise SetupError(f"Autostart cannot keep a value of {option.opts[0]} that holds a space.")
    return " ".join(values)
