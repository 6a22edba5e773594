"""Other games' numbers, worked out for the system that the spell will be played in."""
