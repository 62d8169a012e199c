"""The demo's own server: `cartwise serve`, on a free port and a folder of its own."""

import asyncio
import os
import secrets
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from cartwise_backend.client import Client
from cartwise_backend.data_folder import TOKEN_VARIABLE
from cartwise_models.errors import SetupError


@dataclass(frozen=True)
class DemoServer:
    process: Process
    client: Client
    admin_token: str


@asynccontextmanager
async def open_server(data_dir: Path) -> AsyncIterator[DemoServer]:
    token = secrets.token_urlsafe(16)
    # The user's own settings could point it at their real Redis or Kafka.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CARTWISE_")}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "cartwise_backend", "serve", "--port=0", f"--data-dir={data_dir}"),
        env=environment | {TOKEN_VARIABLE: token},
        stdout=PIPE,
    )
    try:
        assert process.stdout
        greeting = (await process.stdout.readline()).decode().split()
        if not greeting:
            raise SetupError("The demo's server did not start, for the reason above.")
        yield DemoServer(process, Client(greeting[-1], token), token)
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()
