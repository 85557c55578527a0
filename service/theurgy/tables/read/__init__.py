"""The read path: views, legal actions, redaction and the event feed."""
