"""One shopper's records of a batch, sorted into what is new, what is repeated and what must be redone."""

from collections.abc import Set
from dataclasses import dataclass, field
from hashlib import blake2b

from cartwise_models.events import Choice, Removal
from cartwise_stream.consumer.fold import Kept
from cartwise_stream.history import unpack_event
from cartwise_stream.records import Erasure, EventRecord, Expiry, Record


def _mark(kind: bytes, name: str) -> bytes:
    """Twelve bytes that stand for an id. They are stored, so this may never change."""
    return blake2b(name.encode(), digest_size=12, person=kind).digest()


@dataclass
class Inbox:
    # When the first of the records was accepted.
    accepted: float
    _items: list[Kept | Record] = field(default_factory=list)

    # The results of `sort`.
    arrivals: list[Kept] = field(default_factory=list)
    known_lists: set[str] = field(default_factory=set)
    new_marks: set[bytes] = field(default_factory=set)
    applied: int = 0
    duplicates: int = 0
    erased: bool = False
    rebuilt: bool = False
    # Whether a removal bears on the history or on the arrivals.
    removes: bool = False
    expire_before: float | None = None

    def add(self, record: Record) -> None:
        if isinstance(record, EventRecord):
            self._items.append(Kept(unpack_event(record.packed), record.packed))
        else:
            self._items.append(record)

    def marks_to_look_up(self) -> list[bytes]:
        marks = []
        for item in self._items:
            if isinstance(item, Erasure):
                marks.append(_mark(b"erasure", item.id))
            elif isinstance(item, Kept):
                marks.append(_mark(b"event", item.event.id))
                if isinstance(item.event, Choice):
                    marks += (_mark(b"list", item.event.list_id), _mark(b"removed", item.event.id))
        return marks

    def sort(self, stored: Set[bytes]) -> None:
        """Go through the records in order, given which of their marks are stored."""
        for item in self._items:
            if isinstance(item, Kept):
                self._take(item, stored)
            elif isinstance(item, Erasure):
                if self._is_first(_mark(b"erasure", item.id), stored):
                    self.erased, self.arrivals = True, []
            elif isinstance(item, Expiry):
                self.expire_before = item.before
            else:
                self.rebuilt = True

    @property
    def needs_history(self) -> bool:
        return self.erased or self.rebuilt or self.removes or self.expire_before is not None

    def _is_first(self, mark: bytes, stored: Set[bytes]) -> bool:
        if mark in stored or mark in self.new_marks:
            return False
        self.new_marks.add(mark)
        return True

    def _take(self, kept: Kept, stored: Set[bytes]) -> None:
        event = kept.event
        if not self._is_first(_mark(b"event", event.id), stored):
            self.duplicates += 1
            return
        self.applied += 1
        self.arrivals.append(kept)
        if isinstance(event, Choice):
            list_mark = _mark(b"list", event.list_id)
            self.new_marks.add(list_mark)
            if list_mark in stored:
                self.known_lists.add(event.list_id)
            self.removes |= _mark(b"removed", event.id) in stored
        elif isinstance(event, Removal):
            # A choice that is still on its way will find these, and be checked against the history.
            self.new_marks.update(_mark(b"removed", name) for name in event.events)
            self.new_marks.update(_mark(b"list", name) for name in event.lists)
            self.removes = True
