"""Scoring the methods on a choice log, with the very code that counts, fits and answers in the service."""
