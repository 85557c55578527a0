"""Before play: the Theme, the Dilemma, its Total and the characters."""
