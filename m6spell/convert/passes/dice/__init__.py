"""Dice: each is judged by what it is for, and becomes six-sided dice or gets a review."""
