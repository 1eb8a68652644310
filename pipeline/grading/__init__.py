"""From a transcript to verdicts and outcomes."""
