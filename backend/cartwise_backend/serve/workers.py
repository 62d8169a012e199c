"""The consumer and the trainer, each in a process of its own, so that neither slows an answer.

Run as a module, this is one of them as the child of `serve`. It reads its settings from standard input,
which keeps passwords off the command line, and stops when that closes, so it never outlives its parent.
"""

import asyncio
import logging
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import closing

import msgspec

from cartwise_backend.serve.lifetime import run_until_stopped, together
from cartwise_backend.serve.supervision import NEEDS_OPERATOR, keep_running, stop
from cartwise_backend.settings import Role, Settings
from cartwise_models.errors import CartwiseError, SetupError
from cartwise_stream.log import open_log
from cartwise_stream.store import open_store

# Answers come first, then counting, then fitting.
NICENESS = {"consumer": 5, "trainer": 10}

logger = logging.getLogger(__name__)


async def work(settings: Settings) -> None:
    assert settings.redis_url is not None
    os.nice(NICENESS[settings.role])
    async with (
        open_store(settings.redis_url, settings.partitions) as store,
        open_log(store, settings.kafka, settings.adopt_log) as log,
    ):
        # Each role loads only its own code, to spare memory.
        if settings.role == "consumer":
            from cartwise_backend.serve.crew import Crew
            from cartwise_stream.consumer import consume

            with closing(Crew(store, settings.redis_url)) as crew:
                await consume(store, log, crew.apply_all)
        else:
            from cartwise_stream.trainer import train

            await train(store, log)


async def supervise_child(settings: Settings, role: Role) -> None:
    child_settings = msgspec.json.encode(msgspec.structs.replace(settings, role=role, adopt_log=False))
    child: Process | None = None

    async def start() -> Process:
        nonlocal child
        # -P keeps the working folder off the import path. A group of its own keeps Ctrl-C from the
        # child; a session of its own would too, but Linux weighs niceness only within a session.
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, role, stdin=PIPE, preexec_fn=os.setpgrp
        )
        assert child.stdin is not None
        child.stdin.write(child_settings + b"\n")
        return child

    try:
        await keep_running(role, start)
    finally:
        if child:
            await stop(child)


async def _until_parent_ends() -> None:
    ended = asyncio.Event()
    asyncio.get_running_loop().add_reader(sys.stdin.fileno(), ended.set)
    await ended.wait()
    asyncio.get_running_loop().remove_reader(sys.stdin.fileno())


if __name__ == "__main__":
    if line := sys.stdin.buffer.readline():
        try:
            run_until_stopped(together(work(msgspec.json.decode(line, type=Settings)), _until_parent_ends()))
        except CartwiseError as error:
            logger.error("%s", error)
            sys.exit(NEEDS_OPERATOR if isinstance(error, SetupError) else 1)
