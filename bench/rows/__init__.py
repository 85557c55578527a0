"""The rows of the table. Each has `measure`, and `judge`, which needs only what was measured."""
