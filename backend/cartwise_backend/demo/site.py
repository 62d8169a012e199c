"""Serves the demo's shops on loopback."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from string import Template
from threading import Thread

from aiohttp import web

from cartwise_backend.demo import pages
from cartwise_backend.demo.catalogue import CATEGORIES, COLOURS
from cartwise_backend.demo.shops import Shop, Stocked, demo_shops

FOLDER = Path(__file__).parent
MAX_CART_LINES = 50

SHOP = web.AppKey("shop", Shop)
routes = web.RouteTableDef()


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    return _html(pages.home_page(request.app[SHOP]))


@routes.get("/search")
async def search(request: web.Request) -> web.Response:
    return _html(pages.search_page(request.app[SHOP], request.query.get("q", "")))


@routes.get("/product/{number}")
async def product(request: web.Request) -> web.Response:
    found = _stocked(request, [request.match_info["number"]])
    if not found:
        raise web.HTTPNotFound(text="This shop has no such product.")
    return _html(pages.product_page(request.app[SHOP], found[0]))


@routes.get("/cart")
async def cart(request: web.Request) -> web.Response:
    return _html(pages.cart_page(request.app[SHOP], _stocked(request, _cart_numbers(request))))


@routes.post("/cart")
async def add_to_cart(request: web.Request) -> web.Response:
    added = str((await request.post()).get("product"))
    lines = _stocked(request, [*_cart_numbers(request), added])[-MAX_CART_LINES:]
    response = web.Response(status=303, headers={"Location": "/cart"})
    response.set_cookie("cart", "-".join(str(line.product.number) for line in lines), samesite="Lax")
    return response


@routes.get("/shop.css")
async def styles(request: web.Request) -> web.FileResponse:
    return web.FileResponse(FOLDER / "shop.css")


@routes.get("/pictures/{kind}/{colour}.svg")
async def picture(request: web.Request) -> web.Response:
    kind, colour = request.match_info["kind"], request.match_info["colour"].title()
    if colour not in COLOURS or all(kind != category.slug for category in CATEGORIES):
        raise web.HTTPNotFound(text="This shop has no such picture.")
    main, dark, backdrop = COLOURS[colour]
    drawing = Template((FOLDER / "pictures" / f"{kind}.svg").read_text(encoding="utf-8"))
    svg = drawing.substitute(main=main, dark=dark, backdrop=backdrop)
    return web.Response(text=svg, content_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@asynccontextmanager
async def open_shops() -> AsyncIterator[tuple[Shop, Shop]]:
    """Serve both shops, each on a free port."""
    async with AsyncExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        shops = demo_shops(*(listener.getsockname()[1] for listener in listeners))
        for shop, listener in zip(shops, listeners, strict=True):
            app = web.Application()
            app[SHOP] = shop
            app.add_routes(routes)
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            await web.SockSite(runner, listener).start()
        yield shops


@contextmanager
def running_shops() -> Iterator[tuple[Shop, Shop]]:
    """Serve both shops from a thread, for callers that have no event loop."""
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    stack = AsyncExitStack()
    try:
        yield asyncio.run_coroutine_threadsafe(stack.enter_async_context(open_shops()), loop).result()
    finally:
        asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def _html(text: str) -> web.Response:
    return web.Response(text=text, content_type="text/html")


def _cart_numbers(request: web.Request) -> list[str]:
    return request.cookies.get("cart", "").split("-")


def _stocked(request: web.Request, numbers: list[str]) -> list[Stocked]:
    stock = {str(stocked.product.number): stocked for stocked in request.app[SHOP].stock()}
    return [stock[number] for number in numbers if number in stock]
