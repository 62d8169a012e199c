"""A shop whose pages each test writes, served on loopback under any name in .localhost or .test."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

NAMES = ["Ridge", "Alder", "Birch", "Cairn", "Delta", "Ember", "Fjord", "Glen", "Heath", "Inlet", "Juniper"]
PICTURE = (
    "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='150'><path d='M0 150 100 0l100 150'/></svg>"
)
# Four cards a row and two rows a window, so the first eight cards are in view.
STYLE = """
body { margin: 0; font: 16px sans-serif } header { height: 40px } h1 { height: 40px; margin: 0 }
ul { display: grid; grid-template-columns: repeat(4, 210px); margin: 0; padding: 0; list-style: none }
li { height: 360px } img { display: block; width: 200px; height: 150px }
"""


def title_of(number, kind="Tent"):
    return f"{NAMES[number % len(NAMES)]} {number} Backpacking {kind}"


def card(number, kind="Tent"):
    return f"""<li class="card" id="card-{number}">
      <a class="name" href="/product/{1000 + number}?utm_source=grid&ref=search">
        <img src="/picture.svg?{number}" alt=""><h3>{title_of(number, kind)}</h3></a>
      <p class="price">${100 + number}.00</p>
      <button class="add">Add to cart</button> <button class="save" aria-label="Add to wish list">♡</button>
    </li>"""


def cards(numbers, kind="Tent"):
    return "".join(card(number, kind) for number in numbers)


def page(body, title="Outfitters"):
    return f"""<!doctype html><html lang="en-US"><meta charset="utf-8"><title>{title}</title>
      <link rel="stylesheet" href="/style.css">
      <header><form action="/search" role="search"><input name="q" aria-label="Search"></form></header>
      <main>{body}</main></html>"""


def listing(numbers=range(1, 25), extra=""):
    return page(f"<h1>Search results</h1><ul>{cards(numbers)}</ul>{extra}")


def product(number, extra=""):
    return page(
        f"""<script type="application/ld+json">{{"@type": "Product", "name": "{title_of(number)}",
          "offers": {{"@type": "Offer", "price": {100 + number}, "priceCurrency": "USD"}}}}</script>
        <div class="product"><img src="/picture.svg?{number}" alt=""><h1>{title_of(number)}</h1>
          <p class="price">${100 + number}.00</p><button id="buy">Add to cart</button></div>{extra}""",
        title_of(number),
    )


def number_of(offer_id):
    return int(offer_id.rsplit("/", 1)[1]) - 1000


def shown(event):
    return [number_of(offer["id"]) for offer in event["shown"]]


def picks(events):
    return [(event["action"], number_of(*event["chosen"])) for event in events]


class Handler(BaseHTTPRequestHandler):
    def reply(self, status, body, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class LocalServer(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A browser that leaves a page drops its connections."""


@contextmanager
def serving(handler):
    with LocalServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


class Site:
    def __init__(self):
        self.port = None
        self.headers = {}
        self.pages = {"/search": listing(), "/style.css": STYLE, "/picture.svg": PICTURE}
        self.pages |= {f"/product/{1000 + number}": product(number) for number in range(1, 50)}

    def url(self, path="/search?q=tent", host="outfitters.localhost"):
        return f"http://{host}:{self.port}{path}"


@contextmanager
def running_site():
    site = Site()

    class Pages(Handler):
        def do_GET(self):
            path = urlsplit(self.path).path
            kind = {"css": "text/css", "svg": "image/svg+xml"}.get(path[-3:], "text/html; charset=utf-8")
            body = site.pages.get(path, "").encode()
            self.reply(200 if body else 404, body, {"Content-Type": kind} | site.headers)

    with serving(Pages) as site.port:
        yield site
