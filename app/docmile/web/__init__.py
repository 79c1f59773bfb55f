"""The HTTP API, sign-in and the pages: thin callers of ``docmile.service``.

``docmile.web.app.create_app`` builds the WSGI application, and ``docmile.web.server`` runs it.
"""
