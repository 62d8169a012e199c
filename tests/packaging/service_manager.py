"""Stands in for systemctl and launchctl: it reads the service's file under HOME, and runs what that says."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

import psutil

HOME = Path.home()
PID = HOME / "service.pid"


def read_unit():
    text = (HOME / ".config/systemd/user/cartwise.service").read_text()
    assert "%" not in text.replace("%%", ""), "systemd would expand a specifier"
    command, variables = (
        shlex.split(re.search(f"^{key}(.*)", text.replace("%%", "%"), re.MULTILINE)[1])
        for key in ("ExecStart=:", "Environment=")
    )
    return command, dict(variable.split("=", 1) for variable in variables)


def read_agent(path):
    agent = plistlib.loads(Path(path).read_bytes())
    return agent["ProgramArguments"], agent["EnvironmentVariables"]


def start(command, variables):
    with (HOME / "service.log").open("a") as log:
        process = subprocess.Popen(
            command, env=variables | {"HOME": str(HOME)}, cwd="/", stdout=log, stderr=log
        )
    PID.write_text(str(process.pid))


def stop():
    if PID.exists():
        process = psutil.Process(int(PID.read_text()))
        process.terminate()
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            psutil.wait_procs([process], 0.05)
        PID.unlink()


if __name__ == "__main__":
    if refusal := os.environ.get("REFUSAL"):
        sys.exit(refusal)
    match sys.argv[1:]:
        case ["--user", "enable", "--now", _]:
            start(*read_unit())
        case ["bootstrap", _, path]:
            start(*read_agent(path))
        case ["--user", "stop", _] | ["bootout", _]:
            stop()
        case ["--user", "is-active", _]:
            print("active" if PID.exists() else "inactive")
        case ["print", _]:
            print("state = running" if PID.exists() else "", end="")
