"""Docmile: a writing assistant for Google Docs."""
