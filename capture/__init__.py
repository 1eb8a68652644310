"""From a Source's audio and frames to turns, by media time alone."""
