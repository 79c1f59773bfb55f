"""The tools, one to a file and named like it. The registry finds every file here."""
