"""Adding Gods, Heroes, NPCs and places, and which seat plays whom."""
