"""Writes the extension out: a folder to load unpacked, and a zip for each browser's store."""

import shutil
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import orjson

from cartwise_backend.browser_code import extension_folder
from cartwise_models.errors import SetupError

# One manifest loads in both browsers, but each store objects to the keys that are meant for the other.
FOREIGN_KEYS = {
    "chrome": {"browser_specific_settings", "scripts"},
    "firefox": {"minimum_chrome_version", "service_worker"},
}


def read_manifest(folder: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = orjson.loads((folder / "manifest.json").read_bytes())
    return manifest


def write_unpacked(folder: Path) -> None:
    """Write over an earlier copy in place, because Chrome ties what an extension stored to its path."""
    if folder.is_dir() and any(folder.iterdir()) and not _holds_cartwise(folder):
        raise SetupError(f"{folder} holds files that are not Cartwise's. Name another folder.")
    # Plain copies stay writable even when the installation is read-only.
    shutil.copytree(extension_folder(), folder, dirs_exist_ok=True, copy_function=shutil.copyfile)


def write_store_zip(store: str, folder: Path) -> Path:
    source = extension_folder()
    manifest = _without(FOREIGN_KEYS[store], read_manifest(source))
    manifest["background"] = _without(FOREIGN_KEYS[store], manifest["background"])
    files = {path.relative_to(source): path.read_bytes() for path in source.rglob("*") if path.is_file()}
    files[Path("manifest.json")] = orjson.dumps(manifest, option=orjson.OPT_INDENT_2)

    target = folder / f"cartwise-{manifest['version']}-{store}.zip"
    with ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            # A bare ZipInfo has a fixed date, so the same source gives the same zip.
            archive.writestr(ZipInfo(name.as_posix()), content, ZIP_DEFLATED)
    return target


def _without(keys: set[str], section: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in section.items() if key not in keys}


def _holds_cartwise(folder: Path) -> bool:
    try:
        return bool(read_manifest(folder)["name"] == read_manifest(extension_folder())["name"])
    except (FileNotFoundError, orjson.JSONDecodeError, KeyError, TypeError):
        return False
