"""Stand-in recordings made from a scenario's speech and pictures."""
