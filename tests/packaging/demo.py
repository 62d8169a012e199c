"""A running `cartwise demo`, as its user sees it."""

import re
import signal

from cartwise_backend.client import Client
from tests.servers import PATIENCE_S, Process, is_alive, wait_for


class Demo(Process):
    def __init__(self, command, folder, environment):
        self.home, self.temporary = folder / "home", folder / "tmp"
        self.home.mkdir()
        self.temporary.mkdir()
        own = {"HOME": str(self.home), "XDG_DATA_HOME": str(self.home), "TMPDIR": str(self.temporary)}
        super().__init__(command, folder / "demo.log", environment=environment | own)

    def is_ready(self):
        return "Nothing is kept" in self.output.read_text()

    def told(self, pattern):
        return re.search(pattern, self.output.read_text())[1]

    @property
    def client(self):
        return Client(self.told(r"(\S+)/admin"), self.told(r"Its token: +(\S+)"))

    def assert_ends_cleanly(self, how=lambda demo: demo.process.send_signal(signal.SIGINT)):
        children = self.children()
        how(self)
        assert self.process.wait(PATIENCE_S) == 0, self.output.read_text()
        wait_for(lambda: not any(map(is_alive, children)), "the demo's processes to end")
        assert list(self.temporary.glob("cartwise*")) == []
        assert "Traceback" not in self.output.read_text()
