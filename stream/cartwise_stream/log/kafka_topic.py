"""Reaching Kafka, and making sure that the topic is fit to be the log."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from kafka import KafkaAdminClient, errors
from kafka.admin import ConfigResource

from cartwise_models.errors import SetupError, UnavailableError
from cartwise_stream.log.kafka_settings import KafkaSettings

DAY_MS = 86_400_000


@contextmanager
def named_failures(settings: KafkaSettings) -> Iterator[None]:
    try:
        yield
    except (
        errors.KafkaConfigurationError,
        errors.AuthorizationError,
        errors.SaslAuthenticationFailedError,
    ) as error:
        raise SetupError(f"Kafka at {settings.servers} cannot be used as set up: {error}") from None
    except (errors.KafkaError, OSError) as error:
        raise UnavailableError(
            f"Cannot reach Kafka at {settings.servers}: {error}. Check --kafka, and that it is running."
        ) from None


def prepare_topic(settings: KafkaSettings, partitions: int) -> str:
    """Create the topic if it is missing, check it, and return its identity."""
    with named_failures(settings), closing(settings.client(KafkaAdminClient)) as admin:
        if settings.topic not in admin.list_topics():
            _create(admin, settings, partitions)
        admin.wait_for_topics([settings.topic])
        [topic] = admin.describe_topics([settings.topic])
        configs = admin.describe_configs([ConfigResource("TOPIC", settings.topic)], config_filter="all")
    values = {name: config["value"] for name, config in configs["topic"][settings.topic].items()}
    if fault := _fault(topic, values, partitions):
        raise SetupError(
            f"The Kafka topic {settings.topic!r} {fault}. Mend it, or name a new one with --kafka-topic."
        )
    return f"Kafka topic {settings.topic} ({topic['topic_id']})"


def _create(admin: Any, settings: KafkaSettings, partitions: int) -> None:
    replicas = min(len(admin.describe_cluster()["brokers"]), 3)
    configs = {
        "cleanup.policy": "delete",
        "retention.ms": str(settings.retention_days * DAY_MS),
        # Only a closed segment expires, so this bounds how long an erased event outlives the retention.
        "segment.ms": str(DAY_MS),
        "min.insync.replicas": str(min(replicas, 2)),
    }
    if replicas == 1:
        # A broker trusts its replicas rather than its disk. With none, it must sync before it answers.
        configs["flush.messages"] = "1"
    topic = {"num_partitions": partitions, "replication_factor": replicas, "configs": configs}
    # Another role may be creating it at this moment.
    with suppress(errors.TopicAlreadyExistsError):
        admin.create_topics({settings.topic: topic})


def _fault(topic: dict[str, Any], configs: dict[str, str], partitions: int) -> str | None:
    if len(topic["partitions"]) != partitions:
        return f"has {len(topic['partitions'])} partitions, and Redis has {partitions} (--partitions)"
    if "compact" in configs.get("cleanup.policy", ""):
        return "is compacted, which would keep only each shopper's last event (cleanup.policy)"
    replicas = min(len(partition["replica_nodes"]) for partition in topic["partitions"])
    if configs.get("flush.messages") != "1" and min(replicas, int(configs.get("min.insync.replicas", 1))) < 2:
        return "could lose accepted events: it needs flush.messages=1, or min.insync.replicas of 2 or more"
    return None
