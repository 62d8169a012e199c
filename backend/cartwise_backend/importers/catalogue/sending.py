"""Sending a feed to the server in parts, and telling the operator what became of its rows."""

import secrets
from collections import Counter
from pathlib import Path

import click
import msgspec

from cartwise_backend.client import Client
from cartwise_backend.importers.catalogue import FeedOptions
from cartwise_backend.importers.catalogue.reading import FeedReader
from cartwise_backend.progress_bars import progress_bar
from cartwise_models.errors import InvalidInputError, TooLargeError
from cartwise_stream.offers.catalogue import MAX_CATALOGUE_OFFERS

PART_BYTES = 2 << 20
MOST_ROWS_SHOWN = 50


def send_feed(client: Client, path: Path, options: FeedOptions) -> None:
    reader = FeedReader(path, options)
    # The whole file is read first, so that a fault on its last row leaves the server untouched.
    parts: list[list[msgspec.Raw]] = [[]]
    shops: Counter[str | None] = Counter()
    lacking: Counter[str] = Counter()
    size = 0
    with progress_bar() as progress:
        for count, offer in enumerate(progress.track(reader.offers(), description="Reading"), 1):
            if count > MAX_CATALOGUE_OFFERS:
                raise TooLargeError(
                    f"The catalogue may hold {MAX_CATALOGUE_OFFERS:,} offers, and {path} has more."
                )
            if size > PART_BYTES:
                parts, size = [*parts, []], 0
            parts[-1].append(msgspec.Raw(msgspec.json.encode(offer)))
            size += len(parts[-1][-1])
            shops[offer.shop] += 1
            if offer.price is None or offer.currency is None:
                lacking["price" if offer.price is None else "currency (give --currency)"] += 1
    _report(path, reader)
    if shops.total() <= len(reader.left_out):
        cause = "Most of its rows cannot be used" if reader.left_out else "It has no rows below the header"
        raise InvalidInputError(f"Nothing was imported from {path}. {cause}.")

    # Two shops may both call their file feed.csv, and one must not replace the other.
    [(shop, _)] = shops.most_common(1)
    name = options.feed or "/".join(filter(None, [shop, path.name.removesuffix(".gz")]))[-200:]
    earlier = {feed["name"]: feed["offers"] for feed in client.call("GET", "/admin/catalogue")["feeds"]}
    _upload(client, name, parts)
    replaced = f", in place of {earlier[name]:,}" if name in earlier else ""
    click.echo(f"Imported {shops.total():,} offers as the feed {name!r}{replaced}.")
    for what, count in lacking.items():
        click.echo(f"Offers with no {what}: {count:,}.")
    if reader.repeated:
        click.echo(f"Rows that repeat another: {reader.repeated:,}.")
    if reader.left_out:
        raise click.ClickException(
            f"Rows left out: {len(reader.left_out):,}. Mend them, and import the file again."
        )


def _upload(client: Client, name: str, parts: list[list[msgspec.Raw]]) -> None:
    upload = secrets.token_hex(16)
    with progress_bar() as progress:
        for number, offers in enumerate(progress.track(parts, description="Sending")):
            body = msgspec.json.encode({"upload": upload, "number": number, "offers": offers})
            client.call("POST", "/admin/catalogue/parts", body)
        progress.add_task("Indexing", total=None)
        client.call("POST", "/admin/catalogue/feeds", {"name": name, "upload": upload, "parts": len(parts)})


def _report(path: Path, reader: FeedReader) -> None:
    for number, reason in reader.left_out[:MOST_ROWS_SHOWN]:
        click.echo(f"{path}, row {number}: {reason}", err=True)
    for column, numbers in reader.unreadable.items():
        rows = ", ".join(map(str, numbers[:5])) + (f" and {len(numbers) - 5:,} more" if numbers[5:] else "")
        plural = "s" if numbers[1:] else ""
        click.echo(f"{path}: {column!r} is unreadable, and taken as unknown, in row{plural} {rows}", err=True)
