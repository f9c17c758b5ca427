"""The search for segments in which the PDs are off or the ranking fails. Start at `search`."""
