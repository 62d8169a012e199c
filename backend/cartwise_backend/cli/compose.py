from typing import TYPE_CHECKING, Any

import click

from cartwise_backend.cli.options import with_client

if TYPE_CHECKING:
    from cartwise_backend.client import Client

# With no history, this name gets the starting model.
NOBODY = "(a new shopper)"


@click.command()
@click.argument("tasks", nargs=-1, required=True)
@click.option(
    "--budget", type=click.FloatRange(min=0), help="The most that a bundle may cost, with shipping."
)
@click.option("--currency", help="Of the budget and the totals. By default, that of most offers.")
@click.option("--count", default=3, show_default=True, help="How many bundles.")
@click.option("--min-rating", type=click.FloatRange(0, 5), help="The lowest rating of any offer.")
@click.option("--shop", multiple=True, help="Only from this shop. Can be repeated.")
@click.option("--not-shop", multiple=True, help="Not from this shop. Can be repeated.")
@click.option("--user", help="The shopper. By default the only paired one, if there is just one.")
@click.option("--method", default="cartwise", show_default=True, help="Or paper, habit and the other rivals.")
@click.option("--json", "as_json", is_flag=True, help="Print the server's answer.")
@with_client
def command(
    client: "Client",
    tasks: tuple[str, ...],
    budget: float | None,
    currency: str | None,
    count: int,
    min_rating: float | None,
    shop: tuple[str, ...],
    not_shop: tuple[str, ...],
    user: str | None,
    method: str,
    as_json: bool,
) -> None:
    """Print the best bundles for some TASKS.

    For example: cartwise compose "tent" "sleeping bag" --budget 400
    """
    import json
    from datetime import datetime

    from cartwise_backend.bundle_table import print_composition

    request: dict[str, Any] = {
        "tasks": [{"task": task, "min_rating": min_rating} for task in tasks],
        "currency": currency and currency.upper(),
        "shops": {"include": shop, "exclude": not_shop},
        "user": user or _only_shopper(client),
        "time": datetime.now().astimezone(),
        "count": count,
        "method": method,
    }
    if budget is not None:
        if not currency:
            request["currency"] = client.call("POST", "/v1/compose", request | {"count": 1})["currency"]
        # XXX is ISO 4217's code for no currency, which is right where no offer names one.
        request["budget"] = {"amount": budget, "currency": request["currency"] or "XXX"}
    answer = client.call("POST", "/v1/compose", request)
    if as_json:
        click.echo(json.dumps(answer, indent=2))
    else:
        print_composition(answer)
    if not answer["bundles"]:
        raise click.ClickException(
            "No bundle. Offers come from shops you browse, and from `cartwise import FEED`."
        )


def _only_shopper(client: "Client") -> str:
    shoppers = client.call("GET", "/admin/shoppers")["shoppers"]
    if len(shoppers) == 1:
        return str(shoppers[0]["name"])
    click.echo("These bundles are for a shopper with no history. Give --user NAME for another.", err=True)
    return NOBODY
