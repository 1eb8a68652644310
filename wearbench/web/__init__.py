"""The web page that runs a live session."""
