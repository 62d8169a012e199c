import pytest

from cartwise_models.errors import SetupError
from cartwise_stream import keys
from cartwise_stream.devices import Devices
from cartwise_stream.store import FORMAT, open_store
from cartwise_stream.writes import GuardedWrite
from tests.servers import RedisServer


async def test_newer_format_is_refused_untouched(store, any_redis):
    await store.redis.run("DEL", keys.LAYOUT)
    await store.redis.run("HSET", keys.LAYOUT, "format", FORMAT + 1)
    with pytest.raises(SetupError, match="Upgrade Cartwise"):
        async with open_store(any_redis):
            pass
    assert await store.redis.run("HKEYS", keys.LAYOUT) == [b"format"]


async def test_partitions_cannot_change_under_stored_data(store, any_redis):
    async with open_store(any_redis) as again:
        assert again.partitions == store.partitions
    with pytest.raises(SetupError, match="laid out in 4 partitions, not 5"):
        async with open_store(any_redis, partitions=5):
            pass


async def test_redis_that_would_evict_data_is_refused(tmp_path):
    with (
        RedisServer(tmp_path, "--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru") as redis,
        pytest.raises(SetupError, match="noeviction"),
    ):
        async with open_store(redis.url):
            pass


async def test_write_of_more_values_than_lua_unpacks_lands_whole(store):
    write = GuardedWrite("{big}:guard", "")
    write.add_many("RPUSH", "{big}:list", list(range(20_001)))
    assert await store.redis.run(*write.command()) == 1
    assert await store.redis.run("LRANGE", "{big}:list", 0, -1) == [b"%d" % n for n in range(20_001)]


async def test_device_is_found_by_its_token_until_revoked_and_the_token_is_not_stored(store):
    devices = Devices(store)
    device, token = await devices.pair((await devices.invite("ana")).lower().replace("-", " "), "Laptop")
    assert await devices.find(token) == device
    assert token not in str(await store.redis.run("HGETALL", keys.DEVICES))
    assert await devices.revoke("ben", device.id) == 0
    assert await devices.revoke("ana", device.id) == 1
    assert await devices.find(token) is None
