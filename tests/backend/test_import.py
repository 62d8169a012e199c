import gzip
import json

import pytest

from tests.made_up import choice, new_name
from tests.servers import free_port, run_cartwise


def lines_of(user):
    return [json.dumps(choice(user, number, number)).encode() for number in range(3)]


def kept(server, user):
    return [json.loads(line)["id"] for line in server.call("GET", f"/v1/export?user={user}").splitlines()]


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("windows.jsonl", lambda lines: b"\xef\xbb\xbf" + b"\r\n\r\n".join(lines)),
        ("LOG.JSONL.GZ", lambda lines: gzip.compress(b"\n".join(lines))),
    ],
)
def test_log_as_people_save_it_is_imported(server, tmp_path, name, save):
    (log := tmp_path / name).write_bytes(save(lines_of(user := new_name())))
    result = run_cartwise("import", log, "--url", server.url)
    assert (result.returncode, result.stdout, result.stderr) == (0, "Imported 3 events.\n", "")
    assert kept(server, user) == ["0", "1", "2"]


def test_bad_lines_are_named_by_number_and_the_rest_is_imported(server, tmp_path):
    first, *rest = lines_of(user := new_name())
    future = json.dumps(choice(user, "future", time="2999-01-01T00:00:00Z")).encode()
    (log := tmp_path / "log.jsonl").write_bytes(b"\n".join([first, b"", b"{oops", future, *rest]))
    result = run_cartwise("import", log, "--url", server.url)
    assert result.returncode == 1
    assert "line 3: JSON is malformed" in result.stderr
    assert "line 4: `time`" in result.stderr
    assert kept(server, user) == ["0", "1", "2"]


def test_cut_off_file_and_absent_server_get_one_line_each(server, tmp_path):
    (log := tmp_path / "log.jsonl.gz").write_bytes(gzip.compress(b"\n".join(lines_of(new_name())))[:-30])
    [cut_off] = run_cartwise("import", log, "--url", server.url).stderr.splitlines()
    [absent] = run_cartwise("export", "--url", f"http://127.0.0.1:{free_port()}").stderr.splitlines()
    assert "cannot be read past line" in cut_off
    assert "cartwise serve" in absent
