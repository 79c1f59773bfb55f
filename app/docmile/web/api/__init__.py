"""The routes under ``/api/v1``, one module per subject. ``web.guard`` runs before each."""
