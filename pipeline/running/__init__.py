"""From settings to a finished run: choosing, planning, loading and carrying out."""
