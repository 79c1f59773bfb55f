"""The engine that lets a model work in steps: read, edit a working copy, and then answer."""
