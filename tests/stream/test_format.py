"""Data as format 1 stored it. These bytes never change: a later release must open them, or migrate them."""

from cartwise_stream import upkeep
from cartwise_stream.devices import Devices
from tests.stream.pipeline import derived, folded_at_once

EVENT = {
    "type": "choice",
    "id": "e1",
    "user": "ana",
    "time": "2026-03-02T18:04:00+01:00",
    "task": "tent",
    "shown": [{"id": "a", "title": "Tent"}],
    "chosen": ["a"],
    "action": "click",
}
PACKED_EVENT = bytes.fromhex(
    "28b52ffd209ded0300a2c7181c80b91903fdd0e73824857544e5769d22e811f8436c5c1833951130028d9bb48e5adb12fa96"
    "d1ca1693bea5a1386d9f42ae168b61df4d693b6f18420a9d279429be11134100620a30098892e011c063906072d8f68de8b9"
    "61bf35ed62d2b92218ed270800101309a9b8a271ab1043f4025598e6a9e2ddc17402"
)
ANA = "a07ce676b7999dee5c556523af5f9dca"
TOKEN_DIGEST = "e3316e2bafebb6103a3418e8778c0adc960d40213a03a7e7f4fcd3426ed807bf"
DEVICE = '{"id":"d1","shopper":"ana","name":"Laptop","paired":"2026-03-01T09:00:00Z","last_contact":null}'
FORMAT_1 = [
    ("HSET", "cartwise:layout", "format", 1, "partitions", 4, "log", "Redis Streams"),
    ("RPUSH", f"cartwise:{{2}}:{ANA}:history", PACKED_EVENT),
    ("SADD", f"cartwise:{{2}}:{ANA}:marks", bytes.fromhex("36c625445a7d2991e88d90db")),
    ("ZADD", "cartwise:{2}:shoppers", 0, ANA),
    ("HSET", "cartwise:{access}:devices", TOKEN_DIGEST, DEVICE),
]


async def test_format_1_opens_whole(store, pipeline):
    await store.redis.run_all(FORMAT_1)
    await upkeep.rebuild(store, pipeline.log)
    await pipeline.apply(EVENT)
    assert await derived(store, "ana") == folded_at_once([EVENT])
    assert (await pipeline.overview()).total("duplicates") == 1
    assert (await Devices(store).find("a token")).shopper == "ana"
