"""docker-compose.yml, as far as it can be checked with no container engine."""

import os
import re
import shutil
import subprocess
import sys
import uuid
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import pytest
import yaml

from cartwise_backend.demo.history import past_choices
from cartwise_backend.demo.shops import demo_shops
from tests.servers import QUICK_JOIN, Process, RedisServer, Server, cartwise_command, cartwise_environment

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def find_compose():
    for command in (["docker-compose"], ["docker", "compose"]):
        if (
            shutil.which(command[0])
            and not subprocess.run([*command, "version"], capture_output=True).returncode
        ):
            return command
    pytest.skip("Docker Compose is not installed")


def test_compose_takes_the_file_but_only_with_an_admin_token():
    command = [*find_compose(), "--env-file", os.devnull, "config", "-q"]

    def validate(token):
        environment = cartwise_environment(CARTWISE_ADMIN_TOKEN=token)
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)

    assert (done := validate("a-long-enough-token")).returncode == 0, done.stderr
    assert (done := validate("")).returncode != 0
    assert "CARTWISE_ADMIN_TOKEN" in done.stderr


def test_only_the_service_is_published_on_loopback_and_nothing_runs_as_root_or_unpinned():
    [(name, [port])] = [(name, service["ports"]) for name, service in SERVICES.items() if "ports" in service]
    assert (name, port.partition(":")[0]) == ("api", "127.0.0.1")
    assert re.findall(r"^USER (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["10001"]
    for store in (SERVICES["kafka"], SERVICES["redis"]):
        assert re.search(r":\d+\.\d+\.\d+", store["image"])
        assert {"volumes", "healthcheck"} <= store.keys()


def test_the_roles_own_commands_make_a_working_system(tmp_path, kafka):
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(tmp_path, *SERVICES["redis"]["command"][1:]))
        api = Server(tmp_path)
        # What differs from the containers: the addresses, and a topic of this test's own.
        here = {
            "redis://redis:6379": redis.url,
            "kafka:9092": kafka,
            "0.0.0.0": "127.0.0.1",
            SERVICES["api"]["environment"]["CARTWISE_ADMIN_TOKEN"]: api.admin_token,
        }
        common = {name: value for name, value in os.environ.items() if not name.startswith("CARTWISE_")} | {
            "CARTWISE_PORT": str(api.port),
            "CARTWISE_DATA_DIR": str(api.data_dir),
            "CARTWISE_KAFKA_TOPIC": f"cartwise-test-{uuid.uuid4().hex}",
            "CARTWISE_KAFKA_OPTION": " ".join(QUICK_JOIN),
        }

        def as_process(role):
            command = cartwise_command(*(here.get(word, word) for word in SERVICES[role]["command"]))
            return command, common | {
                name: here[value] for name, value in SERVICES[role]["environment"].items()
            }

        api.command, api.environment = as_process("api")
        stack.enter_context(api)
        for role in ("consumer", "trainer"):
            command, environment = as_process(role)
            stack.enter_context(Process(command, tmp_path / f"{role}.log", environment=environment))

        _, _, *health_check = SERVICES["api"]["healthcheck"]["test"]
        health_check = [word.replace("8420", str(api.port)) for word in health_check]
        subprocess.run([sys.executable, *health_check], env={}, check=True)

        choices = msgspec.to_builtins(list(past_choices(demo_shops(1, 2), datetime.now(UTC))))
        api.call("POST", "/v1/events", {"events": choices})
        assert api.settle()["events"] == len(choices)
        assert api.call("GET", "/v1/preferences?user=demo")["lists"] == len(choices)
        assert not api.data_dir.exists(), "the containers keep no files"
