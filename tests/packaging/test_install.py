"""Cartwise as it is installed: outside the checkout, with only its declared dependencies."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.packaging.demo import Demo

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv")

pytestmark = pytest.mark.skipif(not UV or not shutil.which("npm"), reason="building needs uv and npm on PATH")


def uv(*arguments):
    done = subprocess.run([UV, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_wheel_works_with_no_node_and_no_redis(tmp_path):
    built, locked, environment = tmp_path / "built", tmp_path / "locked.txt", tmp_path / "an environment"
    uv("build", "--python", sys.executable, "--out-dir", built)  # An sdist, then a wheel from that.
    uv("export", "--frozen", "--no-hashes", "--no-emit-project", "--output-file", locked)
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--constraints", locked, *built.glob("*.whl"))
    cartwise = environment / "bin/cartwise"
    bare = {"PATH": str(tmp_path / "tools"), "LANG": os.environ.get("LANG", "C.UTF-8")}
    # A script whose path holds a space is started through the shell, which needs these two.
    (tmp_path / "tools").mkdir()
    for tool in filter(None, map(shutil.which, ("dirname", "realpath"))):
        (tmp_path / "tools" / Path(tool).name).symlink_to(tool)

    subprocess.run([cartwise, "extension"], cwd=tmp_path, env=bare, check=True, capture_output=True)
    assert (tmp_path / "cartwise-extension/unpacked/panel.js").is_file()

    # The demo runs `cartwise serve`, so this covers both.
    with Demo([cartwise, "demo"], tmp_path, bare) as demo:
        assert "No window was opened" in demo.output.read_text()
        server, shop = demo.client.url, "http://127.0.0.1:" + demo.told(r"localhost:(\d+)")
        for url in (f"{server}/admin/assets/admin.js", f"{shop}/shop.css", f"{shop}/pictures/tent/moss.svg"):
            with build_opener(ProxyHandler({})).open(url) as answer:
                assert answer.read()
        tasks = [{"task": "lantern"}, {"task": "stove"}]
        composed = demo.client.call("POST", "/v1/compose", {"user": "demo", "tasks": tasks})
        assert len(composed["bundles"][0]["offers"]) == 2
        # The paper's method reads a word list of its own from the package.
        ranking = {
            "user": "demo",
            "task": "tent",
            "offers": [{"id": "a", "title": "Tent"}],
            "method": "paper",
        }
        assert demo.client.call("POST", "/v1/rank", ranking)["model"] == "paper"
        demo.assert_ends_cleanly()
