"""The edits that are spelt out so exactly that they need no model.

Each reader takes a job and gives changes in the shapes of CHANGES.json, or none if anything about
the edit is left to judgement. ``orders`` tries them on each order of an instruction.
"""

from docmile.assistant.engines.literal.orders import literal_edits

__all__ = ["literal_edits"]
