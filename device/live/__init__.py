"""Media as they arrive from cameras, microphones and networks, put on one clock."""
