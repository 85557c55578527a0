"""The actions that every table has in any game, and how any action is decided."""
