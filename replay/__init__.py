"""Recordings: their format and player, their takes, the guide that leads them and the simulator."""
