"""A live session: recording, guiding and answering at once."""
