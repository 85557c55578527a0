"""All that knows RQ."""
