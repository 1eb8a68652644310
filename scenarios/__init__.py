"""Scripted exchanges and their answer keys."""
