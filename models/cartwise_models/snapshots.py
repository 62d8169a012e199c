"""A list as it looked just before it was counted: what the models are trained on."""

from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import Self

import msgspec
import numpy as np

from cartwise_models.arrays import Codes, Floats, Ints, Keys, starts_of
from cartwise_models.compression import Codec
from cartwise_models.features import OWN
from cartwise_models.features.history import Reading
from cartwise_models.features.paper import OWN_EVIDENCE, own_evidence
from cartwise_models.query import Setting
from cartwise_models.traits import Traits


class Snapshot(msgspec.Struct, array_like=True, gc=False):
    """The arrays of one list. Nothing in it depends on the list's own picks, but `strengths`."""

    time: float
    strengths: bytes
    codes: bytes
    heads: bytes
    words: bytes
    word_counts: bytes
    contexts: bytes
    task_words: bytes
    partners: bytes
    paper_evidence: bytes

    @classmethod
    def of(cls, reading: Reading, strengths: Floats) -> Self:
        traits, setting = reading.traits, reading.setting
        return cls(
            reading.query.time.timestamp(),
            strengths.astype(np.float32).tobytes(),
            reading.codes.tobytes(),
            traits.heads.tobytes(),
            traits.words.tobytes(),
            traits.word_counts.astype(np.uint8).tobytes(),
            setting.contexts.tobytes(),
            setting.task_words.tobytes(),
            setting.partners.tobytes(),
            own_evidence(reading).tobytes(),
        )

    def pack(self) -> bytes:
        return _codec.compress(msgspec.msgpack.encode(self))

    @property
    def size(self) -> int:
        return len(self.word_counts)

    @property
    def setting(self) -> Setting:
        fields = self.contexts, self.task_words, self.partners
        return Setting(*[np.frombuffer(field, np.uint32) for field in fields])

    @property
    def evidence(self) -> Floats:
        return np.frombuffer(self.paper_evidence, np.float32).reshape(OWN_EVIDENCE, self.size)


_codec = Codec(level=-1)
_decoder = msgspec.msgpack.Decoder(Snapshot)


def unpack_latest(packed: Sequence[bytes], lists: int, offers: int) -> list[Snapshot]:
    """The last snapshots, oldest first, until either bound is reached."""
    snapshots = []
    for data in reversed(packed[-lists:]):
        if offers <= 0:
            break
        snapshots.append(_decoder.decode(_codec.decompress(data)))
        offers -= snapshots[-1].size
    return snapshots[::-1]


class Batch:
    """Snapshots end to end. An array has one entry for each offer unless it says otherwise."""

    def __init__(self, snapshots: Sequence[Snapshot]) -> None:
        self.snapshots = snapshots
        # Shape: (lists,).
        self.sizes: Ints = np.array([snapshot.size for snapshot in snapshots], np.intp)
        self.starts = starts_of(self.sizes)
        # How much each pick counts; 0 for an offer that was passed over.
        self.strengths: Floats = np.frombuffer(self._joined("strengths"), np.float32)
        self.picked = self.strengths > 0

    @cached_property
    def picks(self) -> Floats:
        """Shape: (lists,)."""
        return np.add.reduceat(self.picked.astype(np.float32), self.starts)

    @cached_property
    def codes(self) -> Codes:
        """Shape: (offers, own features)."""
        return np.frombuffer(self._joined("codes"), np.uint8).reshape(-1, len(OWN))

    @property
    def offers(self) -> Keys:
        """As `traits.offers`, without joining all the words."""
        return np.frombuffer(self._joined("heads"), np.uint32)[::3]

    @cached_property
    def traits(self) -> Traits:
        counts = np.frombuffer(self._joined("word_counts"), np.uint8).astype(np.intp)
        return Traits(self._joined("heads"), self._joined("words"), counts)

    def _joined(self, field: str) -> bytes:
        return b"".join(map(attrgetter(field), self.snapshots))
