from prometheus_client.parser import text_string_to_metric_families

from tests.made_up import choice, new_name
from tests.servers import wait_for


def samples(server):
    families = text_string_to_metric_families(server.call("GET", "/admin/metrics"))
    return {
        (one.name, *sorted(one.labels.values())): one.value for family in families for one in family.samples
    }


def test_metrics_count_what_happened_in_every_process_and_name_no_shopper(server):
    user = new_name()
    server.settle()
    before = samples(server)
    events = [choice(user, 1), choice(user, 1), choice(user, 2, 1, source="panel"), {"type": "choice"}]
    server.call("POST", "/v1/events?wait=true", {"events": events})
    server.request("GET", f"/v1/{user}")
    expected = {
        ("cartwise_events_accepted_total",): 3,
        ("cartwise_events_applied_total",): 2,
        ("cartwise_events_duplicate_total",): 1,
        ("cartwise_events_rejected_total", "malformed"): 1,
        ("cartwise_picks_total", "panel"): 1,
        ("cartwise_shoppers",): 1,
        ("cartwise_http_requests_total", "/v1/events", "202"): 1,
        ("cartwise_http_request_duration_seconds_count", "/v1/events"): 1,
        ("cartwise_click_to_model_seconds_count",): 1,
        ("cartwise_tried_lists_total",): 1,
    }

    def grown_as_expected():
        after = samples(server)
        return all(after.get(key, 0) - before.get(key, 0) >= growth for key, growth in expected.items())

    wait_for(grown_as_expected, "the metrics to grow")
    applied = ("cartwise_events_applied_total",)
    assert samples(server)[applied] - before[applied] == 2
    assert user not in server.call("GET", "/admin/metrics")
