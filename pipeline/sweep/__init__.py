"""Many runs, shared out among workers: local processes, or the nodes of a Ray cluster."""
