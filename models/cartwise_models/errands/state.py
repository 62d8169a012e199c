"""A shopper's errands, folded from their steps."""

from datetime import datetime, timedelta

from msgspec import UNSET, Struct, structs

from cartwise_models.errands.searches import is_heading, is_refinement
from cartwise_models.events import Money, Offer
from cartwise_models.events.errands import RECENT, ErrandChange, TaskChange
from cartwise_models.limits import MAX_COMPOSITION_TASKS
from cartwise_models.lists import ChoiceList, Step

PAUSE = timedelta(minutes=30)
MAX_ERRANDS = 30
MAX_TASKS = MAX_COMPOSITION_TASKS
MAX_SEARCHES = 8
MAX_OPENED = 8
MAX_PURCHASES = 10


class Sighting(Struct, gc=False):
    offer: Offer
    time: datetime


class Purchase(Sighting):
    # Removing this list takes the purchase back.
    list: str


class Task(Struct, omit_defaults=True):
    name: str
    # Oldest first, as are the other lists here.
    searches: list[str] = []
    opened: list[Sighting] = []
    purchases: list[Purchase] = []
    pinned: str | None = None
    swapped_out: list[str] = []

    def covers(self, search: str) -> bool:
        # Only the latest search is compared, or "bag" would gather "sleeping bag" and "laptop bag".
        latest = self.searches[-1] if self.searches else self.name
        return search == self.name or search in self.searches or is_refinement(search, latest)

    @property
    def search(self) -> str:
        """The words that find its offers: its name, unless that is a label, as "Shelter" is for tents."""
        fits = not self.searches or any(is_refinement(self.name, search) for search in self.searches)
        return self.name if fits else min(self.searches, key=len)

    def note(self, choice_list: ChoiceList) -> None:
        if len(choice_list.offers) > 1:
            earlier = [search for search in self.searches if search != choice_list.task]
            self.searches = [*earlier, choice_list.task][-MAX_SEARCHES:]
        if not choice_list.actions:
            return
        picked = set(choice_list.picked)
        offers = [structs.replace(o, description=None) for o in choice_list.offers if o.id in picked]
        opened = [sighting for sighting in self.opened if sighting.offer.id not in choice_list.actions]
        self.opened = [*opened, *(Sighting(offer, choice_list.time) for offer in offers)][-MAX_OPENED:]
        bought = [offer for offer in offers if choice_list.actions[offer.id] == "purchase"]
        purchases = [Purchase(offer, choice_list.time, choice_list.id) for offer in bought]
        self.purchases = [*self.purchases, *purchases][-MAX_PURCHASES:]


class Errand(Struct, omit_defaults=True):
    goal: str
    touched: datetime
    name: str | None = None
    budget: Money | None = None
    closed: bool = False
    tasks: list[Task] = []

    def task_for(self, search: str) -> Task | None:
        named = next((task for task in self.tasks if task.name == search), None)
        return named or next((task for task in reversed(self.tasks) if task.covers(search)), None)

    def add(self, task: Task) -> Task:
        """Add a task, or pour it into the one of its name. Past the cap, the idlest old one makes way."""
        if twin := next((other for other in self.tasks if other.name == task.name), None):
            twin.searches = list(dict.fromkeys(twin.searches + task.searches))[-MAX_SEARCHES:]
            opened = {sighting.offer.id: sighting for sighting in twin.opened + task.opened}
            twin.opened = list(opened.values())[-MAX_OPENED:]
            twin.purchases = (twin.purchases + task.purchases)[-MAX_PURCHASES:]
            twin.pinned = twin.pinned or task.pinned
            return twin
        if len(self.tasks) >= MAX_TASKS:
            self.tasks.remove(min(self.tasks, key=lambda t: (bool(t.purchases), bool(t.pinned or t.opened))))
        self.tasks.append(task)
        return task


class Errands(Struct, omit_defaults=True):
    # By goal, the one last worked on at the end.
    errands: dict[str, Errand] = {}

    def apply(self, step: Step) -> None:
        match step:
            case ChoiceList():
                self._note_list(step)
            case ErrandChange():
                self._change_errand(step)
            case TaskChange():
                self._change_task(step)

    def shown_at(self, time: datetime) -> list[Errand]:
        """The errands, the one last worked on first. Recent searches lapse after a pause."""
        return [e for e in reversed(self.errands.values()) if e.goal != RECENT or time - e.touched < PAUSE]

    def errand_for(self, search: str | None, time: datetime) -> Errand | None:
        """Where a search belongs: with its task in an open errand, else in the errand now under way."""
        live = [errand for errand in self.shown_at(time) if not errand.closed]
        under_way = live[0] if live and time - live[0].touched < PAUSE else None
        if not search or (under_way and len(live) == 1):
            return under_way
        return next((errand for errand in live if errand.task_for(search)), under_way)

    def home_of(self, offer_id: str, search: str, time: datetime) -> tuple[Errand, Task] | None:
        """The open task for which an offer was opened, else the one that `search` belongs to."""
        for errand in self.shown_at(time):
            for task in () if errand.closed else errand.tasks:
                if any(seen.offer.id == offer_id for seen in [*task.opened, *task.purchases]):
                    return errand, task
        home = self.errand_for(search, time)
        found = home.task_for(search) if home else None
        return (home, found) if home and found else None

    def goal_for(self, choice_list: ChoiceList) -> str | None:
        """The list's own goal, else the saved errand that it falls into."""
        if choice_list.goal or self.errands.keys() <= {RECENT}:
            return choice_list.goal
        errand = self.errand_for(choice_list.task, choice_list.time)
        return errand.goal if errand and errand.goal != RECENT else None

    def _note_list(self, choice_list: ChoiceList) -> None:
        search, time = choice_list.task, choice_list.time
        # A page that names nothing at all goes by its shop's name.
        if is_heading(search) or search == choice_list.offers[0].shop:
            return
        named = None if choice_list.goal == RECENT else self.errands.get(choice_list.goal or "")
        errand = named or self.errand_for(search, time)
        task = errand.task_for(search) if errand else None
        # A product page opened from elsewhere is a list of one, and no search.
        if task is None and named is None and len(choice_list.offers) == 1:
            return
        errand = self._work_on(errand.goal if errand else RECENT, time)
        if task is None and errand.goal != RECENT and len(errand.tasks) >= MAX_TASKS:
            return
        (task or errand.add(Task(search))).note(choice_list)

    def _change_errand(self, change: ErrandChange) -> None:
        errand = self._work_on(change.goal, change.time)
        errand.name = change.name or errand.name
        if change.budget is not UNSET:
            errand.budget = change.budget
        if change.closed is not None:
            errand.closed = change.closed
        if errand.closed:
            for task in errand.tasks:
                task.opened = []
        if change.tasks_from != change.goal and (source := self.errands.pop(change.tasks_from or "", None)):
            errand.budget = errand.budget or source.budget
            for task in source.tasks:
                errand.add(task)

    def _change_task(self, change: TaskChange) -> None:
        errand = self._work_on(change.goal, change.time)
        if change.is_addition:
            errand.add(Task(change.task))
            return
        # A task whose searches were forgotten is gone, and a later change must not bring its name back.
        if (task := errand.task_for(change.task)) is None:
            return
        if change.pinned is not UNSET:
            task.pinned = change.pinned
        if change.swapped_out is not None:
            task.swapped_out = change.swapped_out
        has_twin = any(other.name == change.name and other is not task for other in errand.tasks)
        task.name = change.name or task.name
        if has_twin or change.move_to or change.removed:
            errand.tasks = [other for other in errand.tasks if other is not task]
            if not change.removed:
                self._work_on(change.move_to or change.goal, change.time).add(task)
                self._work_on(change.goal, change.time)

    def _work_on(self, goal: str, time: datetime) -> Errand:
        errand = self.errands.pop(goal, None)
        if errand is None or (goal == RECENT and (errand.closed or time - errand.touched >= PAUSE)):
            errand = Errand(goal, time)
        errand.touched = time
        if len(self.errands) >= MAX_ERRANDS:
            del self.errands[min(self.errands.values(), key=lambda other: not other.closed).goal]
        self.errands[goal] = errand
        return errand
