import sys
import time

import click

START_SECONDS = 30


@click.group()
def command() -> None:
    """Start the server whenever you log in (systemd or launchd)."""


@command.command(context_settings={"ignore_unknown_options": True})
@click.argument("serve_options", nargs=-1, type=click.UNPROCESSED)
@click.pass_context
def on(context: click.Context, serve_options: tuple[str, ...]) -> None:
    """Start the server now and at each login.

    It keeps the options of `cartwise serve` that you give here, and the CARTWISE_* variables now set.
    """
    from cartwise_backend.autostart import user_service
    from cartwise_backend.autostart.settings import as_variables
    from cartwise_backend.data_folder import DataFolder
    from cartwise_models.errors import SetupError

    commands = context.find_root().command
    assert isinstance(commands, click.Group)
    serve = commands.get_command(context, "serve")
    assert serve
    variables = as_variables(serve, serve_options)
    if variables.get("CARTWISE_ROLE", "all") != "all":
        raise click.UsageError("Autostart runs the whole server, so it takes no --role.")
    folder, service = DataFolder(variables["CARTWISE_DATA_DIR"]), user_service()
    service.check_reachable()
    service.stop()
    # A server started by hand would hold the folder, and the service would fail for as long as it ran.
    with folder.locked():
        pass
    service.install([sys.executable, "-P", "-m", "cartwise_backend", "serve"], variables)

    deadline = time.monotonic() + START_SECONDS
    while not (address := folder.address()):
        if time.monotonic() > deadline:
            raise SetupError(f"Autostart is on, but the server has not come up. See `{service.log_command}`.")
        time.sleep(0.1)
    click.echo(f"Cartwise is serving at {address}, and will start whenever you log in.")


@command.command()
def off() -> None:
    """Stop the server, and no longer start it. Its data stays."""
    from cartwise_backend.autostart import user_service

    user_service().remove()
    click.echo("Autostart is off.")


@command.command()
def status() -> None:
    """Say whether autostart is on. Exits with 1 unless its server is running."""
    from cartwise_backend.autostart import user_service

    service = user_service()
    if not service.file.exists():
        click.echo("Autostart is off.")
        sys.exit(1)
    running = service.is_running()
    click.echo(f"Autostart is on, {'and the server is' if running else 'but the server is not'} running.")
    click.echo(f"Service: {service.file}\nLog:     {service.log_command}")
    sys.exit(0 if running else 1)
