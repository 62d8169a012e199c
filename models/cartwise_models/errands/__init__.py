"""Errands: the paper's goals, as a shopper sees and keeps them."""

from cartwise_models.errands.state import Errand, Errands, Purchase, Sighting, Task

__all__ = ["Errand", "Errands", "Purchase", "Sighting", "Task"]
