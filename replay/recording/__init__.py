"""The recording format, with its writer, reader and player."""
