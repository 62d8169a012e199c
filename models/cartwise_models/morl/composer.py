"""Composing: from tasks and constraints to bundles, by any method."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial

from cartwise_models.candidates.sources import Sources
from cartwise_models.events import Money
from cartwise_models.methods import Method, Priorities, Query, Ranker
from cartwise_models.morl import qlearning
from cartwise_models.morl.answer import BudgetError, Composition, LeftOut
from cartwise_models.morl.bundles import Selection, by_planning, by_q_learning
from cartwise_models.morl.constraints import CAUSES
from cartwise_models.morl.money import UNITS
from cartwise_models.morl.options import Gathered, gather
from cartwise_models.morl.problem import Problem
from cartwise_models.morl.request import ComposeRequest, TaskRequest
from cartwise_models.morl.wording import describe
from cartwise_models.query import task_keys

SAMPLED_METHODS = ("paper", "equal-weights", "no-order")
MOST_NEXT_TASKS = 5


def compose(
    request: ComposeRequest,
    now: datetime,
    ranker: Ranker,
    *,
    priorities: Priorities | None = None,
    sources: Sources | None = None,
    rates: Sequence[Mapping[str, float]] = (),
    runs: int = qlearning.RUNS,
) -> Composition:
    """The best bundles for the ranker's shopper. Raises `BudgetError` where none fits the budget."""
    rank = partial(ranker.rank, method=request.method, priorities=priorities)
    gathered = gather(request, now, rank, sources, rates)
    answer = Composition(
        bundles=[],
        currency=gathered.exchange.currency,
        optimal=False,
        notes=gathered.notes + _notes_on_money(request, gathered),
        unfilled=gathered.unfilled,
        left_out=LeftOut(**gathered.left_out),
        next_tasks=_next_tasks(ranker, [task.task for task in request.tasks]),
        model=ranker.model if request.method == "cartwise" else request.method,
        lists=ranker.lists,
    )
    if not gathered.options:
        return answer
    is_sampled = request.method in SAMPLED_METHODS
    # The planner takes the tasks by name, so that not even a tie depends on the order they were given in.
    asked = range(len(gathered.options))
    order = asked if is_sampled else sorted(asked, key=lambda task: gathered.options[task].task.task)
    problem = Problem(
        [gathered.options[task] for task in order],
        request.budget.amount if request.budget else None,
        scaled=is_sampled,
        patterns=ranker.patterns if request.method == "cartwise" else None,
    )
    _require_affordable(problem, gathered)
    selection: Selection = (
        by_q_learning(problem, request.count, equal=request.method == "equal-weights", runs=runs)
        if is_sampled
        else by_planning(problem, request.count)
    )
    answer.bundles = describe(
        problem, selection.bundles, gathered.exchange, [order.index(task) for task in asked]
    )
    answer.optimal = gathered.is_whole and problem.is_whole and selection.doubt is None
    if not problem.is_whole:
        answer.notes.append(
            "The offers were too many to pair up, so each task's best and cheapest were weighed."
        )
    if selection.doubt:
        answer.notes.append(selection.doubt)
    return answer


def best_bundle(
    ranker: Ranker,
    queries: Sequence[Query],
    method: Method = "cartwise",
    priorities: Priorities | None = None,
    runs: int = qlearning.RUNS,
) -> list[int | None]:
    """The first bundle for one goal's lists, as a place in each list, or None where a task stays unfilled.

    The share of these that were really chosen is the paper's precision, its equation 4.
    """
    tasks = [TaskRequest(query.task, list(query.offers)) for query in queries]
    request = ComposeRequest(tasks, count=1, place=queries[0].place, method=method)
    bundles = compose(request, queries[0].time, ranker, priorities=priorities, runs=runs).bundles
    picks = {offer.task: offer.id for bundle in bundles for offer in bundle.offers}
    return [
        next((place for place, offer in enumerate(query.offers) if offer.id == picks.get(query.task)), None)
        for query in queries
    ]


def _require_affordable(problem: Problem, gathered: Gathered) -> None:
    lowest, exchange = problem.mdp.cost(problem.mdp.cheapest), gathered.exchange
    if lowest > problem.mdp.budget and exchange.currency:
        raise BudgetError(
            f"No bundle fits a `budget` of {exchange.text(problem.mdp.budget)}: the cheapest costs "
            f"{exchange.text(lowest)}. Raise the budget, or drop a task.",
            Money(lowest / UNITS, exchange.currency),
        )


def _notes_on_money(request: ComposeRequest, gathered: Gathered) -> list[str]:
    notes = [
        f"{count:,} offer{' was' if count == 1 else 's were'} left out: {CAUSES[cause]}."
        for cause, count in gathered.left_out.items()
        if cause in ("stale", "no_rate")
    ]
    if gathered.exchange.assumed and request.budget and gathered.options:
        notes.append(f"No offer names its currency, so prices were taken to be in {request.budget.currency}.")
    return notes


def _next_tasks(ranker: Ranker, tasks: Sequence[str]) -> list[str]:
    """What usually goes with these tasks: those that go with the most of them first."""
    votes: dict[str, float] = {}
    asked = {task_keys(task)[0] for task in tasks}
    for task in tasks:
        for place, suggestion in enumerate(ranker.next_tasks(task), 1):
            if task_keys(suggestion)[0] not in asked:
                votes[suggestion] = votes.get(suggestion, 0) + 1 / place
    return sorted(votes, key=lambda task: -votes[task])[:MOST_NEXT_TASKS]
