"""Errors as RFC 9457 problem documents."""

from http import HTTPStatus
from typing import Any

import msgspec
from aiohttp import web

CONTENT_TYPE = "application/problem+json"


class ProblemDocument(msgspec.Struct):
    type: str
    title: str
    status: int
    detail: str


class Problem(Exception):
    """Raise it to answer with an error. `members` are added to the document."""

    def __init__(self, status: int, detail: str, retry_after: int | None = None, **members: Any) -> None:
        super().__init__(detail)
        self.status = status
        self.headers = {"Retry-After": str(retry_after)} if retry_after else {}
        if status == HTTPStatus.UNAUTHORIZED:
            self.headers["WWW-Authenticate"] = "Bearer"
        document = ProblemDocument("about:blank", HTTPStatus(status).phrase, status, detail)
        self._members = msgspec.structs.asdict(document) | members

    def response(self) -> web.Response:
        body = msgspec.json.encode(self._members)
        return web.Response(status=self.status, body=body, content_type=CONTENT_TYPE, headers=self.headers)
