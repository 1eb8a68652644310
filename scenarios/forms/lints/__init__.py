"""The faults that `check` looks for in each form of scenario."""
