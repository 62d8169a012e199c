"""A made-up catalogue at the paper's scale, and shoppers who have browsed it."""

import math
import random
from datetime import UTC, datetime, timedelta

PAPER_OFFERS = 64_888
TASKS = [
    "jacket", "sweater", "jeans", "dress", "skirt", "shirt", "scarf", "gloves", "socks", "raincoat", "boots",
    "sandals", "handbag", "fountain pen", "notebook", "stapler", "office chair", "tent", "sleeping bag",
    "backpack", "headset", "camera", "monitor", "keyboard", "printer", "speaker", "laptop",
]  # fmt: skip
ADJECTIVES = [
    "Compact",
    "Classic",
    "Ultralight",
    "Rugged",
    "Slim",
    "Deluxe",
    "Urban",
    "Alpine",
    "Nordic",
    "Eco",
]
TAILS = [
    "for Men and Women",
    "with 2 Year Warranty",
    "for Travel and Daily Use",
    "| New Season",
    "- Gift Ready",
]
COLOURS = ["Black", "Blue", "Red", "Green", "Grey"]
ADD_ONS = ["Cover", "Strap", "Cleaning Kit", "Holder"]


def catalogue(size, seed=0):
    """Offers with categories. One in ten is an accessory, and dearer ones are a little better rated."""
    rng = random.Random(seed)
    for number in range(size):
        task, add_on = TASKS[number % len(TASKS)], rng.choice(ADD_ONS) if rng.random() < 0.1 else ""
        brand, dearness = f"Maker{int(200 * rng.random() ** 2)}", rng.gauss(0, 0.6)
        price = round((8 if add_on else 30 + 7 * (number % len(TASKS))) * math.exp(dearness), 2)
        name = " ".join([brand, f"X{number}", *rng.sample(ADJECTIVES, 2), task.title(), add_on]).strip()
        yield {
            "id": f"offer-{number}",
            "title": f"{name} {rng.choice(TAILS)} ({rng.choice(COLOURS)})",
            "url": f"https://shop{number % 7}.example/{number}",
            "shop": f"shop{number % 7}.example",
            "brand": brand,
            "price": price,
            "list_price": round(price * rng.choice([1, 1, 1.2, 1.5]), 2),
            "currency": "USD",
            "rating": round(min(5, max(1, rng.gauss(4 + dearness / 4, 0.45))), 1),
            "reviews": int(math.exp(rng.uniform(0, 8))),
            "category": f"Goods > {task.title()}{' Accessories' if add_on else ''}",
        }


def history(offers, shoppers=8, goals=15, seed=0):
    """Recent goals of three tasks. A shopper likes a few brands, a word, good ratings and low prices."""
    rng, start = random.Random(seed), datetime.now(UTC) - timedelta(days=goals + 1)
    by_task = {task: offers[number :: len(TASKS)] for number, task in enumerate(TASKS)}
    for shopper in range(shoppers):
        brands, word = {f"Maker{rng.randrange(12)}" for _ in range(3)}, rng.choice(ADJECTIVES)
        for goal in range(goals):
            shop = f"shop{rng.randrange(7)}.example"
            for step, task in enumerate(rng.sample(TASKS, 3)):
                shown = rng.sample(by_task[task], 20)
                appeal = [
                    2 * (offer["brand"] in brands)
                    + (word in offer["title"])
                    + (offer["shop"] == shop)
                    + 2 * offer["rating"]
                    - math.log(offer["price"])
                    - 9 * offer["category"].endswith("Accessories")
                    + rng.gauss(0, 0.5)
                    for offer in shown
                ]
                yield {
                    "type": "choice",
                    "id": f"{goal}.{step}",
                    "user": f"shopper{shopper}",
                    "time": (start + timedelta(days=goal, minutes=step)).isoformat(),
                    "task": task,
                    "goal": str(goal),
                    "action": "purchase",
                    "shown": shown,
                    "chosen": [shown[appeal.index(max(appeal))]["id"]],
                }


def usual_total(tasks):
    return sum(30 + 7 * TASKS.index(task) for task in tasks)
