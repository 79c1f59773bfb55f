"""Tokens, dictionaries and languages, on plain strings. Offsets count code points. Pure."""
