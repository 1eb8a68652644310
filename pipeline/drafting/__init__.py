"""Writing a walk from footage that has no script."""
