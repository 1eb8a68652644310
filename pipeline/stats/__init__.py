"""Estimates, intervals and tests over plain rows of values."""
