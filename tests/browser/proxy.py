"""An HTTP proxy in front of the real server."""

import json
from contextlib import contextmanager
from typing import Any, NamedTuple

from tests.browser.site import Handler, serving

NO_ANSWER = object()


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: Any


class Proxy:
    def __init__(self, server):
        self.server, self.url, self.requests = server, None, []
        self.mend()

    def forward(self, request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        answer = self.server.request(request.method, request.path, request.body, token)
        return answer.status, answer.body

    def mend(self):
        """A test may replace `answer` with any function from a request to (status, body) or NO_ANSWER."""
        self.answer = self.forward

    def cut(self):
        self.answer = lambda _: NO_ANSWER

    def events_sent(self):
        posts = [request for request in self.requests if request.path.startswith("/v1/events")]
        return [event for post in posts for event in post.body["events"]]


@contextmanager
def running_proxy(server):
    proxy = Proxy(server)

    class Forwarding(Handler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = Request(self.command, self.path, dict(self.headers), json.loads(sent) if sent else None)
            proxy.requests.append(request)
            if (answer := proxy.answer(request)) is NO_ANSWER:
                return
            status, body = answer
            text, kind = (
                (body, "text/html") if isinstance(body, str) else (json.dumps(body), "application/json")
            )
            self.reply(status, text.encode(), {"Content-Type": kind})

        do_POST = do_DELETE = do_GET

    with serving(Forwarding) as port:
        proxy.url = f"http://127.0.0.1:{port}"
        yield proxy
