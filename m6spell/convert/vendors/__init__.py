"""One module for each program's records. Each has `is_spell` and `read`; `search` tries them."""
