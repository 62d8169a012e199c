"""The HTTP service. `app` puts it together."""
