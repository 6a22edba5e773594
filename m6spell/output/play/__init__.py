"""What happens at the table, as lines to read and as data."""
