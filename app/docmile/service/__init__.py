"""One module per use case. The command line, the API and audits are thin callers of these."""
