"""What runs show, for people and for other tools."""
