"""What the players decide by vote: disputes, and proposals From Beyond."""
