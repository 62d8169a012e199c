"""What one shopper has picked, counted."""

from collections.abc import Mapping
from typing import Self

import numpy as np

from cartwise_models.lists import ChoiceList
from cartwise_models.query import Query, Sheet
from cartwise_models.tally import Tally

SNAPSHOT_WINDOW = 200


class Counters:
    def __init__(self) -> None:
        self.lists = 0
        self.usage = Tally.empty(2)

    @classmethod
    def unpack(cls, parts: Mapping[str, bytes]) -> Self:
        counters = cls()
        if parts:
            counters.lists, counters.usage = int(parts["lists"]), Tally.unpack(parts["usage"], 2)
        return counters

    def pack(self) -> dict[str, bytes]:
        return {"lists": b"%d" % self.lists, "usage": self.usage.pack()}

    def learn(self, choices: ChoiceList) -> bytes | None:
        if not choices.actions:
            return None
        sheet = Sheet(Query(choices.task, choices.offers, choices.time))
        actions = [choices.actions.get(offer.id) for offer in choices.offers]
        marks = np.array(
            [(action not in (None, "dismiss"), action == "dismiss") for action in actions], float
        )
        before = self.usage.get(sheet.offers)[:, 0]
        acted = marks.any(axis=1)
        self.usage.add(sheet.offers[acted], marks[acted])
        self.lists += 1
        return np.array([before, marks[:, 0]], np.float32).tobytes() if 0 < marks[:, 0].mean() < 1 else None
