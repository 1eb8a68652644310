"""Capture turns a Source's audio and frames into turns, by media time alone."""
