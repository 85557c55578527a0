"""The course of a game session: its scenes, threats and the Final Scene."""
