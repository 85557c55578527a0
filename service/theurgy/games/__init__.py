"""Pure rules: no Flask, no Redis, no clock and no randomness of their own."""
