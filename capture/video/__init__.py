"""Choosing frames, and noticing when they cannot be trusted."""
