"""A shopper's state in the consumer's hands, with the means to redo its last steps.

Most clicks join a list that was viewed a moment before. Replaying the whole history for each would
cost more the longer it grew, so a fold keeps a checkpoint and the events since. That is only a
short cut: the result is always that of folding the whole history in order.
"""

import logging
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from cartwise_models.events import Choice, Event
from cartwise_models.lists import ChoiceList, Step, steps
from cartwise_models.shopper import Extent, Shopper
from cartwise_stream.history import unpack_event
from cartwise_stream.state import size_of

# A replay leaves its checkpoint this many steps before the end.
OPEN_STEPS = 8
MOST_EVENTS_SINCE_CHECKPOINT = 64

logger = logging.getLogger(__name__)


class Kept(NamedTuple):
    event: Event
    packed: bytes


def unpack_all(history: Sequence[bytes]) -> list[Kept]:
    return [Kept(unpack_event(packed), packed) for packed in history]


class Folded(NamedTuple):
    # The lists after this number were folded anew, and these are their snapshots, by number.
    after_list: int
    snapshots: dict[int, bytes]
    # The events of the steps that could not be learned from, and were passed over.
    failed: set[str]


def _step_of(thing: Event | Step) -> tuple[str, str]:
    if isinstance(thing, Choice):
        return "list", thing.list_id
    return "list" if isinstance(thing, ChoiceList) else "event", thing.id


def _can_follow(extent: Extent, arrivals: Sequence[Kept]) -> bool:
    latest = extent.latest
    return latest is None or all(kept.event.time.timestamp() >= latest for kept in arrivals)


class Fold:
    def __init__(self, parts: Mapping[str, bytes], distrust: bool = False) -> None:
        """With `distrust` the parts are not read, and `replay` must follow: a rebuild mends damaged ones."""
        self.parts = parts
        self.extent = Shopper.extent_of({} if distrust else parts)
        self._checkpoint = parts
        self._since: list[bytes] = []

    @property
    def size(self) -> int:
        """Roughly the bytes that this holds. Between batches it holds nothing unpacked."""
        older = {name: part for name, part in self._checkpoint.items() if part is not self.parts.get(name)}
        return size_of(self.parts) + size_of(older) + sum(map(len, self._since))

    def extend(self, arrivals: Sequence[Kept], known_lists: Set[str]) -> Folded | None:
        """Fold in new events, of which some join `known_lists`. None where only `replay` will do."""
        if not known_lists and _can_follow(self.extent, arrivals):
            if len(self._since) > MOST_EVENTS_SINCE_CHECKPOINT:
                self._checkpoint, self._since = self.parts, []
            self._since += [kept.packed for kept in arrivals]
            return self._fold(self.parts, arrivals, move_checkpoint=False)
        recent = unpack_all(self._since)
        recent_lists = {kept.event.list_id for kept in recent if isinstance(kept.event, Choice)}
        if not known_lists <= recent_lists or not _can_follow(Shopper.extent_of(self._checkpoint), arrivals):
            return None
        return self._fold(self._checkpoint, [*recent, *arrivals], move_checkpoint=True)

    def replay(self, history: Sequence[Kept]) -> Folded:
        return self._fold({}, history, move_checkpoint=True)

    def _fold(self, start: Mapping[str, bytes], events: Sequence[Kept], move_checkpoint: bool) -> Folded:
        shopper, todo = Shopper.unpack(start), steps([kept.event for kept in events])
        after_list, failed = shopper.extent.lists, set[tuple[str, str]]()
        snapshots: dict[int, bytes] = {}
        checkpoint, settled, place = start, max(len(todo) - OPEN_STEPS, 0), 0
        while place < len(todo):
            step = todo[place]
            try:
                if move_checkpoint and place == settled > 0:
                    checkpoint = shopper.pack()
                if _step_of(step) not in failed and (snapshot := shopper.apply(step)):
                    snapshots[shopper.extent.lists] = snapshot
                place += 1
            except Exception:
                if _step_of(step) in failed:
                    raise
                logger.exception("A step could not be learned from. Its events are kept, and passed over.")
                # The state may be half changed, so the fold starts again without this step.
                failed.add(_step_of(step))
                shopper, snapshots, place = Shopper.unpack(start), {}, 0
        self.parts, self.extent = shopper.pack(), shopper.extent
        if move_checkpoint:
            still_open = set(map(_step_of, todo[settled:]))
            self._checkpoint = checkpoint
            self._since = [kept.packed for kept in events if _step_of(kept.event) in still_open]
        return Folded(
            after_list, snapshots, {kept.event.id for kept in events if _step_of(kept.event) in failed}
        )
