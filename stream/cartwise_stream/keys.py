"""Every Redis key. The part in braces picks the Cluster slot: one script may touch keys that share it."""

import hashlib
from functools import cache, lru_cache
from typing import NamedTuple, NewType

# A shopper's name is a stranger's text, and erasure must not leave it behind, so keys hold its digest.
ShopperKey = NewType("ShopperKey", str)

# Hash: `format`, `partitions`, and the `log` that the offsets belong to.
LAYOUT = "cartwise:layout"
# Hash: the population model, with its `version`.
POPULATION = "cartwise:{population}:model"
POPULATION_LEASE = "cartwise:{population}:lease"
# A stream of one entry, renewed to wake the trainers.
NEWS = "cartwise:news"
# Hash: the metrics that the processes add up together.
TALLIES = "cartwise:tallies"
# Sorted set: by partition, the offset after the last record that Kafka acknowledged.
ACCEPTED = "cartwise:accepted"
# String: how many purges the embedded server's files no longer show.
SCRUBBED = "cartwise:scrubbed"

# Hash: a token's digest to its device.
DEVICES = "cartwise:{access}:devices"
# Hash: a token's digest to the time it was last used.
CONTACTS = "cartwise:{access}:contacts"
WRONG_CODES = "cartwise:{access}:wrong-codes"


def shopper_key(name: str) -> ShopperKey:
    return ShopperKey(hashlib.blake2b(name.encode(), digest_size=16).hexdigest())


def invitation(code_digest: str) -> str:
    return f"cartwise:{{access}}:invitation:{code_digest}"


def devices_of(shopper: ShopperKey) -> str:
    """Set: the digests of a shopper's tokens."""
    return f"cartwise:{{access}}:devices-of:{shopper}"


def log_stream(partition: int) -> str:
    # The streams share a slot so that one XREAD can wait on them all.
    return f"cartwise:{{log}}:{partition}"


class PartitionKeys(NamedTuple):
    # Hash: the fields of `progress.Progress`.
    progress: str
    # Sorted set: shoppers, by the time of their latest event.
    shoppers: str
    # Sorted set: shoppers, by the time of their earliest choice.
    earliest: str
    # Sorted set: shoppers with unfitted news, by when the first of it was accepted.
    stale: str
    # String: held by the trainer that is fitting this partition's shoppers.
    lease: str
    # List: records that could not be decoded.
    unreadable: str


class ShopperKeys(NamedTuple):
    # List: the kept events, each a zstd frame of JSON, in order of arrival.
    history: str
    # Set: digests of event and list ids. It outlives erasure, so that no retry brings an event back.
    marks: str
    # Hash: the derived state and the personal model.
    state: str
    # Hash: training snapshots, by list number.
    snapshots: str


@cache
def of_partition(partition: int) -> PartitionKeys:
    return PartitionKeys._make(f"cartwise:{{{partition}}}:{name}" for name in PartitionKeys._fields)


@lru_cache(maxsize=4096)
def of_shopper(partition: int, shopper: ShopperKey) -> ShopperKeys:
    return ShopperKeys._make(f"cartwise:{{{partition}}}:{shopper}:{name}" for name in ShopperKeys._fields)
