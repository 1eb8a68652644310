"""Checking verdicts, descriptions and keys by hand."""
