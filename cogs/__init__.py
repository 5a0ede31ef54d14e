"""One thin extension for each group of slash commands."""
