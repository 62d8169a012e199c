"""The admin page's files. They hold no data: the page asks for the admin token, then calls the API."""

from aiohttp import web

from cartwise_backend.api.call import Call
from cartwise_backend.api.problems import Problem
from cartwise_backend.api.routes import Routes
from cartwise_backend.browser_code import admin_folder
from cartwise_models.errors import SetupError

ASSETS = {"admin.js": "text/javascript", "admin.css": "text/css", "icon.svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

routes = Routes()


@routes.add("GET", "/admin", "public", media_type="text/html")
async def page(call: Call) -> web.Response:
    """The admin page, empty until it is given the admin token."""
    return _file("index.html", "text/html")


@routes.add("GET", "/admin/assets/{name}", "public", media_type="*/*")
async def asset(call: Call) -> web.Response:
    """The admin page's script, styles and icon."""
    name = call.request.match_info["name"]
    if name not in ASSETS:
        raise Problem(404, "The admin page has no such file.")
    return _file(name, ASSETS[name])


def _file(name: str, media_type: str) -> web.Response:
    try:
        content = (admin_folder() / name).read_bytes()
    except SetupError as error:
        raise Problem(404, str(error)) from None
    return web.Response(body=content, content_type=media_type, charset="utf-8", headers=HEADERS)
