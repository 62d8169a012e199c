"""All that touches Kafka or Redis."""
