"""Reading a shopper's derived state, which the consumer and the trainer keep in one hash."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from cartwise_models.layers import Member, Personal
from cartwise_models.shopper import Shopper
from cartwise_stream.keys import ShopperKey
from cartwise_stream.store import Store


class State(NamedTuple):
    # The consumer's: a token that changes with every write, and what `Shopper.pack` gave.
    version: str
    parts: dict[str, bytes]
    # The trainer's: the personal model, the version it was fitted to, and the last list that was tried.
    personal: bytes
    fitted: str
    tried: int

    @classmethod
    def of(cls, fields: Iterable[tuple[bytes, bytes]]) -> Self:
        parts = {name.decode(): value for name, value in fields}
        version, fitted = parts.pop("version", b"").decode(), parts.pop("fitted", b"").decode()
        personal, tried = parts.pop("personal", b""), int(parts.pop("tried", 0))
        return cls(version, parts, personal, fitted, tried)

    def personal_model(self) -> Personal:
        return Personal.unpack(self.personal) if self.personal else Personal()


def size_of(parts: Mapping[str, bytes]) -> int:
    """Roughly the bytes that holding these parts takes, for a cache's budget."""
    return 4096 + sum(map(len, parts.values()))


class Trainee(NamedTuple):
    """A shopper with all that fitting needs."""

    key: ShopperKey
    state: State
    member: Member
    # The list number of each of the member's snapshots.
    numbers: list[int]


async def read_trainees(store: Store, shoppers: Sequence[ShopperKey]) -> list[Trainee]:
    # The state is read first: if the snapshots are newer, the version is out of date and guards the write.
    replies = await store.redis.run_all(
        [("HGETALL", key) for keys in map(store.keys_of, shoppers) for key in (keys.state, keys.snapshots)]
    )
    trainees = []
    for key, fields, snapshots in zip(shoppers, replies[::2], replies[1::2], strict=True):
        state = State.of(fields.items())
        shopper = Shopper.unpack(state.parts)
        numbers = sorted(snapshots, key=int)
        member = Member(key, shopper.counters, shopper.decisions, [snapshots[number] for number in numbers])
        trainees.append(Trainee(key, state, member, list(map(int, numbers))))
    return trainees
