import gzip
import json
import shutil

from cartwise_stream.history import pack_event
from tests.made_up import at, browsing, choice, decision, new_name, offers
from tests.servers import run_cartwise, running_server, wait_for

USERS = [f"user {number}" for number in range(5)]


def answers(server):
    server.settle()
    asked = [
        {"user": user, "task": "stove", "offers": offers("stove", 10), "time": at(9999)} for user in USERS
    ]
    return [server.call("POST", "/v1/rank", body) for body in asked]


def rebuilt_answers(server):
    assert run_cartwise("rebuild", "--data-dir", server.data_dir).stdout == "Rebuilt 5 shoppers.\n"
    return answers(server)


def test_export_import_and_backup_give_the_same_answers(tmp_path):
    log = tmp_path / "all.jsonl.gz"
    with running_server(tmp_path / "old") as old:
        for seed, user in enumerate(USERS):
            old.send(
                *browsing(user, 15, seed),
                decision("preference", user, "p", objective="price", emphasis="raised"),
            )
        expected, token = rebuilt_answers(old), old.token(USERS[0])
        assert run_cartwise("export", log, "--data-dir", old.data_dir).returncode == 0
    shutil.copytree(old.data_dir, tmp_path / "restored" / "data")

    with running_server(tmp_path / "restored") as restored:
        assert answers(restored) == expected
        assert restored.call("GET", "/v1/me", token=token)["shopper"] == USERS[0]
    with running_server(tmp_path / "new") as new:
        assert run_cartwise("import", log, "--data-dir", new.data_dir).returncode == 0
        assert rebuilt_answers(new) == expected
        assert new.call("GET", "/admin/export") == gzip.decompress(log.read_bytes()).decode()


def test_one_shoppers_export_carries_their_counters_and_settings(server, tmp_path):
    first, second = new_name(), new_name()
    server.send(*browsing(first, 10, seed=1), decision("rates", first, "r", rates={"EUR": 1, "USD": 1.1}))
    (log := tmp_path / "mine.jsonl").write_text(server.call("GET", f"/v1/export?user={first}"))
    assert run_cartwise("import", log, "--user", second, "--url", server.url).returncode == 0

    def seen(user):
        asked = {
            "user": user,
            "task": "tent",
            "offers": offers(count=10),
            "method": "habit",
            "time": at(9999),
        }
        me = server.call("GET", f"/v1/me?user={user}")
        choices = server.call("GET", f"/v1/choices?user={user}")
        return server.call("POST", "/v1/rank", asked), me["profile"], me["rates"], choices

    assert seen(second) == seen(first)


def test_recent_choices_are_merged_lists_newest_first(server):
    user = new_name()
    cart = choice(user, 4, 4, list="tents", action="cart")
    server.send(
        choice(user, 1, 1, list="tents"), choice(user, 2, 2, "stove"), choice(user, 3, 3, pick=None), cart
    )
    choices = server.call("GET", f"/v1/choices?user={user}")["choices"]
    assert [(one["list"], [offer["action"] for offer in one["offers"]]) for one in choices] == [
        ("2", ["click"]),
        ("tents", ["cart"]),
    ]


def test_erasure_and_removal_reach_redis_and_its_files(tmp_path):
    def stored_bytes():
        """All that Redis's files hold. A rewrite compresses values, but not those already compressed."""
        try:
            return b"".join(path.read_bytes() for path in (server.data_dir / "redis").rglob("*.aof*"))
        except FileNotFoundError:
            return stored_bytes()

    with running_server(tmp_path) as server:
        token = server.token("leaver")
        server.send(
            *browsing("leaver", 5, seed=1), choice("stayer", "kept"), choice("stayer", "gift", 1, "ring")
        )
        server.settle()
        texts = server.call("GET", "/admin/export").splitlines()
        traces = {json.loads(text)["id"]: pack_event(text.encode())[-40:] for text in texts} | {
            "name": b"leaver"
        }
        assert all(trace in stored_bytes() for trace in traces.values())
        kept = traces.pop("kept")

        assert server.request("DELETE", "/v1/me", token=token).status == 204
        server.send(decision("removal", "stayer", "r", 2, lists=["gift"]))
        assert server.request("GET", "/v1/me", token=token).status == 401
        assert [json.loads(line)["id"] for line in server.call("GET", "/admin/export").splitlines()] == [
            "kept",
            "r",
        ]
        wait_for(
            lambda: not any(map(stored_bytes().__contains__, traces.values())), "the files to be scrubbed", 60
        )
        assert kept in stored_bytes()
