"""Made-up events, as a client would send them."""

import random
import uuid
from datetime import UTC, datetime, timedelta

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
TASKS = ("tent", "stove", "lantern", "sleeping bag")


def new_name():
    return f"shopper-{uuid.uuid4().hex[:12]}"


def at(minutes):
    return (START + timedelta(minutes=minutes)).isoformat().replace("+00:00", "Z")


def offers(task="tent", count=6):
    return [
        {
            "id": f"shop.example/{task}/{number}",
            "title": f"{('Ridge', 'Dome', 'Trail')[number % 3]} {task} {number}",
            "brand": f"Maker {number % 4}",
            "price": 40.0 + 17 * (number * 5 % 7),
            "currency": "EUR",
            "rating": 3.0 + number * 3 % 5 / 2,
        }
        for number in range(count)
    ]


def choice(user, id, minutes=0, task="tent", pick=3, shown=None, **fields):
    """A click on the offer at `pick`, or with None a view."""
    shown = shown or offers(task)
    event = {"type": "choice", "id": str(id), "user": user, "time": at(minutes), "task": task, "shown": shown}
    picked = {} if pick is None else {"chosen": [shown[pick]["id"]], "action": "click"}
    return event | picked | fields


def decision(kind, user, id, minutes=0, **fields):
    return {"type": kind, "id": str(id), "user": user, "time": at(minutes), **fields}


def browsing(user, lists, seed):
    """A history in time order, no two events at once: views, and clicks and carts that join their lists."""
    rng, events = random.Random(seed), [decision("profile", user, "profile", -1, fields={"hobby": "hiking"})]
    for number in range(lists):
        task = rng.choice(TASKS)
        shown = rng.sample(offers(task, 10), 7)
        for step in range(rng.randint(1, 3)):
            pick = rng.randrange(4) if step or rng.random() < 0.5 else None
            event = choice(user, f"{number}.{step}", 20 * number + step, task, pick, shown[: 4 + step])
            events.append(event | {"list": f"list-{number}"} | ({"action": "cart"} if step == 2 else {}))
    return events
