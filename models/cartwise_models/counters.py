"""All that is counted of one shopper, as a pure function of their lists. Every part has a cap."""

from collections.abc import Mapping
from typing import Self

import msgspec
import numpy as np

from cartwise_models import counting, taste, usage
from cartwise_models.arrays import Bools, Keys
from cartwise_models.features.history import TASK_COLUMNS, Reading
from cartwise_models.goals import Goal, pursue
from cartwise_models.lists import ChoiceList
from cartwise_models.query import Query, task_keys
from cartwise_models.snapshots import Snapshot
from cartwise_models.tally import Tally
from cartwise_models.text import key

SNAPSHOT_WINDOW = 100
MAX_TASKS = 200
MAX_DISMISSED = 2000
MAX_TASK_CHARACTERS = 100
# How much each action says of a shopper's taste.
STRENGTHS = {"click": 0.6, "cart": 0.8, "purchase": 1.0}


class Outline(msgspec.Struct):
    # Lists that taught something.
    lists: int = 0
    goals: dict[str, Goal] = {}
    # The tasks that have a tally, in the shopper's words and by key, the least recent first.
    tasks: dict[int, str] = {}


_outlines = msgspec.msgpack.Decoder(Outline)


class Counters:
    def __init__(self, parts: Mapping[str, bytes] | None = None) -> None:
        self._parts = dict(parts or {})
        self._outline = _outlines.decode(self._parts["outline"]) if self._parts else Outline()
        # Tallies are unpacked when first needed, and packed again only once changed.
        self._tallies: dict[str, Tally] = {}
        self._changed: set[str] = set()

    @classmethod
    def unpack(cls, parts: Mapping[str, bytes]) -> Self:
        return cls(parts)

    def pack(self) -> dict[str, bytes]:
        self._parts["outline"] = msgspec.msgpack.encode(self._outline)
        self._parts.update({name: self._tallies[name].pack() for name in self._changed})
        self._changed.clear()
        return dict(self._parts)

    @property
    def lists(self) -> int:
        return self._outline.lists

    @property
    def usage(self) -> Tally:
        return self._tally("usage", len(usage.USAGE_COLUMNS))

    @property
    def _tastes(self) -> Tally:
        return self._tally("tastes", len(taste.TASTE_COLUMNS))

    @property
    def _dismissals(self) -> Tally:
        """For each dismissed offer the number of its list, or 0 if it was picked since."""
        return self._tally("dismissals", 1)

    def _tally(self, name: str, columns: int) -> Tally:
        if name not in self._tallies:
            self._tallies[name] = Tally.unpack(self._parts.get(name), columns)
        return self._tallies[name]

    def dismissed(self, offers: Keys) -> Bools:
        if len(self._dismissals.keys) == 1:
            return np.zeros(len(offers), bool)
        return self._dismissals.get(offers)[:, 0] > 0

    def next_tasks(self, task: str) -> list[str]:
        """The tasks that shared a goal with this one, the most often first."""
        tasks = self._outline.tasks
        counts = self.usage.get(np.array(list(tasks), np.uint32) ^ np.uint32(task_keys(task)[0]))
        names = list(tasks.values())
        order = np.lexsort((-counts[:, usage.LAST_LIST], -counts[:, usage.COUNT]))
        return [names[index] for index in order.tolist() if counts[index, usage.COUNT]]

    def read(self, query: Query, goal: Goal | None = None) -> Reading:
        """What the counters say of a list. Its partners are the goal's picks, or else `query.picked`."""
        if goal is None:
            setting = query.setting()
            partners = set(setting.partners.tolist())
            goals = self._outline.goals.values() if partners else ()
            kin = np.array(
                [pick[1:] for goal in goals for pick in goal.picks if pick[0] in partners], np.uint32
            )
        else:
            picks = np.array(goal.picks, np.uint32).reshape(-1, 3)
            setting, kin = query.setting(picks[:, 0]), picks[:, 1:]
        task = int(setting.contexts[0])
        tally = self._tally(_part(task), TASK_COLUMNS) if task in self._outline.tasks else _NEW_TASK
        return Reading(query, setting, kin, self.usage, self._tastes, tally)

    def learn(self, choices: ChoiceList) -> bytes | None:
        """Count a list. Returns its snapshot if some offers were picked on the page and some passed over."""
        goal = pursue(self._outline.goals, choices)
        actions = choices.actions
        # The panel shows what the model already likes, so a click there is no news about the shopper.
        if all(action == "click" and offer in choices.from_panel for offer, action in actions.items()):
            return None
        self._outline.lists += 1
        self._note_dismissals(actions)
        on_page, bought_in_panel = choices.offers, []
        if in_panel := choices.from_panel.intersection(choices.picked):
            on_page = [offer for offer in on_page if offer.id not in in_panel]
            bought_in_panel = [
                offer for offer in choices.offers if offer.id in in_panel and actions[offer.id] != "click"
            ]
        # What was bought through the panel is a list of its own, so that it wins over nothing.
        snapshots = [
            self._count(Query(choices.task, offers, choices.time, choices.place), actions, goal)
            for offers in (on_page, bought_in_panel)
            if offers
        ]
        return next(filter(None, snapshots), None)

    def _note_dismissals(self, actions: Mapping[str, str]) -> None:
        dismissals = self._dismissals
        if len(dismissals.keys) == 1 and "dismiss" not in actions.values():
            return
        offers = np.array([key("offer", offer) for offer in actions], np.uint32)
        now = np.array([action == "dismiss" for action in actions.values()])
        if (changed := now | self.dismissed(offers)).any():
            rows = dismissals.admit(offers[changed])
            dismissals.values[rows, 0] = now[changed] * self.lists
            dismissals.trim(MAX_DISMISSED, dismissals.values[:, 0])
            self._changed.add("dismissals")

    def _count(self, query: Query, actions: Mapping[str, str], goal: Goal) -> bytes | None:
        done = [actions.get(offer.id, "") for offer in query.offers]
        if not any(done):
            return None
        reading = self.read(query, goal)
        strengths = np.array([STRENGTHS.get(action, 0.0) for action in done])
        picked = strengths > 0
        task = self._open_task(query.task)
        rows = task.admit(reading.task_keys)
        snapshot = surprise = None
        if not (picks := np.count_nonzero(picked)):
            surprise = taste.Surprise.of_dismissal(np.array(done) == "dismiss")
        elif picks < len(done):
            snapshot = Snapshot.of(reading, strengths).pack()
            surprise = taste.Surprise.of_choice(strengths, reading.codes)
        if surprise:
            counting.count_tastes(reading, surprise, self._tastes, task, rows)
            self._changed.add("tastes")
        counting.count_habit(reading, picked, task, rows)
        if picks:
            counting.count_usage(reading, picked, goal, self.usage, self.lists)
            self._changed.add("usage")
        return snapshot

    def _open_task(self, name: str) -> Tally:
        tasks, (task, _) = self._outline.tasks, task_keys(name)
        tasks.pop(task, None)
        tasks[task] = name[:MAX_TASK_CHARACTERS]
        if len(tasks) > MAX_TASKS:
            del tasks[oldest := next(iter(tasks))]
            self._parts.pop(_part(oldest), None)
            self._tallies.pop(_part(oldest), None)
            self._changed.discard(_part(oldest))
        self._changed.add(_part(task))
        return self._tally(_part(task), TASK_COLUMNS)


_NEW_TASK = Tally.empty(TASK_COLUMNS)


def _part(task: int) -> str:
    return f"task/{task:x}"
