"""Edits to the code in a document, guided by its syntax tree."""
