"""The live preview behind m6spell serve."""
