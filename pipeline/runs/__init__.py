"""Runs: planning them, carrying them out and keeping them."""
