"""Recordings: their format, their player, and how their turns line up with a script."""
