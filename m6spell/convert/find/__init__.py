"""Where the spells are in a Document, and their fields. Nothing here knows a file format."""
