"""A real click passes through the log, moves the counters, refreshes the model and changes the panel."""

import gzip
import re
import uuid

import pytest
from kafka import KafkaConsumer, TopicPartition
from playwright.sync_api import expect
from redis import Redis

from cartwise_models.shopper import Shopper
from cartwise_stream import keys
from cartwise_stream.history import unpack_event
from cartwise_stream.records import decode_record
from cartwise_stream.state import State
from tests.browser.panel import picks, task
from tests.servers import RedisServer, kafka_options, running_server


class StreamsLog:
    def __init__(self, redis):
        self.redis, self.options = redis, []

    def length(self):
        """Entries ever added: applied ones are trimmed."""
        streams = self.redis.scan_iter(keys.log_stream("*"), _type="stream")
        return sum(self.redis.xinfo_stream(stream)["entries-added"] for stream in streams)

    def assert_carried(self, events):
        assert self.length() == len(events)


class KafkaLog:
    def __init__(self, broker):
        self.broker, self.topic = broker, f"cartwise-test-{uuid.uuid4().hex}"
        self.options = kafka_options(broker, self.topic)

    def assert_carried(self, events):
        consumer = KafkaConsumer(bootstrap_servers=self.broker, consumer_timeout_ms=30_000)
        try:
            numbers = consumer.partitions_for_topic(self.topic)
            consumer.assign([TopicPartition(self.topic, number) for number in numbers])
            consumer.seek_to_beginning()
            records = [decode_record(next(consumer).value) for _ in events]
        finally:
            consumer.close()
        assert [unpack_event(record.packed).id for record in records] == [event["id"] for event in events]


@pytest.fixture
def system(request, module_chromium, tmp_path):
    """A server of its own, the Redis behind it, and its log. The browser is paired with it."""
    with RedisServer(tmp_path) as redis_server, Redis.from_url(redis_server.url) as redis:
        log = KafkaLog(request.getfixturevalue("kafka")) if request.param == "kafka" else StreamsLog(redis)
        with running_server(tmp_path, options=["--redis-url", redis_server.url, *log.options]) as server:
            module_chromium.pair(server)
            yield module_chromium, redis, log
            module_chromium.reset()


def settled_state(chromium, redis):
    chromium.until(lambda: chromium.ask("status")["waiting"] == 0, "the outbox to empty")
    chromium.server.settle()
    [key] = redis.scan_iter(f"*:{keys.shopper_key(chromium.shopper)}:state")
    return State.of(redis.hgetall(key).items())


def follow_a_click(system, tab):
    """Open the panel's first pick from the shop's own page, and watch each stage of the loop."""
    chromium, redis, log = system
    # Wide enough that the panel covers no card.
    tab.set_viewport_size({"width": 2200, "height": 900})
    panel, page = chromium.panel(tab), chromium.reading(tab)
    expect(picks(panel)).to_have_count(3)
    link = picks(panel).first.get_attribute("href")
    [offer] = [offer for offer in page["offers"] if offer["url"] == link]
    product = re.search(r"\w+$", offer["id"])[0]
    picture = tab.locator(f"a[href*='{product}'] img:visible").first
    picture.scroll_into_view_if_needed()
    # The page stays, so that no view of the next one comes between the counts.
    tab.evaluate("addEventListener('click', (event) => event.preventDefault())")
    chromium.until(chromium.events, "the view")
    before = settled_state(chromium, redis)

    def score():
        query = {"user": chromium.shopper, "task": page["task"], "offers": page["offers"]}
        ranked = chromium.server.call("POST", "/v1/rank", query)["offers"]
        return next(item["score"] for item in ranked if item["id"] == offer["id"])

    score_before = score()
    picture.click()

    [choice] = chromium.choices()
    assert (choice["chosen"], choice["action"], choice["task"]) == ([offer["id"]], "click", page["task"])
    after = settled_state(chromium, redis)
    log.assert_carried(chromium.events())
    assert Shopper.unpack(after.parts).counters.pack() != Shopper.unpack(before.parts).counters.pack()
    assert before.fitted != after.fitted == after.version
    assert score() > score_before
    expect(panel.get_by_role("list", name="You looked at").get_by_role("link")).to_have_attribute(
        "href", link
    )
    expect(picks(panel).first).not_to_have_attribute("href", link)

    panel.get_by_role("tab", name="Errand").click()
    expect(task(panel, page["task"]).get_by_role("link")).to_be_visible()


@pytest.mark.parametrize("system", ["streams", "kafka"], indirect=True)
def test_click_becomes_a_ranked_bundle(system, demo_shops):
    chromium, url = system[0], f"{demo_shops[0].url}/search?q=tent"
    chromium.enable(url)
    follow_a_click(system, chromium.open(url))


@pytest.mark.parametrize("system", ["streams"], indirect=True)
def test_click_on_a_saved_amazon_page_becomes_a_ranked_bundle(shared_data, system):
    chromium, url = system[0], "https://www.amazon.com/s?k=portable+charger"
    html = gzip.decompress((shared_data / "pages/listing/amazon-com-1.html.gz").read_bytes())
    chromium.enable(url)
    follow_a_click(system, chromium.open_saved(url, html))
