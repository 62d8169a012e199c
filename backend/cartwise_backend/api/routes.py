"""Routes, declared once by their handlers' annotations, which both validate requests and describe them.

A handler takes a `Call`, and optionally a `body` and a `query`, each annotated with a Struct. It returns
a Struct, None for 204, or a response of its own making.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from cartwise_backend.api.call import Call
from cartwise_backend.api.problems import Problem
from cartwise_backend.api.services import SERVICES

Audience = Literal["public", "shopper", "admin"]
Endpoint = TypeVar("Endpoint", bound=Callable[..., Awaitable[Any]])

_encode = msgspec.json.Encoder().encode


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    audience: Audience
    status: int
    # Of the answer, where the handler makes its own response.
    media_type: str
    # The body's type for /openapi.json, where the handler decodes it in steps.
    described_as: type | None
    endpoint: Callable[..., Awaitable[Any]]

    @property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.endpoint, include_extras=True)

    def handler(self) -> Handler:
        body_type, query_type = self.types.get("body"), self.types.get("query")
        decoder = msgspec.json.Decoder(body_type) if body_type else None

        async def handle(request: web.Request) -> web.StreamResponse:
            services, device = request.app[SERVICES], None
            if self.audience != "public":
                device = await services.access.identify(request.headers.get("Authorization", ""))
                if device and self.audience == "admin":
                    raise Problem(403, "This route needs the admin token.")
            arguments = {}
            if decoder:
                arguments["body"] = _decode(decoder, await _read(request))
            if query_type:
                arguments["query"] = msgspec.convert(dict(request.query), query_type, strict=False)
            answer = await self.endpoint(Call(request, services, device), **arguments)
            if isinstance(answer, web.StreamResponse):
                return answer
            if answer is None:
                return web.Response(status=204)
            return web.Response(status=self.status, body=_encode(answer), content_type="application/json")

        return handle


async def _read(request: web.Request) -> str:
    if request.headers.get("Content-Encoding", "identity") != "identity":
        raise Problem(415, "Compressed requests are not taken. Leave out `Content-Encoding`.")
    if (request.content_length or 0) > request.client_max_size:
        raise web.HTTPRequestEntityTooLarge(request.client_max_size, request.content_length or 0)
    return (await request.read()).decode()


def _decode(decoder: msgspec.json.Decoder[Any], text: str) -> Any:
    try:
        return decoder.decode(text)
    except RecursionError:
        raise Problem(400, "The body is nested too deeply.") from None


class Routes(list[Route]):
    def add(
        self,
        method: str,
        path: str,
        audience: Audience = "shopper",
        status: int = 200,
        media_type: str = "application/json",
        described_as: type | None = None,
    ) -> Callable[[Endpoint], Endpoint]:
        """Declare a route. The admin may call a shopper's routes too."""

        def declare(endpoint: Endpoint) -> Endpoint:
            self.append(Route(method, path, audience, status, media_type, described_as, endpoint))
            return endpoint

        return declare
