"""The log, the consumer and the trainer in one process, each moved by hand."""

import json
import time
from contextlib import aclosing, asynccontextmanager

from cartwise_models.counters import SNAPSHOT_WINDOW
from cartwise_models.events import decode_event, encode_event
from cartwise_models.lists import steps
from cartwise_models.shopper import Shopper
from cartwise_stream.connection import Connection
from cartwise_stream.consumer import Consumer
from cartwise_stream.consumer.batches import BatchApplier
from cartwise_stream.history import pack_event
from cartwise_stream.keys import shopper_key
from cartwise_stream.log import open_log
from cartwise_stream.progress import read_overview
from cartwise_stream.records import EventRecord
from cartwise_stream.state import read_trainees
from cartwise_stream.trainer import Trainer


async def empty(url):
    redis = await Connection.open(url)
    await redis.run("FLUSHALL")
    await redis.close()


def decoded(event):
    return decode_event(json.dumps(event).encode())


def record(event):
    return EventRecord(shopper_key(event["user"]), time.time(), pack_event(encode_event(decoded(event))))


def folded_at_once(events):
    """The state and the snapshots that these events must give, however they are delivered."""
    shopper, snapshots = Shopper(), {}
    for step in steps(map(decoded, events)):
        if snapshot := shopper.apply(step):
            snapshots[shopper.extent.lists] = snapshot
    oldest = shopper.extent.lists - SNAPSHOT_WINDOW
    return shopper.pack(), {number: snapshot for number, snapshot in snapshots.items() if number > oldest}


async def derived(store, user):
    [trainee] = await read_trainees(store, [shopper_key(user)])
    return trainee.state.parts, dict(zip(trainee.numbers, trainee.member.snapshots, strict=True))


class Pipeline:
    def __init__(self, store, log, reader):
        self.store, self.log = store, log
        self.consumer = Consumer(store, log, reader, BatchApplier(store).apply_all)
        self.trainer = Trainer(store, log)

    @classmethod
    @asynccontextmanager
    async def on(cls, store, kafka=None):
        async with open_log(store, kafka) as log, aclosing(await log.reader()) as reader:
            yield cls(store, log, reader)

    async def apply(self, *items):
        """Append events or records, and consume until nothing is left."""
        await self.log.append([record(item) if isinstance(item, dict) else item for item in items])
        while (await self.overview()).lag(await self.log.ends()):
            await self.consumer.turn()

    async def train(self):
        while (await self.overview()).stale_models:
            await self.trainer.turn()

    async def overview(self):
        return await read_overview(self.store)
