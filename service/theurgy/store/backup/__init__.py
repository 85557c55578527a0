"""A table's keys as they are stored, and the file that a backup keeps them in."""
