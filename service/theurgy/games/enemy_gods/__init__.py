"""Enemy Gods, by John Wick: mortal Heroes, and the Gods who compete for their worship."""
