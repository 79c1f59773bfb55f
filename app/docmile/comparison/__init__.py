"""What differs between two versions of a document, clause by clause. Pure."""

from docmile.comparison.redline import Revision, RevisionKind, redline

__all__ = ["Revision", "RevisionKind", "redline"]
