"""The API's types: what the use cases take and return."""
