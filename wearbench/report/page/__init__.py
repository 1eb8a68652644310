"""One self-contained HTML page over one or more runs."""
