"""The checks on a document, and the findings that they return. Pure."""
