"""How a document is put together."""
