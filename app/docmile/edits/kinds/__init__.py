"""The kinds of step. Each module is named as its tag, and has a ``KIND``."""
