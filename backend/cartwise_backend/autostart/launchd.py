"""The server as a launchd agent."""

import os
import plistlib
import shlex
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from cartwise_backend.autostart.service import Service

LABEL = "local.cartwise.server"
STOP_SECONDS = 30


class LaunchAgent(Service):
    controller = ("launchctl",)

    def __init__(self) -> None:
        self.file = Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
        self.log = Path.home() / "Library" / "Logs" / "cartwise.log"
        self.log_command = f"tail {shlex.quote(str(self.log))}"
        self.domain = f"gui/{os.getuid()}"

    def definition(self, command: Sequence[str], environment: Mapping[str, str]) -> bytes:
        return plistlib.dumps(
            {
                "Label": LABEL,
                "ProgramArguments": list(command),
                "EnvironmentVariables": dict(environment),
                "RunAtLoad": True,
                "KeepAlive": {"SuccessfulExit": False},
                "ExitTimeOut": STOP_SECONDS,
                # Otherwise launchd throttles the process, and a page would wait for its picks.
                "ProcessType": "Interactive",
                "StandardErrorPath": str(self.log),
            }
        )

    def check_reachable(self) -> None:
        self.control("print", self.domain)

    def start(self) -> None:
        self.log.parent.mkdir(parents=True, exist_ok=True)
        self.control("bootstrap", self.domain, str(self.file))

    def stop(self) -> None:
        self.control("bootout", f"{self.domain}/{LABEL}", check=False)
        # bootout may return before the job is gone, and until then it cannot be started again.
        deadline = time.monotonic() + STOP_SECONDS
        while self._describe() and time.monotonic() < deadline:
            time.sleep(0.2)

    def is_running(self) -> bool:
        return "state = running" in self._describe()

    def _describe(self) -> str:
        return self.control("print", f"{self.domain}/{LABEL}", check=False)
