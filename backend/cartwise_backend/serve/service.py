"""The service's process. As the role `all`, it also runs the workers and, when given none, Redis."""

import os
from contextlib import AsyncExitStack
from functools import partial

import msgspec

from cartwise_backend.api.app import make_app
from cartwise_backend.api.services import Services
from cartwise_backend.data_folder import TOKEN_VARIABLE, DataFolder
from cartwise_backend.serve.embedded_redis import embedded_redis
from cartwise_backend.serve.lifetime import Work, together
from cartwise_backend.serve.listening import bind, is_loopback, listening, tls_context
from cartwise_backend.serve.workers import supervise_child
from cartwise_backend.settings import Settings
from cartwise_models.errors import SetupError
from cartwise_stream import upkeep
from cartwise_stream.log import open_log
from cartwise_stream.outages import repeat
from cartwise_stream.store import open_store, warn_if_not_durable

SHORTEST_EXPOSED_TOKEN = 16
SCRUB_EVERY_S = 5
EXPIRE_EVERY_S = 6 * 3600


async def serve(settings: Settings) -> None:
    folder, tls = DataFolder(settings.data_dir), tls_context(settings)
    async with AsyncExitStack() as stack:
        if settings.role == "all":
            stack.enter_context(folder.locked())
        listener = stack.enter_context(bind(settings))
        token = folder.admin_token() or folder.make_admin_token()
        if len(token) < SHORTEST_EXPOSED_TOKEN and not is_loopback(listener):
            raise SetupError(f"{TOKEN_VARIABLE} needs {SHORTEST_EXPOSED_TOKEN} characters to face a network.")
        redis = None if settings.redis_url else await stack.enter_async_context(embedded_redis(folder.redis))
        redis_url = redis.url if redis else str(settings.redis_url)
        store = await stack.enter_async_context(open_store(redis_url, settings.partitions))
        log = await stack.enter_async_context(open_log(store, settings.kafka, settings.adopt_log))
        await warn_if_not_durable(store)
        services = Services.over(settings, store, log, token, folder.redis if redis else None)
        address = await stack.enter_async_context(listening(make_app(services), listener, tls))

        works: list[Work] = [services.tallies.keep_flushing()]
        if settings.role == "all":
            folder.address_file.write_text(address)
            stack.callback(folder.address_file.unlink, missing_ok=True)
            shared = msgspec.structs.replace(settings, redis_url=redis_url)
            works += (supervise_child(shared, "consumer"), supervise_child(shared, "trainer"))
        if redis:
            works += (
                redis.supervise(),
                repeat("scrubber", partial(upkeep.scrub_files, store, log), SCRUB_EVERY_S),
            )
        if days := settings.retention_days:
            works.append(
                repeat("retention", partial(upkeep.expire_choices, store, log, days), EXPIRE_EVERY_S)
            )
        _greet(address, folder)
        await together(*works)


def _greet(address: str, folder: DataFolder) -> None:
    token = f"${TOKEN_VARIABLE}" if os.environ.get(TOKEN_VARIABLE) else folder.token_file
    print(f"Cartwise is serving at {address}")
    print("To pair a browser, run `cartwise pair`.")
    print(f"The admin page is {address}/admin, and its token is in {token}", flush=True)
