"""From a task in free words to the offers that could fill it."""
