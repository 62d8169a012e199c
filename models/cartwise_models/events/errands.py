"""Changes to errands, the paper's goals. Purchases and opened offers are choices, not events of their own."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from cartwise_models.events.fields import BaseEvent, Money, Name, OfferId, Title

# The goal that stands for the latest searches outside any saved errand.
RECENT = "recent"
MAX_SWAPPED_OUT = 30


class ErrandChange(BaseEvent, tag="errand", kw_only=True):
    """Opens the errand `goal`, or changes the fields that are given. New searches then go to it."""

    goal: Name
    name: Name | None = None
    # Null takes the budget away.
    budget: Money | UnsetType | None = UNSET
    closed: bool | None = None
    # Another errand, as a rule "recent", whose tasks move to this one.
    tasks_from: Name | None = None


class TaskChange(BaseEvent, tag="task", kw_only=True):
    """Changes the given fields of the task named `task` in the errand `goal`. With none, adds that task."""

    goal: Name
    task: Title
    name: Title | None = None
    move_to: Name | None = None
    removed: bool = False
    # The offer that every bundle must hold. Null lets it go.
    pinned: OfferId | UnsetType | None = UNSET
    # Replaces the offers that no bundle may hold.
    swapped_out: Annotated[list[OfferId], Meta(max_length=MAX_SWAPPED_OUT)] | None = None

    @property
    def is_addition(self) -> bool:
        changes = self.name or self.move_to or self.removed
        return not changes and self.pinned is UNSET and self.swapped_out is None


ErrandEvent = ErrandChange | TaskChange
