import click


@click.command()
@click.option("--chromium", help="The Chromium or Chrome to open.  [default: the first one found]")
@click.option("--no-browser", is_flag=True, help="Open no window, and say how to use a browser of your own.")
def command(chromium: str | None, no_browser: bool) -> None:
    """Try Cartwise on two made-up shops, as a made-up shopper.

    It runs on free ports and in a temporary folder, and never touches your own data.
    """
    from cartwise_backend.demo.run import run_demo
    from cartwise_backend.serve.lifetime import run_until_stopped

    run_until_stopped(run_demo(chromium, with_window=not no_browser))
