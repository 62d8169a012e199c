import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs/monitoring.md").read_text()


def test_the_manual_lists_every_metric_and_its_alerts_use_no_other(server):
    served = set(re.findall(r"^# TYPE (\S+)", server.call("GET", "/admin/metrics"), re.MULTILINE))
    assert set(re.findall(r"^\| `(cartwise_\w+)`", MANUAL, re.MULTILINE)) == served
    assert {name.removesuffix("_count") for name in re.findall(r"cartwise_\w+", MANUAL)} == served
