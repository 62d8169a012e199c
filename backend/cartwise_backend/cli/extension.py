from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="cartwise-extension")
def command(folder: Path) -> None:
    """Write the browser extension into FOLDER: unpacked, and zipped for the stores.

    FOLDER is ./cartwise-extension unless given. After an upgrade, write to the same one again.
    """
    from cartwise_backend.extension_export import write_store_zip, write_unpacked

    folder = folder.absolute()
    unpacked = folder / "unpacked"
    write_unpacked(unpacked)
    chrome, firefox = write_store_zip("chrome", folder), write_store_zip("firefox", folder)
    click.echo(f"""\
Chrome, Chromium or Edge: open chrome://extensions, turn on Developer mode, press "Load unpacked", choose
  {unpacked}
and leave that folder where it is.

Firefox, until it restarts: open about:debugging#/runtime/this-firefox, press "Load Temporary Add-on", choose
  {unpacked / "manifest.json"}

For the stores, or for Mozilla to sign so that Firefox keeps it:
  {chrome}
  {firefox}

Then start `cartwise serve`, and run `cartwise pair` for a code.""")
