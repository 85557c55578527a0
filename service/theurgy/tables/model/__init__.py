"""A table's state, its secrets, and how a log entry changes it."""
