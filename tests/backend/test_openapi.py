import shutil
import subprocess
import sys
from pathlib import Path

from tests.servers import running_server


def test_requests_made_from_the_description_never_fail_the_server(tmp_path):
    schemathesis = shutil.which("schemathesis", path=Path(sys.executable).parent)
    with running_server(tmp_path) as server:
        options = "--checks not_a_server_error,response_schema_conformance --phases fuzzing --max-examples 8"
        options += " --seed 1 --generation-database none --suppress-health-check all --request-timeout 60"
        header = f"Authorization: Bearer {server.admin_token}"
        command = [schemathesis, "run", f"{server.url}/openapi.json", "--header", header, *options.split()]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout
        assert server.settle()["set_aside"] == 0
    assert "Traceback" not in server.output.read_text()
