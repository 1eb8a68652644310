"""Aligning a walk, whose lines recur from stop to stop."""
