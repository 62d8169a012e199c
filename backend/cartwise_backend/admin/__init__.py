"""The operator's page, and the history of totals behind its charts."""
