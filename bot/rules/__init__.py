"""The game. Pure: no clock, no randomness, no balances."""
