"""A PDF becomes a Document, by what any page knows: the place, size and weight of its words."""
