"""Google: Docs, Drive, OAuth and identity.

Import from the modules themselves. ``errors``, ``ids`` and ``scopes`` are light; the others load
Google's client libraries, which takes a third of a second.
"""
