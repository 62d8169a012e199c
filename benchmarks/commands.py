"""The command line on the grocery log, and ingest over Kafka."""

import subprocess
import tempfile
from pathlib import Path

from benchmarks.rig import client_of, fresh_server, interleaved, log_path, report, seconds, split_log
from tests.servers import Server, cartwise_command, cartwise_environment, kafka_options, running_broker


def run(*arguments):
    subprocess.run(cartwise_command(*arguments), env=cartwise_environment(), capture_output=True, check=True)


def time_commands():
    with tempfile.TemporaryDirectory() as name:
        folder, log = Path(name), log_path("grocery")
        server = Server(folder)
        figures = {"--help": seconds(run, "--help"), "serve, until ready": seconds(server.start)}
        try:
            for command in (("import", log), ("export", folder / "all.jsonl"), ("rebuild",)):
                figures[command[0]] = seconds(run, *command, "--url", server.url)
        finally:
            server.stop()
        with running_broker(folder) as broker, fresh_server(*kafka_options(broker)) as on_kafka:
            figures["learn_s over Kafka"] = seconds(client_of(on_kafka).teach, split_log("grocery")[0])
    return figures


def main():
    for command, taken in interleaved({"ours": time_commands})["ours"].items():
        report(command, taken, unit="s")
    report("evaluate, one run", seconds(run, "evaluate", log_path("grocery"), "--json"), unit="s")
