"""Turns changes into the requests of a batch."""
