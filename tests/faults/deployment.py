"""Cartwise's roles as separate processes, and what their Redis ends up holding."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPException

from cartwise_stream.history import read_events
from cartwise_stream.keys import shopper_key
from cartwise_stream.store import open_store
from tests.servers import Process, RedisServer, Server, cartwise_command, cartwise_environment, wait_for
from tests.stream.pipeline import decoded, derived, folded_at_once


def worker(folder, role, options, number=0):
    command = cartwise_command("serve", "--role", role, *options)
    return Process(command, folder / f"{role}-{number}.log", environment=cartwise_environment())


@contextmanager
def separate_roles(folder, log_options=(), redis_options=()):
    """Redis and the three roles, by name."""
    with ExitStack() as stack:
        roles = {"redis": stack.enter_context(RedisServer(folder, *redis_options))}
        options = ["--redis-url", roles["redis"].url, *log_options]
        roles["api"] = stack.enter_context(Server(folder, "--role", "api", *options))
        roles |= {
            role: stack.enter_context(worker(folder, role, options)) for role in ("consumer", "trainer")
        }
        yield roles


def try_to_send(server, events):
    """Whether the events were answered with 202."""
    try:
        answer = server.request("POST", "/v1/events", {"events": events})
    except (OSError, HTTPException):
        return False
    assert answer.status in (202, 503), answer.body
    return answer.status == 202


def send_patiently(server, events):
    wait_for(lambda: try_to_send(server, events), "the events to be accepted")


def assert_holds_exactly(redis_url, histories):
    """Each shopper's events and counters are those of an undisturbed run."""

    async def check():
        async with open_store(redis_url) as store:
            for user, history in histories.items():
                kept = await read_events(store, shopper_key(user))
                assert sorted(kept, key=lambda event: event.time) == list(map(decoded, history))
                assert await derived(store, user) == folded_at_once(history)

    # In a thread of its own, since a browser test may have left an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, check()).result()
