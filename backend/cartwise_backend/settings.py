"""What `cartwise serve` was told."""

from typing import Literal

from msgspec import Struct

from cartwise_stream.log.kafka_settings import KafkaSettings

Role = Literal["all", "api", "consumer", "trainer"]


class Settings(Struct, frozen=True, kw_only=True):
    data_dir: str
    role: Role = "all"
    host: str = "127.0.0.1"
    port: int = 8420
    allowed_hosts: tuple[str, ...] = ()
    tls_cert: str | None = None
    tls_key: str | None = None
    # Requests a second, for each shopper.
    rate_limit: int = 50
    redis_url: str | None = None
    kafka: KafkaSettings | None = None
    partitions: int | None = None
    adopt_log: bool = False
    retention_days: int | None = None
    # The operator's exchange rates: amounts of equal worth, by currency.
    rates: dict[str, float] = {}
    known_brands: tuple[str, ...] = ()
