"""The least that our stack can do for a live move."""
