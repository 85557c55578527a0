"""A sacrifice, from its offer through its roll to its narration."""
