"""A made-up shopper's past, with a taste that is easy to recognise in the picks."""

import math
import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from cartwise_backend.demo.shops import Shop
from cartwise_models.events import Action, Choice, Offer

SHOPPER = "demo"
TASTE = "ultralight or compact things, by Alderwick or Pellamy, well rated and not dear"
LIKED_BRANDS = ("Alderwick", "Pellamy")
LIKED_WORDS = ("Ultralight", "Compact")

ERRANDS = (
    ("tent", "sleeping bag", "stove"),
    ("desk lamp", "keyboard"),
    ("backpack", "lantern"),
    ("monitor", "chair", "desk lamp"),
    ("sleeping bag", "stove", "lantern"),
)
PAST_ERRANDS = 25
DAYS_APART = 6
OFFERS_SEEN = 8


def appeal(offer: Offer) -> float:
    """How much the made-up shopper likes an offer, against others for the same task."""
    return (
        1.5 * (offer.brand in LIKED_BRANDS)
        + 1.5 * any(word in offer.title for word in LIKED_WORDS)
        + 1.5 * (offer.rating or 0)
        - 1.5 * math.log(offer.price or 1)
        - 1.0 * bool(offer.sponsored)
    )


def past_choices(shops: Sequence[Shop], now: datetime, shopper: str = SHOPPER) -> Iterator[Choice]:
    """Five months of errands at these shops, ending some days before `now`, which needs a UTC offset."""
    chance = random.Random("history")
    for errand in range(PAST_ERRANDS):
        start = now - timedelta(days=(PAST_ERRANDS - errand) * DAYS_APART, hours=chance.uniform(0, 3))
        for step, task in enumerate(ERRANDS[errand % len(ERRANDS)]):
            shop = chance.choice(shops)
            found = shop.search(task)
            # Shops rotate their stock, so no two visits show quite the same list.
            seen = sorted(chance.sample(range(len(found)), OFFERS_SEEN))
            shown = [shop.offer(found[place]) for place in seen]
            picked = max(shown, key=lambda offer: appeal(offer) + chance.gauss(0, 0.4))
            action: Action = "cart" if chance.random() < 0.3 else "click"
            yield Choice(
                id=f"past-{errand}-{step}",
                user=shopper,
                time=(start + timedelta(minutes=6 * step)).replace(microsecond=0),
                task=task,
                place="home",
                source="page",
                action=action,
                shown=shown,
                chosen=[picked.id],
            )
