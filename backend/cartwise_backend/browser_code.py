"""Finds the built extension and admin page: inside the package, or in the checkout that it runs from."""

from pathlib import Path

from cartwise_models.errors import SetupError

PACKAGE = Path(__file__).parent


def extension_folder() -> Path:
    return _built("extension", "dist")


def admin_folder() -> Path:
    return _built("admin", "dist-admin")


def _built(name: str, output: str) -> Path:
    for folder in (PACKAGE / "built" / name, PACKAGE.parents[1] / "extension" / output):
        if folder.is_dir():
            return folder
    raise SetupError(
        "This checkout's browser code is not built: run `npm ci && npm run build` in its extension folder."
    )
