from importlib.metadata import version

VERSION = version("cartwise")
# Rises when an older extension can no longer work with this server.
API_VERSION = 1
