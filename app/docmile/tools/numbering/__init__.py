"""Keeps typed numbers in order, and references pointing at the same clauses."""
