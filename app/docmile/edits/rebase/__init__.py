"""Moves changes from one revision to another."""
