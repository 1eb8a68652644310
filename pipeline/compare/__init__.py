"""The figures of several runs, side by side."""
