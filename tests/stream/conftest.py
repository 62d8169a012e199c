import shutil

import pytest

from cartwise_stream.store import open_store
from tests.servers import RedisServer, running_cluster
from tests.stream.pipeline import Pipeline, empty


@pytest.fixture(scope="session")
def plain_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), bundled=True) as server:
        yield server.url


@pytest.fixture(scope="session", params=["installed", "bundled", "cluster"])
def any_redis(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis")
    if request.param == "bundled":
        yield request.getfixturevalue("plain_redis")
    elif request.param == "cluster":
        with running_cluster(folder) as url:
            yield url
    elif shutil.which("redis-server"):
        with RedisServer(folder) as server:
            yield server.url
    else:
        pytest.skip("redis-server is not installed")


@pytest.fixture
async def store(any_redis):
    await empty(any_redis)
    async with open_store(any_redis, partitions=4) as opened:
        yield opened


@pytest.fixture
async def pipeline(store):
    async with Pipeline.on(store) as opened:
        yield opened
