"""A composition, printed for a terminal."""

from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

# Where the output is a file or a pipe.
UNSEEN_WIDTH = 130


def print_composition(answer: dict[str, Any]) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = UNSEEN_WIDTH
    for number, bundle in enumerate(answer["bundles"], 1):
        total = "about " * bundle["approximate"] + _money(bundle["total"], answer["currency"])
        unknown = f", plus unknown shipping on {bundle['unknown_shipping']}" * bool(
            bundle["unknown_shipping"]
        )
        console.print(_text(f"{number}. {bundle['label'].capitalize()}: {total}", "bold") + _text(unknown))
        console.print(_table(bundle["offers"]))
        for reason in bundle["reasons"]:
            console.print(_text(f"  · {reason['text']}", "dim"))
        console.print()
    for line in [each["text"] for each in answer["unfilled"]] + answer["notes"]:
        console.print(_text(line))
    if answer["next_tasks"]:
        console.print(_text(f"Often goes with: {', '.join(answer['next_tasks'])}."))


def _table(offers: list[dict[str, Any]]) -> Table:
    table = Table(
        Column("Task", no_wrap=True, max_width=20),
        Column("Offer", no_wrap=True, ratio=1),
        Column("Price", no_wrap=True, justify="right"),
        Column("Rating", justify="right"),
        Column("Shop", no_wrap=True, max_width=20),
        Column("Seen", no_wrap=True),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        expand=True,
        collapse_padding=True,
    )
    for offer in offers:
        rating = f"{offer['rating']:.1f}" if "rating" in offer else ""
        price, seen = _money(offer["price"], offer.get("currency")), (offer["seen"] or "")[:10]
        table.add_row(
            *map(_text, (offer["task"], offer["title"], price, rating, offer.get("shop", ""), seen))
        )
    return table


def _money(amount: float | None, currency: str | None) -> str:
    return "unknown" if amount is None else f"{amount:,.2f} {currency or ''}".strip()


def _text(text: str, style: str = "") -> Text:
    """A shop's words stay words: no markup, and no control character."""
    return Text("".join(letter if letter.isprintable() else " " for letter in text), style)
