"""Stored media as Sources."""
