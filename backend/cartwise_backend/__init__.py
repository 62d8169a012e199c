"""All that faces a person: the HTTP service and the command line."""
