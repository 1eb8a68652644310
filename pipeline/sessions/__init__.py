"""Whole assistants, which take a stream of sound and frames and decide for themselves when to speak."""
