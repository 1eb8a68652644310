"""What decides which scene a reply is about."""
