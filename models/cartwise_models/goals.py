"""The goals that a shopper is pursuing, kept so that a pick can be paired with the goal's earlier ones."""

from msgspec import Struct

from cartwise_models.lists import ChoiceList

PAUSE_S = 30 * 60
MAX_OPEN_GOALS = 12
MAX_GOAL_PICKS = 16


class Goal(Struct, array_like=True):
    latest: float
    tasks: list[int] = []
    # The keys of each pick's offer, brand and shop.
    picks: list[list[int]] = []

    def add(self, task: int, picks: list[list[int]]) -> None:
        offers = {pick[0] for pick in picks}
        self.picks = [*(pick for pick in self.picks if pick[0] not in offers), *picks][-MAX_GOAL_PICKS:]
        if task not in self.tasks:
            self.tasks = [*self.tasks, task][-MAX_GOAL_PICKS:]


def pursue(goals: dict[str, Goal], choices: ChoiceList) -> Goal:
    """The list's goal, which becomes the last in `goals`. Lists without one share a goal until a pause."""
    name, now = choices.goal or "", choices.time.timestamp()
    goal = goals.pop(name, None)
    if goal is None or (not name and now - goal.latest >= PAUSE_S):
        goal = Goal(now)
    goal.latest = now
    goals[name] = goal
    if len(goals) > MAX_OPEN_GOALS:
        del goals[next(iter(goals))]
    return goal
