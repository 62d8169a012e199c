# The full system: Kafka, Redis, and Cartwise's three roles. docs/install.md explains it.
name: cartwise

x-role: &role
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  depends_on:
    kafka: { condition: service_healthy }
    redis: { condition: service_healthy }
  networks: [inside]

x-stores: &stores
  CARTWISE_REDIS_URL: redis://redis:6379
  CARTWISE_KAFKA: kafka:9092

services:
  api:
    <<: *role
    command: [serve, --role, api, --host, 0.0.0.0]
    environment:
      <<: *stores
      CARTWISE_ADMIN_TOKEN: "${CARTWISE_ADMIN_TOKEN:?put a long random one in .env, as docs/install.md shows}"
    ports: ["127.0.0.1:${CARTWISE_PORT:-8420}:8420"]
    networks: [inside, published]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8420/readyz')"]
      interval: 15s
      timeout: 10s
      start_period: 30s

  consumer:
    <<: *role
    command: [serve, --role, consumer]
    environment: *stores

  trainer:
    <<: *role
    command: [serve, --role, trainer]
    environment: *stores

  kafka:
    image: apache/kafka:3.9.1
    restart: unless-stopped
    stop_grace_period: 60s
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # With no replica to rely on, the broker must sync each write before it answers.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # Cartwise creates its topic, with the partitions and retention that it needs.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
    volumes: ["kafka:/var/lib/kafka/data"]
    networks: [inside]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 20s
      timeout: 15s
      start_period: 90s

  redis:
    image: redis:7.4.7-alpine
    restart: unless-stopped
    stop_grace_period: 60s
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    networks: [inside]
    healthcheck:
      # While it loads its data, Redis answers with an error and redis-cli still exits with 0.
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 5s
      start_period: 60s

networks:
  # Kafka and Redis take no password, so they are on a network with no route in or out.
  inside: { internal: true }
  published:

volumes:
  kafka:
  redis:
