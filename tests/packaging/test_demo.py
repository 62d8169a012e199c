import json
import os
import shlex
import shutil
import tempfile
from pathlib import Path

import pytest

from cartwise_backend.demo.shops import demo_shops
from cartwise_backend.demo.window import find_browser
from tests.browser.harness import FLAGS
from tests.packaging.demo import Demo
from tests.servers import cartwise_command, cartwise_environment, run_cartwise, wait_for

pytestmark = pytest.mark.usefixtures("built_extension")


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def short_folder():
    """Chromium keeps a socket in the temporary folder, and a socket's path is limited to 104 bytes."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        yield Path(folder)


def test_the_window_is_paired_and_reads_the_shop_and_quitting_it_ends_the_demo(short_folder):
    browser = os.environ.get("CARTWISE_CHROMIUM") or find_browser()
    if not browser or not shutil.which(browser):
        pytest.skip("no Chromium on PATH")
    start = f'echo $$ >"$0.pid"; exec {shlex.join([browser, "--headless", *FLAGS])} "$@"'
    headless = program(short_folder / "headless", start)

    with Demo(cartwise_command("demo", "--chromium", headless), short_folder, cartwise_environment()) as demo:
        assert "Quit the browser" in demo.output.read_text()

        def views():
            with demo.client.open("GET", "/v1/export", user="demo") as log:
                return [event for event in map(json.loads, log) if event.get("task") == "tent"]

        view, *_ = wait_for(views, "the open page to be read")
        # The made-up history is built from these, so they must be what the extension reads.
        shop, _ = demo_shops(int(demo.told(r"localhost:(\d+)")), 0)
        stocked = {offer.id: offer for offer in map(shop.offer, shop.search("tent"))}
        for offer in view["shown"]:
            for field in ("title", "shop", "url", "image", "brand", "price", "currency", "rating", "reviews"):
                assert offer[field] == getattr(stocked[offer["id"]], field)

        demo.assert_ends_cleanly(lambda _: os.kill(int((short_folder / "headless.pid").read_text()), 15))


def test_a_browser_that_fails_leaves_instructions_and_the_users_own_data_is_untouched(tmp_path):
    broken = program(tmp_path / "broken", "echo 'No usable sandbox' >&2; exit 1")
    own = cartwise_environment(CARTWISE_DATA_DIR=str(tmp_path / "own"), CARTWISE_REDIS_URL="not for the demo")
    with Demo(cartwise_command("demo", "--chromium", broken), tmp_path, own) as demo:
        assert "made up" in demo.output.read_text()
        assert "No usable sandbox" in demo.output.read_text()
        assert (Path(demo.told(r"and choose\n +(.+)")) / "manifest.json").is_file()

        offers = [
            {"id": "a", "title": "Kestrow Pop-Up Hammock", "brand": "Kestrow", "price": 90},
            {"id": "b", "title": "Alderwick Ultralight Hammock", "brand": "Alderwick", "price": 90},
        ]
        ranked = demo.client.call("POST", "/v1/rank", {"user": "demo", "task": "hammock", "offers": offers})
        assert ranked["offers"][0]["id"] == "b"

        demo.assert_ends_cleanly()
    assert not (tmp_path / "own").exists()
    assert list(demo.home.iterdir()) == []


def test_a_misspelt_browser_is_named():
    done = run_cartwise("demo", "--chromium", "no-such-browser")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no-such-browser" in done.stderr
