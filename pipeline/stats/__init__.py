"""Scores, gaps and their intervals. The scenario is the unit."""
