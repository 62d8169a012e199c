"""What was learned about a shopper, in a form that a person can read."""

from msgspec import Struct

from cartwise_models.events import Emphasis


class Curve(Struct):
    x_label: str
    unit: str
    points: list[tuple[float, float]]


class Preference(Struct):
    name: str
    label: str
    importance: float
    emphasis: Emphasis
    summary: str
    curve: Curve | None
