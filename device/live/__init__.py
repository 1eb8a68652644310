"""Live sources, which put media from cameras, microphones and networks on one clock."""
