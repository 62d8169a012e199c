"""What systemd and launchd share: a file that defines the service, and a program that controls it."""

import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path

from cartwise_models.errors import SetupError


class Service(ABC):
    file: Path
    controller: tuple[str, ...]
    # The command with which a person reads the server's log.
    log_command: str

    @abstractmethod
    def definition(self, command: Sequence[str], environment: Mapping[str, str]) -> bytes: ...

    @abstractmethod
    def check_reachable(self) -> None: ...

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None: ...

    @abstractmethod
    def is_running(self) -> bool: ...

    def install(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        # The settings may hold the admin token or a password.
        self.file.touch(mode=0o600)
        self.file.chmod(0o600)
        self.file.write_bytes(self.definition(command, environment))
        self.start()

    def remove(self) -> None:
        if self.file.exists():
            self.stop()
            self.forget()

    def forget(self) -> None:
        self.file.unlink()

    def control(self, *arguments: str, check: bool = True) -> str:
        command = [*self.controller, *arguments]
        try:
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        except FileNotFoundError:
            raise SetupError(
                f"This machine has no {command[0]}. Have its own start-up system run `cartwise serve`."
            ) from None
        if check and done.returncode:
            raise SetupError(f"`{' '.join(command)}` failed: {done.stderr.strip()}")
        return done.stdout
