"""One module for each scenario, with `measure`, and `check_targets` for its saved figures."""
