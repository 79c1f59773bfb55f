// Written by `node configure.mjs URL`, which keeps the manifest's allow-list in step.
const BACKEND_URL = "https://docmile.example.org";
