"""The running study: its settings, its samples, and the files that they come from."""
