"""The config: what it may say, and reading it with the line of each setting."""
