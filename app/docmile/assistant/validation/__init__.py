"""The validator, between any engine and the document."""
