"""The sound's path from a device's channels to utterances."""
