import os
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cartwise_backend import autostart
from cartwise_backend.autostart.launchd import LaunchAgent
from cartwise_backend.autostart.systemd import UserUnit
from cartwise_backend.cli import main
from cartwise_backend.client import Client
from cartwise_backend.data_folder import DataFolder
from tests.servers import free_port, is_listening

AWKWARD = 'my "100%" $HOME\\data'


def cartwise(*arguments):
    return CliRunner().invoke(main, ["autostart", *arguments], catch_exceptions=False)


@pytest.fixture(params=[UserUnit, LaunchAgent])
def service(request, tmp_path, monkeypatch):
    """A home of its own, and a PATH on which the machine's real service manager is not."""
    home, tools = tmp_path / "a home", tmp_path / "tools"
    home.mkdir()
    tools.mkdir()
    stand_in = shlex.join([sys.executable, str(Path(__file__).with_name("service_manager.py"))])
    controller = tools / request.param.controller[0]
    controller.write_text(f'#!/bin/sh\nexec {stand_in} "$@"\n')
    controller.chmod(0o755)
    for name in [name for name in os.environ if name.startswith("CARTWISE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / ".config"))
    monkeypatch.setenv("PATH", str(tools))
    monkeypatch.setenv("CARTWISE_DATA_DIR", AWKWARD)
    monkeypatch.chdir(home)
    monkeypatch.setattr(autostart, "user_service", request.param)
    yield request.param()
    cartwise("off")


def test_on_serves_with_the_given_settings_and_off_keeps_the_data(service, monkeypatch):
    monkeypatch.setenv("CARTWISE_ADMIN_TOKEN", "a secret token")
    port = free_port()
    assert cartwise("status").output == "Autostart is off.\n"

    started = cartwise("on", "--port", str(port), "--rate", "EUR=1", "--rate=USD=1.08")
    assert f"http://127.0.0.1:{port}" in started.output
    assert Client(f"http://127.0.0.1:{port}", "a secret token").call("GET", "/admin/status")["events"] == 0
    assert cartwise("status").exit_code == 0
    assert service.file.stat().st_mode & 0o077 == 0
    assert "EUR=1 USD=1.08" in service.file.read_text()

    assert cartwise("off").exit_code == 0
    assert not is_listening(port)
    assert not service.file.exists()
    assert cartwise("status").exit_code == 1
    assert any((Path.home() / AWKWARD / "redis").iterdir())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--prot", "1"], "--prot"), (["--role", "api"], "--role"), (["--kafka-option", "a=b c"], "a space")],
)
def test_wrong_options_install_nothing(service, arguments, cause):
    refused = cartwise("on", *arguments)
    assert refused.exit_code != 0
    assert cause in refused.output
    assert not service.file.exists()


def test_a_server_started_by_hand_is_named(service):
    with DataFolder(AWKWARD).locked():
        assert "in use by another Cartwise" in cartwise("on").output
    assert not service.file.exists()


def test_a_service_manager_that_refuses_or_is_missing_is_named(service, monkeypatch):
    monkeypatch.setenv("REFUSAL", "Failed to connect to bus")
    assert "Failed to connect to bus" in cartwise("on").output
    monkeypatch.setenv("PATH", str(Path.home()))
    assert f"no {service.controller[0]}" in cartwise("on").output
    assert not service.file.exists()
