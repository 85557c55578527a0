"""What every other part uses: records, problems, limits, settings, the clock and logging."""
