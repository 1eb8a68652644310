"""Why trials failed: ears, eyes or memory."""
