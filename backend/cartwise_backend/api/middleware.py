"""What every request passes through: the Host check, errors as problems, and timing."""

import logging
import time

import msgspec
from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.typedefs import Handler

from cartwise_backend.api.problems import Problem
from cartwise_backend.api.services import SERVICES
from cartwise_models.errors import InvalidInputError, SetupError, UnavailableError
from cartwise_models.limits import MAX_REQUEST_BYTES

RETRY_AFTER_S = 2

logger = logging.getLogger(__name__)


@web.middleware
async def guard_and_time(request: web.Request, handler: Handler) -> web.StreamResponse:
    services, started = request.app[SERVICES], time.perf_counter()
    try:
        services.access.check_host(request.headers.get("Host", ""))
        response = await handler(request)
    except Exception as error:
        if request.writer.output_size:
            # Part of an answer is out. Breaking the connection tells the client that it is not whole.
            raise
        response = _problem(error).response()
    # The route's pattern, never its path, so that no caller's text becomes a label.
    resource = request.match_info.route.resource
    route = resource.canonical if resource else "unknown"
    services.tallies.count("requests", route, str(response.status))
    services.tallies.time("request", route, seconds=time.perf_counter() - started)
    return response


def _problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case InvalidInputError() | msgspec.ValidationError():
            return Problem(422, str(error))
        case msgspec.DecodeError():
            return Problem(400, f"The body is not JSON: {error}")
        case UnicodeError():
            return Problem(400, "The request is not valid UTF-8.")
        case UnavailableError() | SetupError():
            return Problem(503, f"{str(error).rstrip('.')}. Try again.", retry_after=RETRY_AFTER_S)
        case web.HTTPRequestEntityTooLarge():
            return Problem(413, f"A request may take {MAX_REQUEST_BYTES >> 20} MiB. Send it in parts.")
        case web.HTTPException():
            problem = Problem(error.status, f"{error.reason}. /openapi.json lists the routes.")
            problem.headers.update({"Allow": error.headers["Allow"]} if "Allow" in error.headers else {})
            return problem
        case ConnectionError() | HttpProcessingError() | web.RequestPayloadError():
            return Problem(400, "The body did not arrive whole.")
    logger.error("A request failed.", exc_info=error)
    return Problem(500, "Cartwise failed on this request. The server's log has the cause.")
