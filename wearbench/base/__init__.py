"""Plumbing that every folder may import: files, the model hub, processor cores and word errors."""
