import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from cartwise_backend.cli.options import DEFAULT_PORT, data_dir_option

_FILE = click.Path(exists=True, dir_okay=False)


def _pairs(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> dict[str, Any]:
    pairs = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise click.BadParameter("write each as NAME=VALUE")
        pairs[name] = value
        if "password" not in name and "username" not in name:
            with suppress(ValueError):
                pairs[name] = json.loads(value)
    return pairs


@click.command()
@data_dir_option
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, help="0 takes a free one.")
@click.option(
    "--allowed-host", "allowed_hosts", multiple=True, help="A name that clients reach this server by."
)
@click.option("--tls-cert", type=_FILE, help="Serve HTTPS with this PEM certificate.")
@click.option("--tls-key", type=_FILE, help="The certificate's key, if it is in a file of its own.")
@click.option("--rate-limit", type=click.IntRange(1), default=50, help="Requests a second for each shopper.")
@click.option("--retention-days", type=click.IntRange(1), help="Drop choices older than this.")
@click.option(
    "--rate",
    "rates",
    multiple=True,
    callback=_pairs,
    help="Amounts of equal worth: --rate EUR=1 --rate USD=1.08.",
)
@click.option("--known-brand", "known_brands", multiple=True, help="A famous brand, for the paper's method.")
@click.option("--role", type=click.Choice(["all", "api", "consumer", "trainer"]), default="all")
@click.option("--redis-url", help="A Redis or Redis Cluster to use in place of the embedded one.")
@click.option("--kafka", help="Brokers, as HOST:PORT,HOST:PORT, to carry the log in place of Redis Streams.")
@click.option("--kafka-topic", default="cartwise-events")
@click.option(
    "--kafka-retention-days", type=click.IntRange(1), default=7, help="Of a topic that Cartwise creates."
)
@click.option(
    "--kafka-option", multiple=True, callback=_pairs, help="A kafka-python setting: security_protocol=SSL."
)
@click.option("--partitions", type=click.IntRange(1, 1024), help="Fixed at the first start.  [default: 12]")
@click.option(
    "--adopt-log", is_flag=True, help="Read this log from its oldest record, whatever offsets are stored."
)
def command(
    data_dir: Path,
    kafka: str | None,
    kafka_topic: str,
    kafka_retention_days: int,
    kafka_option: dict[str, Any],
    **options: Any,
) -> None:
    """Run the service, the consumer and the trainer.

    The admin token is CARTWISE_ADMIN_TOKEN, or else is made on the first start and kept in the data folder.
    """
    import msgspec

    from cartwise_backend.serve.lifetime import run_until_stopped
    from cartwise_backend.settings import Settings
    from cartwise_models.events.decisions import ExchangeRates
    from cartwise_stream.log import KafkaSettings

    if options["role"] != "all" and not options["redis_url"]:
        raise click.UsageError(
            f"--role {options['role']} needs --redis-url, to share its data with the other roles."
        )
    if options["tls_key"] and not options["tls_cert"]:
        raise click.UsageError("--tls-key needs --tls-cert.")
    try:
        options["rates"] = msgspec.convert(options["rates"], ExchangeRates)
    except msgspec.ValidationError:
        raise click.UsageError(
            "--rate takes a currency code and a positive number, as in USD=1.08."
        ) from None
    log = KafkaSettings(kafka, kafka_topic, kafka_retention_days, kafka_option) if kafka else None
    settings = Settings(data_dir=str(data_dir), kafka=log, **options)
    if settings.role in ("all", "api"):
        from cartwise_backend.serve.service import serve as run
    else:
        from cartwise_backend.serve.workers import work as run
    run_until_stopped(run(settings))
