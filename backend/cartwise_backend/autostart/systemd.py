"""The server as a systemd user unit."""

import os
from collections.abc import Mapping, Sequence

from platformdirs import user_config_path

from cartwise_backend.autostart.service import Service

NAME = "cartwise.service"
# env starts the program because systemd refuses some characters in a program's own path. The colon keeps
# `$` literal. KillMode=mixed signals the server alone, so that it stops its Redis last.
UNIT = """\
[Unit]
Description=Cartwise shopping assistant

[Service]
ExecStart=:/usr/bin/env {command}
Environment={environment}
Restart=on-failure
RestartSec=10
KillMode=mixed

[Install]
WantedBy=default.target
"""
ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "%": "%%", "\n": "\\n", "\r": "\\r"})


class UserUnit(Service):
    controller = ("systemctl", "--user")
    log_command = f"journalctl --user -u {NAME}"

    def __init__(self) -> None:
        self.file = user_config_path("systemd") / "user" / NAME

    def definition(self, command: Sequence[str], environment: Mapping[str, str]) -> bytes:
        assignments = [f"{name}={value}" for name, value in environment.items()]
        return os.fsencode(UNIT.format(command=_quoted(command), environment=_quoted(assignments)))

    def check_reachable(self) -> None:
        self.control("show", "--property=Version")

    def start(self) -> None:
        self.control("daemon-reload")
        self.control("enable", "--now", NAME)

    def stop(self) -> None:
        self.control("stop", NAME, check=self.file.exists())

    def forget(self) -> None:
        self.control("disable", NAME)
        super().forget()
        self.control("daemon-reload")

    def is_running(self) -> bool:
        return self.control("is-active", NAME, check=False).strip() == "active"


def _quoted(words: Sequence[str]) -> str:
    return " ".join(f'"{word.translate(ESCAPES)}"' for word in words)
