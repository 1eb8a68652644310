"""Settings, and the typed values that they are parsed into."""
