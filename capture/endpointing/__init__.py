"""Finding where speech starts, and when a turn is over."""
