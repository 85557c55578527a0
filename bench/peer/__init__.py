"""boardgame.io's side: its server, its stores and its clients."""
