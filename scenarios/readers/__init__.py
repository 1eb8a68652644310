"""Readers of scenario files, tables and published formats."""
