"""An errand as it is shown: what is left of its budget, and what to compose and suggest next."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, zip_longest
from math import isnan

from msgspec import Struct

from cartwise_models.errands.searches import is_refinement
from cartwise_models.errands.state import Errand, Purchase
from cartwise_models.events import Money
from cartwise_models.events.errands import RECENT
from cartwise_models.morl.money import Exchange

MAX_SUGGESTIONS = 4
BUNDLES = 3


class BudgetOverview(Struct):
    amount: float
    currency: str
    # Less the purchases, with their shipping where it is known. Negative once overspent.
    left: float
    # Whether an exchange rate was used.
    approximate: bool
    # Purchases with no price, or no rate to this currency.
    uncounted: int


class TaskOverview(Struct):
    name: str
    search: str
    purchases: list[Purchase]
    pinned: str | None
    swapped_out: list[str]


class OpenTask(Struct, omit_defaults=True):
    task: str
    pin: str | None = None
    exclude: list[str] = []


class ErrandComposition(Struct, omit_defaults=True, rename={"picked": "with"}):
    """A body for /v1/compose."""

    tasks: list[OpenTask]
    count: int
    budget: Money | None = None
    picked: list[str] = []


class ErrandOverview(Struct):
    goal: str
    name: str
    saved: bool
    closed: bool
    budget: BudgetOverview | None
    tasks: list[TaskOverview]
    suggestions: list[str]
    # Absent when no task is open.
    composition: ErrandComposition | None


def overview(
    errand: Errand, rates: Sequence[Mapping[str, float]], next_tasks: Callable[[str], list[str]]
) -> ErrandOverview:
    budget, tasks = _budget(errand, rates), _tasks(errand)
    return ErrandOverview(
        goal=errand.goal,
        name=_name(errand),
        saved=errand.goal != RECENT,
        closed=errand.closed,
        budget=budget,
        tasks=tasks,
        suggestions=[] if errand.closed else _suggestions(errand, next_tasks),
        composition=None if errand.closed else _composition(tasks, budget),
    )


def _name(errand: Errand) -> str:
    if errand.goal == RECENT:
        return "Recent searches"
    listed = ", ".join(task.name for task in errand.tasks[:3])
    return errand.name or listed[:1].upper() + listed[1:200] or "Errand"


def _tasks(errand: Errand) -> list[TaskOverview]:
    tasks: dict[str, TaskOverview] = {}
    names = {task.name for task in errand.tasks}
    for task in errand.tasks:
        # A bundle names its offers by these words, so no two tasks may share them.
        search = task.name if task.search in tasks or task.search in names else task.search
        tasks[search] = TaskOverview(task.name, search, task.purchases, task.pinned, task.swapped_out)
    return list(tasks.values())


def _budget(errand: Errand, rates: Sequence[Mapping[str, float]]) -> BudgetOverview | None:
    if errand.budget is None:
        return None
    amount, currency = errand.budget.amount, errand.budget.currency
    budget = BudgetOverview(amount, currency, amount, approximate=False, uncounted=0)
    for offer in (purchase.offer for task in errand.tasks for purchase in task.purchases):
        factor = Exchange(currency, rates).factor(offer.currency)
        if offer.price is None or isnan(factor):
            budget.uncounted += 1
            continue
        budget.left = round(budget.left - factor * (offer.price + (offer.shipping or 0)), 3)
        budget.approximate |= offer.currency != currency
    return budget


def _composition(tasks: list[TaskOverview], budget: BudgetOverview | None) -> ErrandComposition | None:
    wanted = [OpenTask(task.search, task.pinned, task.swapped_out) for task in tasks if not task.purchases]
    bought = [purchase.offer.id for task in tasks for purchase in task.purchases]
    left = Money(max(budget.left, 0), budget.currency) if budget else None
    return ErrandComposition(wanted, BUNDLES, left, bought) if wanted else None


def _suggestions(errand: Errand, next_tasks: Callable[[str], list[str]]) -> list[str]:
    """What goes with the latest tasks, each task's best first."""
    suggestions: list[str] = []
    for search in chain(*zip_longest(*(next_tasks(task.search) for task in errand.tasks[:-4:-1]))):
        if search and not errand.task_for(search) and not any(is_refinement(search, s) for s in suggestions):
            suggestions.append(search)
    return suggestions[:MAX_SUGGESTIONS]
