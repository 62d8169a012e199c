"""The layers of the model: starting, population and personal."""

from collections.abc import Sequence
from typing import Self

import msgspec
import numpy as np
from msgspec import Struct

from cartwise_models.counters import Counters
from cartwise_models.decisions import Decisions


class Member(Struct):
    name: str
    counters: Counters
    decisions: Decisions
    snapshots: Sequence[bytes]


class Layer(Struct):
    lists: int = 0

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        return msgspec.msgpack.decode(data, type=cls)


class Population(Layer):
    pass


class Personal(Layer):
    pass


def fit_population(members: Sequence[Member], previous: Population) -> Population:
    return Population(sum(len(member.snapshots) for member in members))


def fit_personal(member: Member, population: Population, previous: Personal) -> Personal:
    return Personal(len(member.snapshots))


def trial(member: Member, population: Population, personal: Personal) -> tuple[int, int, int]:
    lists = [np.frombuffer(snapshot, np.float32).reshape(2, -1) for snapshot in member.snapshots]
    hits = sum(int(picked[habit.argmax()]) for habit, picked in lists)
    return len(lists), hits, sum(int(picked[0]) for _, picked in lists)
