"""Passes: each takes one concern of a stat block towards a spell. `sequence.py` lists them."""
