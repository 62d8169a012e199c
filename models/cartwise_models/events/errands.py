"""Changes to errands, the paper's goals."""

from cartwise_models.events.fields import BaseEvent, Money, Name


class ErrandChange(BaseEvent, tag="errand", kw_only=True):
    """Opens the errand `goal`, or changes the fields that are given."""

    goal: Name
    name: Name | None = None
    budget: Money | None = None
    closed: bool | None = None


ErrandEvent = ErrandChange
