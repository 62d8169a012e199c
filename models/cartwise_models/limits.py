"""The stated limits on what a client may send."""

MAX_REQUEST_BYTES = 8 << 20
MAX_REQUEST_EVENTS = 500
# Kafka's default record limit is 1 MiB.
MAX_EVENT_BYTES = 900 << 10
MAX_LIST_OFFERS = 500
MAX_TITLE_CHARACTERS = 1000
MAX_COMPOSITION_TASKS = 20
MAX_COMPOSITION_BUNDLES = 50
# A clock set far ahead would make every later event a late one.
MAX_DAYS_AHEAD = 90
