import json
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from cartwise_backend.cli import main
from cartwise_backend.version import VERSION

pytestmark = pytest.mark.usefixtures("built_extension")


def write(folder):
    return CliRunner().invoke(main, ["extension", str(folder)])


@pytest.mark.parametrize(("store", "background"), [("chrome", "service_worker"), ("firefox", "scripts")])
def test_each_store_gets_every_file_and_only_its_own_keys(tmp_path, store, background):
    assert write(tmp_path).exit_code == 0
    unpacked = tmp_path / "unpacked"
    with ZipFile(tmp_path / f"cartwise-{VERSION}-{store}.zip") as archive:
        manifest = json.loads(archive.read("manifest.json"))
        assert {unpacked / name for name in archive.namelist()} == set(unpacked.rglob("*.*"))
        assert not {"demo.json", "admin.js"} & set(archive.namelist())
    assert list(manifest["background"]) == [background]
    assert ("browser_specific_settings" in manifest) == (store == "firefox")


def test_writing_again_updates_the_folder_in_place_and_gives_the_same_zips(tmp_path, built_extension):
    write(tmp_path)
    zips = {path: path.read_bytes() for path in tmp_path.glob("*.zip")}
    (tmp_path / "unpacked/worker.js").write_text("an older release")
    assert write(tmp_path).exit_code == 0
    assert (tmp_path / "unpacked/worker.js").read_bytes() == (built_extension / "worker.js").read_bytes()
    assert zips == {path: path.read_bytes() for path in tmp_path.glob("*.zip")}


@pytest.mark.parametrize("content", ['{"name": "Another extension"}', "[]", "not JSON"])
def test_someone_elses_files_are_not_written_over(tmp_path, content):
    manifest = tmp_path / "unpacked/manifest.json"
    manifest.parent.mkdir()
    manifest.write_text(content)
    assert "not Cartwise's" in write(tmp_path).output
    assert list(manifest.parent.iterdir()) == [manifest]
    assert manifest.read_text() == content
