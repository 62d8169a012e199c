"""Builds the browser code into each distribution, so that installing one needs no Node."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What `npm run build` writes, and its name under cartwise_backend/built.
OUTPUTS = {"dist": "extension", "dist-admin": "admin"}


class BrowserCodeHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = TemporaryDirectory(prefix="cartwise-build-")
        root = Path(self.root)
        if (root / "backend/cartwise_backend/built").is_dir():
            return  # An sdist, or the container image: it is built already.
        if version == "editable":
            self.fill_checkout(root / "extension")
            return
        built = self.build(root / "extension")
        package = "backend/cartwise_backend" if self.target_name == "sdist" else "cartwise_backend"
        for output, name in OUTPUTS.items():
            build_data["force_include"][str(built / output)] = f"{package}/built/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

    def fill_checkout(self, source: Path) -> None:
        """An editable install reads the checkout's own build. Work on the server alone needs none."""
        if all((source / output).is_dir() for output in OUTPUTS):
            return
        try:
            built = self.build(source)
        except RuntimeError as error:
            self.app.display_warning(str(error))
            return
        for output in OUTPUTS:
            shutil.copytree(built / output, source / output, dirs_exist_ok=True)

    def build(self, source: Path) -> Path:
        """Build in a copy, because `npm ci` would replace a developer's node_modules."""
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building the extension needs Node 20 or later. A wheel or an sdist does not.")
        copy = Path(self.scratch.name) / "extension"
        shutil.copytree(source, copy, ignore=shutil.ignore_patterns("node_modules", "tests", *OUTPUTS))
        for step in (["ci", "--omit=dev", "--no-audit", "--no-fund", "--prefer-offline"], ["run", "build"]):
            if subprocess.run([npm, *step], cwd=copy).returncode:
                raise RuntimeError(f"`npm {' '.join(step)}` failed, so the extension was not built.")
        return copy
