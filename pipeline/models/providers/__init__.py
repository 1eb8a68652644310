"""Hosted models, and what they share."""
