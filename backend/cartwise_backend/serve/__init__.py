"""`cartwise serve`: the processes, and their lifetimes."""
