"""Real servers and network faults on loopback, for both the tests and the chaos run."""
