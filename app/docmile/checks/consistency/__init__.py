"""Checks that a document agrees with itself: its figures, references, terms and dates.

Only the author knows which side of a disagreement is right, so no mend here is made unattended.
"""
