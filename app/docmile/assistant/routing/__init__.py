"""Understands an instruction by its grammar, in Catalan, Spanish or English."""

from docmile.assistant.routing.router import Classification, Previous, Route, route

__all__ = ["Classification", "Previous", "Route", "route"]
