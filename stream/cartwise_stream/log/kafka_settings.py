"""Where Kafka is, and how to speak to it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class KafkaSettings:
    servers: str
    topic: str = "cartwise-events"
    retention_days: int = 7
    # Settings of kafka-python, such as `security_protocol`. Each client takes those it knows.
    options: dict[str, Any] = field(default_factory=dict, repr=False)

    def client(self, kind: Any, **defaults: Any) -> Any:
        options = {name: value for name, value in self.options.items() if name in kind.DEFAULT_CONFIG}
        ours = {
            "bootstrap_servers": self.servers.split(","),
            "bootstrap_timeout_ms": 5000,
            "client_id": "cartwise",
        }
        return kind(**ours | defaults | options)
