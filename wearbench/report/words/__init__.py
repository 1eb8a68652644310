"""Results in words that are the same in the terminal, on the page and in a comment."""
