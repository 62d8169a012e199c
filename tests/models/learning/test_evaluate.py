import gzip
import json

import pytest
from click.testing import CliRunner

from cartwise_backend.cli import main
from cartwise_backend.importers.metarank import read_log
from cartwise_models.evaluation.contest import METHODS, Plan
from cartwise_models.evaluation.figures import figures
from cartwise_models.evaluation.holdout import by_shopper, hold_out
from cartwise_models.events import decode_event
from tests.made_up import choice

HOSTILE = "<script>alert(1)</script>"


def loyal(user, pick):
    """Ten goals of two tasks, always with the same pick. The last goal has a task that is new."""
    tasks = [("tent", "stove")] * 9 + [("tent", "lantern")]
    return [
        choice(user, f"{goal}{task}", 100 * goal, task, pick, goal=str(goal))
        for goal, pair in enumerate(tasks)
        for task in pair
    ]


def evaluate(folder, lines, *options):
    path = folder / "log.jsonl.gz"
    text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    path.write_bytes(gzip.compress(text.encode()))
    return CliRunner().invoke(main, ["evaluate", str(path), *map(str, options)])


def test_figures_are_those_worked_out(tmp_path):
    answer = json.loads(evaluate(tmp_path, loyal("ana", 0) + loyal("ben", 2), "--json").stdout)
    assert list(answer) == list(METHODS)
    # Ana's picks are first in the shop's order; Ben's are third, which NDCG counts as 1 / log2(4).
    assert answer["shop-order"] == {
        "p_at_1": 0.5,
        "ndcg_at_10": 0.75,
        "lists": 12,
        "p_at_1_interval": [0, 1],
        "ndcg_at_10_interval": [0.5, 1],
        "first_time": {"lists": 2, "p_at_1": 0.5, "ndcg_at_10": 0.75},
        "repeat": {"lists": 10, "p_at_1": 0.5, "ndcg_at_10": 0.75},
        "goals": 6,
        "bundle_precision": 0.5,
    }
    assert answer["cartwise"]["repeat"]["p_at_1"] == answer["habit"]["repeat"]["p_at_1"] == 1


def test_share_and_replay_change_what_is_tested(tmp_path):
    options = "--json", "--method", "habit"
    half = json.loads(evaluate(tmp_path, loyal("ben", 2), *options, "--share", 0.5).stdout)["habit"]
    replayed = json.loads(evaluate(tmp_path, loyal("ben", 2), *options, "--replay").stdout)["habit"]
    assert half["lists"] == 10
    # A replay that learned from a list before ranking it would get first-time tasks right.
    assert (replayed["lists"], replayed["first_time"]["p_at_1"], replayed["repeat"]["p_at_1"]) == (20, 0, 1)


def test_bad_line_is_reported_by_number_and_the_rest_is_read(tmp_path):
    events = loyal("ana", 0)
    result = evaluate(
        tmp_path, ["{oops", *events, *events, events[0] | {"shown": []}], "--json", "--method", "habit"
    )
    assert "line 1: " in result.stderr
    assert "line 42: `shown` is empty" in result.stderr
    assert json.loads(result.stdout)["habit"]["lists"] == 6


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        (["[]"], [], "no valid event"),
        (loyal("ana", 0)[:2], [], "no list to test on"),
        (loyal("ana", 0), ["--method", "best"], "'best' is none of"),
    ],
)
def test_what_cannot_be_evaluated_is_named(tmp_path, lines, options, cause):
    result = evaluate(tmp_path, lines, *options)
    assert result.exit_code != 0
    assert cause in result.stderr


def test_report_has_the_plots_and_tables_and_keeps_names_as_text(tmp_path):
    options = "--tables", "--goals", 0, "--html", tmp_path / "report.html"
    result = evaluate(tmp_path, loyal(HOSTILE, 0) + loyal("ben", 2), *options)
    page = (tmp_path / "report.html").read_text()
    assert page.count("<svg") == 2
    assert "<script" not in page
    assert all(title in page and title in result.stdout for title in ("Table III", "Table IV", "Table V"))


def metarank(kind, id, milliseconds, fields=None, **rest):
    named = [{"name": name, "value": value} for name, value in (fields or {}).items()]
    return {"event": kind, "id": id, "timestamp": str(milliseconds), "fields": named, **rest}


def test_metarank_events_become_choices_and_bad_ones_are_named():
    shown = [{"id": "a"}, {"id": "b", "fields": [{"name": "price", "value": 7}]}, {"id": "c"}]
    events = [
        metarank("interaction", "i1", 3000, type="click", item="a", ranking="r1"),
        metarank("item", "m1", 0, {"title": "Dome", "tags": ["red", "light"], "price": "9.5"}, item="a"),
        metarank("user", "u1", 0, {"hobbies": ["chess", "golf"]}, user="ana"),
        metarank("ranking", "r1", 2000, {"query": "tent"}, user="ana", items=shown),
        metarank("interaction", "i2", 4000, type="click", item="b", ranking="r1"),
        metarank("interaction", "i3", 5000, type="purchase", item="b", ranking="r1"),
        metarank("ranking", "r2", 6000, user="ana", items=shown),
        metarank("interaction", "i4", 7000, type="click", item="a", ranking="lost"),
        metarank("interaction", "i5", 7000, type="hover", item="a", ranking="r1"),
        metarank("ranking", "r3", "yesterday", user="ana", items=shown),
    ]
    complaints = {}
    lines = enumerate((json.dumps(event).encode() for event in events), 1)
    profile, clicks, purchase, view = (event for _, event in read_log(lines, complaints.__setitem__))
    assert sorted(complaints) == [8, 9, 10]
    assert profile.fields == {"hobbies": "chess, golf"}
    assert (clicks.task, clicks.list_id, clicks.chosen, clicks.time.timestamp()) == (
        "tent",
        "r1",
        ["a", "b"],
        2,
    )
    assert [(offer.title, offer.description, offer.price) for offer in clicks.shown] == [
        ("Dome", "red, light", 9.5),
        ("b", None, 7),
        ("c", None, None),
    ]
    assert (purchase.list_id, purchase.action, purchase.chosen, view.chosen) == ("r1", "purchase", ["b"], [])


def test_real_metarank_log_is_read_whole_and_learned_from(shared_data):
    path = shared_data / "metarank-events.jsonl.gz"
    result = CliRunner().invoke(
        main, ["evaluate", str(path), "--json", "--method", "cartwise", "--method", "shop-order"]
    )
    answer = json.loads(result.stdout)
    assert result.stderr == ""
    assert answer["cartwise"]["p_at_1"] > answer["shop-order"]["p_at_1"] + 0.1


def test_real_shoppers_are_served_better_than_by_lambdamart(shared_data):
    with gzip.open(shared_data / "choices" / "icecream.jsonl.gz") as lines:
        log = by_shopper(map(decode_event, lines))
    methods = ("cartwise",)
    assert figures(hold_out(log, Plan(methods)), methods)["cartwise"].ndcg_at_10 > 0.744


def test_evaluation_agrees_with_the_service(server, tmp_path):
    user = "evaluated-alone"
    events = [choice(user, number, 100 * number, pick=(0, 3, 3, 5)[number % 4]) for number in range(20)]
    server.send(*events[:14])
    server.settle()
    for method in ("habit", "equal-weights", "no-order", "paper"):
        offline = json.loads(evaluate(tmp_path, events, "--json", "--method", method).stdout)[method]
        hits = []
        for event in events[14:]:
            asked = {"user": user, "task": event["task"], "offers": event["shown"], "time": event["time"]}
            answer = server.call("POST", "/v1/rank", asked | {"method": method})
            hits.append(answer["offers"][0]["id"] in event["chosen"])
        assert offline["p_at_1"] == pytest.approx(sum(hits) / len(hits), abs=1e-4)
