"""Playing a take as a stream, to an assistant that takes its own turns."""
