"""Leading a person through the takes of a live session."""
