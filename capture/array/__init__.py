"""Microphone array processing: a beam on the wearer's mouth, and a test of whether a sound came from it."""
