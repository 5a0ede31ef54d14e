"""Exact action values, house edge, counting and simulation, from what a player can see."""
