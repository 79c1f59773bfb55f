"""Tokens, dictionaries, languages, facts and clauses. Offsets count code points. Pure."""
