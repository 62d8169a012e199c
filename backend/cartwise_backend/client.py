"""The commands' way to a running server."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from typing import IO, Any, Self
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import orjson

from cartwise_backend.data_folder import TOKEN_VARIABLE, DataFolder
from cartwise_models.errors import InvalidInputError, SetupError, UnavailableError

TIMEOUT_S = 120
# How long to go on trying while the server asks for patience.
PATIENCE_S = 60


class RefusedError(InvalidInputError):
    """The server answered with a problem document."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem["detail"])
        self.problem = problem


class Client:
    def __init__(self, url: str, token: str) -> None:
        if not url.startswith(("http://", "https://")):
            raise SetupError(f"--url must begin with http:// or https://, and {url!r} does not.")
        self.url = url.rstrip("/")
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        # The token goes to the server alone, never through a proxy that the environment names.
        self._opener = build_opener(ProxyHandler({}))

    @classmethod
    def of(cls, folder: DataFolder, url: str) -> Self:
        if token := folder.admin_token():
            return cls(url, token)
        raise SetupError(
            f"There is no admin token in {folder.path}. Start `cartwise serve` first, "
            f"give its --data-dir, or set {TOKEN_VARIABLE}."
        )

    def call(self, method: str, path: str, body: Any = None, **query: str) -> Any:
        """Send `body` (bytes as they are, else as JSON), and return the answer's JSON."""
        with self.open(method, path, body, **query) as answer:
            return orjson.loads(answer.read() or b"null")

    @contextmanager
    def open(self, method: str, path: str, body: Any = None, **query: str) -> Iterator[IO[bytes]]:
        data = body if body is None or isinstance(body, bytes) else orjson.dumps(body)
        request = Request(
            f"{self.url}{path}?{urlencode(query)}".rstrip("?"), data, self._headers, method=method
        )
        try:
            with self._send(request) as answer:
                yield answer
        except HTTPException as error:
            raise UnavailableError(f"The answer from {self.url} broke off: {error!r}") from None

    def _send(self, request: Request) -> IO[bytes]:
        deadline = time.monotonic() + PATIENCE_S
        while True:
            try:
                answer: IO[bytes] = self._opener.open(request, timeout=TIMEOUT_S)
            except HTTPError as error:
                with error:
                    if error.headers.get_content_type() != "application/problem+json":
                        raise SetupError(
                            f"{self.url} answered {error.code}, and not as Cartwise does."
                        ) from None
                    if "Retry-After" not in error.headers or time.monotonic() > deadline:
                        raise RefusedError(orjson.loads(error.read())) from None
                time.sleep(float(error.headers["Retry-After"]))
            except OSError as error:
                cause = getattr(error, "reason", error)
                raise UnavailableError(
                    f"No Cartwise answers at {self.url} ({cause}). Start it with `cartwise serve`."
                ) from None
            else:
                return answer

    def catching_up(self) -> Iterator[dict[str, int]]:
        """The server's status, again and again, until every event is applied and every model is fresh."""
        while (status := self.call("GET", "/admin/status"))["lag"] or status["stale_models"]:
            yield status
            time.sleep(0.1)
