"""Learning from each shopper's first goals, and ranking the lists of the rest with nothing more learned."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from cartwise_models.evaluation.contest import Contest, Outcome, Plan, Pupil, Track, silently
from cartwise_models.events import Choice, Event, Profile
from cartwise_models.layers import Population, fit_population
from cartwise_models.lists import steps, without_removed
from cartwise_models.methods import Query
from cartwise_models.morl.composer import best_bundle

# Each shopper's events in the order of the log.
Log = Mapping[str, Sequence[Event]]

MOST_GOAL_TASKS = 5
# Fewer than the service's thousand, which would take a tenth of a second for each goal.
Q_LEARNING_RUNS = 20


@dataclass
class Results:
    outcomes: list[Outcome] = field(default_factory=list)
    # By method, for each goal composed: the share of its first bundle that was really chosen.
    bundles: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


def by_shopper(events: Iterable[Event]) -> Log:
    """An event sent twice counts once, and one that was removed not at all."""
    log: dict[str, dict[str, Event]] = defaultdict(dict)
    for event in events:
        log[event.user or "shopper"].setdefault(event.id, event)
    return {name: without_removed(list(own.values())) for name, own in log.items()}


def _goal(choice: Choice) -> str:
    return choice.goal or choice.list_id


def split(events: Sequence[Event], share: float) -> tuple[list[Event], list[Choice]]:
    """The profiles and the first goals; and the later choices, less views and dismissals."""
    choices = [event for event in events if isinstance(event, Choice)]
    goals = list(dict.fromkeys(map(_goal, choices)))
    known = set(goals[: max(1, math.floor(round(len(goals) * share, 6)))])
    history: list[Event] = [event for event in events if isinstance(event, Profile)]
    history += [choice for choice in choices if _goal(choice) in known]
    later = [choice for choice in choices if _goal(choice) not in known]
    return history, [choice for choice in later if choice.chosen and choice.action != "dismiss"]


def query_of(choice: Choice) -> Query:
    return Query(choice.task, choice.shown, choice.time, choice.place)


def contests(log: Log, plan: Plan, track: Track, title: str = "") -> Iterator[tuple[Contest, list[Choice]]]:
    """Each shopper's models, and the choices to test them on."""
    pupils, tests = [], []
    for name in track(list(log), f"{title}Learning"):
        history, later = split(log[name], plan.share)
        pupils.append(Pupil(name, steps(history)))
        tests.append(later)
    population = fit_population([pupil.member for pupil in pupils], Population())
    for pupil, later in track(list(zip(pupils, tests, strict=True)), f"{title}Ranking"):
        if later:
            yield Contest(pupil, population, plan), later


def hold_out(log: Log, plan: Plan, track: Track = silently) -> Results:
    results, goals = Results(), []
    for contest, tests in contests(log, plan, track):
        results.outcomes += [contest.outcome(query_of(choice), set(choice.chosen)) for choice in tests]
        goals += [(contest, lists) for lists in _goals_of_several_tasks(tests)]
    count = min(plan.goals, len(goals))
    sample = [goals[number * len(goals) // count] for number in range(count)]
    for contest, lists in track(sample, "Composing") if sample else ():
        for method in plan.methods:
            results.bundles[method].append(_bundle_precision(contest, lists, method))
    return results


def _goals_of_several_tasks(tests: Sequence[Choice]) -> list[list[Choice]]:
    goals: dict[str, dict[str, Choice]] = defaultdict(dict)
    for choice in tests:
        goals[_goal(choice)][choice.task] = choice
    return [list(tasks.values())[:MOST_GOAL_TASKS] for tasks in goals.values() if len(tasks) > 1]


def _bundle_precision(contest: Contest, lists: Sequence[Choice], name: str) -> float:
    """The paper's equation 4, for the first bundle."""
    ranker, method, priorities = contest.entry(name)
    places = best_bundle(ranker, list(map(query_of, lists)), method, priorities, Q_LEARNING_RUNS)
    return fmean(
        place is not None and choice.shown[place].id in choice.chosen
        for place, choice in zip(places, lists, strict=True)
    )
