"""Starts the server at login, through the operating system's own service manager."""

import sys

from cartwise_backend.autostart.launchd import LaunchAgent
from cartwise_backend.autostart.service import Service
from cartwise_backend.autostart.systemd import UserUnit
from cartwise_models.errors import SetupError


def user_service() -> Service:
    kinds: dict[str, type[Service]] = {"linux": UserUnit, "darwin": LaunchAgent}
    if sys.platform not in kinds:
        raise SetupError("Autostart knows systemd and launchd only. Have your system run `cartwise serve`.")
    return kinds[sys.platform]()
