"""`cartwise serve` as an operator meets it: starting, failing to start, and stopping."""

import shutil
import signal
import socket
import ssl
import subprocess
import sys
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest

from tests.made_up import choice
from tests.servers import (
    Process,
    Server,
    cartwise_command,
    free_port,
    is_alive,
    run_cartwise,
    running_server,
    wait_for,
)


def refusal(*options, **variables):
    result = run_cartwise("serve", *options, **variables)
    [message] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "")
    return message


def running(processes):
    return list(filter(is_alive, processes))


def test_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} on 127.0.0.1 is already in use" in refusal(
            "--data-dir", tmp_path, "--port", port
        )


@pytest.mark.parametrize("role", ["all", "consumer"])
def test_unreachable_redis_is_named_without_its_password(tmp_path, role):
    address = f"127.0.0.1:{free_port()}"
    message = refusal(
        "--data-dir", tmp_path, "--port", 0, "--role", role, CARTWISE_REDIS_URL=f"redis://:s3cret@{address}"
    )
    assert f"Cannot reach Redis at {address}" in message
    assert "s3cret" not in message


def test_unreachable_kafka_is_named(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    options = ("--kafka", address, "--kafka-option", "bootstrap_timeout_ms=500")
    assert f"Cannot reach Kafka at {address}" in refusal("--data-dir", tmp_path, "--port", 0, *options)


def test_data_folder_in_use_is_named_and_its_server_goes_on(server):
    assert f"in use by another Cartwise at {server.url}" in refusal(
        "--data-dir", server.data_dir, "--port", 0
    )
    server.send(choice("still served", 1))


def test_data_is_never_opened_by_another_kind_of_redis(tmp_path):
    (tmp_path / "redis").mkdir()
    (tmp_path / "redis" / "program").write_text("valkey-server")
    assert "written by valkey-server" in refusal("--data-dir", tmp_path, "--port", 0, PATH=str(tmp_path))


def test_stops_cleanly_and_starts_again_on_the_bundled_redis(tmp_path):
    server = Server(tmp_path, PATH=str(tmp_path))
    for number, stop in enumerate((signal.SIGTERM, signal.SIGINT), 1):
        server.start()
        server.send(choice("ana", number))
        assert server.settle()["events"] == number
        assert len(children := server.children()) == 3
        server.process.send_signal(stop)
        assert server.process.wait() == 0
        assert not running(children)
    assert all(
        "Cartwise is" in line or "pair" in line or "admin" in line
        for line in server.output.read_text().splitlines()
    )


def test_starts_again_after_a_kill_with_no_manual_step(tmp_path):
    with running_server(tmp_path) as server:
        server.send(choice("ana", 1))
        orphans = server.children()
        server.kill()
        server.start()
        server.send(choice("ana", 2))
        assert server.settle()["events"] == 2
        wait_for(lambda: not running(orphans), "what the killed server left to end")


def test_made_token_lets_the_other_commands_in(tmp_path):
    server = Server(tmp_path, CARTWISE_ADMIN_TOKEN="")
    with server:
        wait_for((server.data_dir / "address").exists, "the address to be written")
        printed = run_cartwise("pair", "ana", "--data-dir", server.data_dir, CARTWISE_ADMIN_TOKEN="").stdout
        assert server.call("POST", "/v1/pair", {"code": printed.split()[3]}, "")["shopper"] == "ana"
    assert (server.data_dir / "admin-token").read_text().strip() not in server.output.read_text()


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_serves_https_with_a_certificate(tmp_path):
    cert, key, port = tmp_path / "cert.pem", tmp_path / "key.pem", free_port()
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    options = ("--data-dir", tmp_path / "data", "--port", port, "--tls-cert", cert, "--tls-key", key)
    opener = build_opener(ProxyHandler({}), HTTPSHandler(context=ssl.create_default_context(cafile=cert)))
    with (
        Process(cartwise_command("serve", *options), tmp_path / "serve.log", port),
        opener.open(f"https://127.0.0.1:{port}/readyz") as answer,
    ):
        assert answer.status == 200


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "cartwise_backend", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "serve" in result.stdout
    assert not loaded & {"scipy", "nltk", "numpy", "aiohttp", "kafka"}
