"""What one shopper's inbox changes in Redis."""

import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from cartwise_models.counters import SNAPSHOT_WINDOW
from cartwise_models.events import Choice, Profile
from cartwise_models.lists import without_removed
from cartwise_stream import keys
from cartwise_stream.consumer.fold import Fold, Folded, Kept, unpack_all
from cartwise_stream.consumer.inbox import Inbox
from cartwise_stream.history import read_packed
from cartwise_stream.keys import ShopperKey
from cartwise_stream.store import Store
from cartwise_stream.writes import GuardedWrite


@dataclass
class Update:
    store: Store
    shopper: ShopperKey
    write: GuardedWrite
    # What to add to the partition's `Progress`.
    counts: Counter[str]

    def __post_init__(self) -> None:
        self._own = self.store.keys_of(self.shopper)
        self._shared = keys.of_partition(self.store.partition_of(self.shopper))

    async def apply(self, inbox: Inbox, fold: Fold) -> str | None:
        """Add the commands to the write. Returns the state's new version, if it has one."""
        self._count(inbox)
        self.write.add_many("SADD", self._own.marks, sorted(inbox.new_marks))
        if not inbox.arrivals and not inbox.needs_history:
            return None
        parts_before, lists_before = fold.parts, fold.extent.lists
        folded = None if inbox.needs_history else fold.extend(inbox.arrivals, inbox.known_lists)
        if folded is not None:
            self._keep(inbox.arrivals)
        elif history := await self._revise_history(inbox):
            folded = fold.replay(history)
        else:
            self._forget()
            return None
        self.counts["set_aside"] += sum(kept.event.id in folded.failed for kept in inbox.arrivals)
        self._write_snapshots(folded, lists_before, fold.extent.lists)
        if folded.snapshots:
            self.write.add("ZADD", self._shared.stale, "NX", inbox.accepted, self.shopper)
        return self._write_state(fold, parts_before)

    def _count(self, inbox: Inbox) -> None:
        self.counts.update(applied=inbox.applied, duplicates=inbox.duplicates)
        for event, _ in inbox.arrivals:
            self.counts["news"] += isinstance(event, Choice | Profile)
            if isinstance(event, Choice):
                self.counts["offers_shown"] += len(event.shown)
                if event.action != "dismiss":
                    self.counts[f"{event.source or 'page'}_picks"] += len(event.chosen)

    def _keep(self, events: list[Kept]) -> None:
        self.write.add_many("RPUSH", self._own.history, [kept.packed for kept in events])
        if times := [kept.event.time.timestamp() for kept in events if isinstance(kept.event, Choice)]:
            self.write.add("ZADD", self._shared.earliest, "LT", min(times), self.shopper)

    async def _revise_history(self, inbox: Inbox) -> list[Kept]:
        """The whole history with the arrivals, less what was erased, removed or has expired."""
        before = [] if inbox.erased else unpack_all(await read_packed(self.store, self.shopper))
        everything = before + inbox.arrivals
        staying = {
            event.id
            for event in without_removed([kept.event for kept in everything])
            if inbox.expire_before is None
            or not isinstance(event, Choice)
            or event.time.timestamp() >= inbox.expire_before
        }
        history = [kept for kept in everything if kept.event.id in staying]
        shrunk = inbox.erased or len(history) < len(everything)
        if shrunk:
            self.write.add("UNLINK", self._own.history)
            self.write.add("ZREM", self._shared.earliest, self.shopper)
        self._keep(history if shrunk else inbox.arrivals)
        if shrunk or inbox.rebuilt:
            self.counts["purges"] += 1
            self.write.add("HDEL", self._own.state, "personal", "fitted")
        if inbox.erased:
            self.write.add("HDEL", self._own.state, "tried")
        return history

    def _forget(self) -> None:
        for key in (self._own.state, self._own.snapshots):
            self.write.add("UNLINK", key)
        for key in (self._shared.shoppers, self._shared.stale):
            self.write.add("ZREM", key, self.shopper)

    def _write_snapshots(self, folded: Folded, lists_before: int, lists: int) -> None:
        if folded.after_list == 0:
            self.write.add("UNLINK", self._own.snapshots)
        else:
            aged = range(
                max(lists_before - SNAPSHOT_WINDOW, 0) + 1, min(lists - SNAPSHOT_WINDOW, lists_before) + 1
            )
            self.write.add_many(
                "HDEL", self._own.snapshots, [*aged, *range(folded.after_list + 1, lists_before + 1)]
            )
        fresh = [
            part for item in folded.snapshots.items() if item[0] > lists - SNAPSHOT_WINDOW for part in item
        ]
        self.write.add_many("HSET", self._own.snapshots, fresh)

    def _write_state(self, fold: Fold, before: Mapping[str, bytes]) -> str:
        version = secrets.token_hex(8)
        changed = [part for item in fold.parts.items() if before.get(item[0]) != item[1] for part in item]
        self.write.add_many("HSET", self._own.state, ["version", version, *changed])
        self.write.add_many("HDEL", self._own.state, [name for name in before if name not in fold.parts])
        self.write.add("ZADD", self._shared.shoppers, fold.extent.latest or 0, self.shopper)
        return version
