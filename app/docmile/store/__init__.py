"""Tables, each beside the functions that query it, and their migrations."""
