"""What a run took: time, bytes, tokens and money."""
