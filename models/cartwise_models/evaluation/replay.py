"""The whole log in time order, as a live server would meet it: each list is ranked, then learned from."""

from cartwise_models.evaluation.contest import Contest, Plan, Pupil, Track, silently
from cartwise_models.evaluation.holdout import Log, Results
from cartwise_models.layers import Population, fit_population
from cartwise_models.lists import ChoiceList, steps
from cartwise_models.methods import Query

# Counters move with every list. Models are refitted once their data has grown by these factors.
POPULATION_GROWTH = 1.3
PERSONAL_GROWTH = 1.15


def replay(log: Log, plan: Plan, track: Track = silently) -> Results:
    pupils = {name: Pupil(name) for name in log}
    timeline = [(pupils[name], step) for name, events in log.items() for step in steps(events)]
    timeline.sort(key=lambda entry: entry[1].time)
    results, population, population_due = Results(), Population(), 1.0
    contests: dict[str, tuple[Contest, float]] = {}
    for pupil, step in track(timeline, "Replaying"):
        if isinstance(step, ChoiceList) and step.picked:
            if len(results.outcomes) >= population_due:
                population = fit_population([each.member for each in pupils.values()], population)
                population_due = len(results.outcomes) * POPULATION_GROWTH
                contests.clear()
            lists = pupil.shopper.counters.lists
            if pupil.name not in contests or lists > contests[pupil.name][1]:
                contests[pupil.name] = Contest(pupil, population, plan), lists * PERSONAL_GROWTH
            query = Query(step.task, step.offers, step.time, step.place)
            results.outcomes.append(contests[pupil.name][0].outcome(query, set(step.picked)))
        pupil.apply(step)
    return results
