import re
import stat

import pytest

from cartwise_backend.api.app import routes
from tests.made_up import choice, new_name, offers
from tests.servers import running_server

PUBLIC = {"/healthz", "/readyz", "/openapi.json", "/v1/pair", "/admin"}
GUARDED = [
    route for route in routes if route.path not in PUBLIC and not route.path.startswith("/admin/assets/")
]


@pytest.fixture(scope="module")
def server(module_server):
    return module_server


@pytest.fixture(scope="module")
def intruders(server):
    """Another shopper's token, and a revoked one."""
    revoked = server.token(name := new_name())
    [device] = server.call("GET", "/v1/me", token=revoked)["devices"]
    server.call("DELETE", f"/v1/devices/{device['id']}?user={name}")
    return server.token(new_name()), revoked


def body_for(path, victim):
    """A valid body, so that only the check of access can refuse it."""
    tent = {"task": "tent", "offers": offers()}
    if path == "/v1/events":
        return {"events": [choice(victim, "planted")]}
    return tent | {"user": victim, "tasks": [tent], "offer": offers()[0]}


@pytest.mark.parametrize("route", GUARDED, ids=lambda route: f"{route.method} {route.path}")
def test_route_refuses_no_token_a_revoked_one_and_another_shoppers(server, intruders, route):
    victim, (other, revoked) = new_name(), intruders
    path = re.sub(r"\{.*?\}", "x", route.path) + f"?user={victim}"
    body = None if route.method in ("GET", "DELETE") else body_for(route.path, victim)
    statuses = [
        server.request(route.method, path, body, token).status for token in ("", "guess", revoked, other)
    ]
    assert statuses == [401, 401, 401, 403]
    assert server.call("GET", f"/v1/export?user={victim}") == ""


def test_shoppers_token_acts_for_that_shopper(server):
    token = server.token(user := new_name())
    server.send(choice(None, 1), token=token)
    assert (
        server.call("GET", "/v1/export", token=token) == server.call("GET", f"/v1/export?user={user}") != ""
    )


def test_devices_are_listed_with_their_last_contact(server):
    tokens = [server.token(user := new_name()), server.token(user)]
    devices = server.call("GET", "/v1/me", token=tokens[0])["devices"]
    assert sorted((device["current"], device["last_contact"] is not None) for device in devices) == [
        (False, False),
        (True, True),
    ]
    listed = {
        shopper["name"]: shopper["devices"] for shopper in server.call("GET", "/admin/shoppers")["shoppers"]
    }
    assert len(listed[user]) == 2


@pytest.mark.parametrize(
    ("host", "status"), [("rebound.example", 421), ("localhost:1", 200), ("[::1]:1", 200)]
)
def test_only_our_own_names_are_answered(server, host, status):
    assert server.request("GET", "/healthz", headers={"Host": host}).status == status


def test_guards_on_codes_rates_and_secrets(tmp_path):
    with running_server(tmp_path, options=["--rate-limit", 1]) as server:
        code, spare = server.invite("ana"), server.invite("ana")
        token, calm = server.call("POST", "/v1/pair", {"code": code}, "")["token"], server.token("ben")
        tries = [server.request("POST", "/v1/pair", {"code": code}, "").status for _ in range(21)]
        assert tries == [403] * 20 + [429]
        assert server.request("POST", "/v1/pair", {"code": spare}, "").status == 429

        answers = [server.request("GET", "/v1/me", token=token) for _ in range(100)]
        limited = next(answer for answer in answers if answer.status != 200)
        assert (answers[0].status, limited.status, "Retry-After" in limited.headers) == (200, 429, True)
        assert server.request("GET", "/v1/me", token=calm).status == 200

    assert stat.S_IMODE(server.data_dir.stat().st_mode) == 0o700
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert not any(secret.encode() in written for secret in (token, spare, server.admin_token))
