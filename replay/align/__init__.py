"""Capturing a take, and aligning its turns with a scenario's lines."""
