"""The data folder: private to its owner, and used by one server at a time."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from cartwise_models.errors import SetupError

TOKEN_VARIABLE = "CARTWISE_ADMIN_TOKEN"


class DataFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).absolute()
        self.redis = self.path / "redis"
        self.token_file = self.path / "admin-token"
        # Where the running server listens, for the other commands to find it.
        self.address_file = self.path / "address"

    def create(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self.path.chmod(0o700)
        except OSError as error:
            raise SetupError(f"Cannot use {self.path} as the data folder: {error.strerror}.") from None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system lets go of this lock however the process ends."""
        self.create()
        try:
            lock = FileLock(self.path / "lock", mode=0o600).acquire(timeout=0)
        except Timeout:
            where = f" at {address}" if (address := self.address()) else ""
            raise SetupError(
                f"The data folder {self.path} is in use by another Cartwise{where}. "
                "Stop that one, or give this one its own --data-dir."
            ) from None
        with lock:
            self.address_file.unlink(missing_ok=True)
            yield

    def address(self) -> str | None:
        return self.address_file.read_text() if self.address_file.exists() else None

    def admin_token(self) -> str | None:
        if token := os.environ.get(TOKEN_VARIABLE):
            return token
        return self.token_file.read_text().strip() if self.token_file.exists() else None

    def make_admin_token(self) -> str:
        self.create()
        token = secrets.token_urlsafe(32)
        self.token_file.touch(mode=0o600)
        self.token_file.write_text(f"{token}\n")
        return token
