"""Spelling, grammar and punctuation."""
