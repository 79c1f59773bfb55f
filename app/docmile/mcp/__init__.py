"""Docmile's use cases as tools for other assistants, over the Model Context Protocol."""
