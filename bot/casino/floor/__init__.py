"""Tables as they run: one loop, one clock and one publisher for each."""
