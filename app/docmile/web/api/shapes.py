"""What request bodies have in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from docmile import limits

Numbers = Annotated[list[StrictInt], Field(max_length=limits.CHANGES, fail_fast=True)]
"""Of changes or highlights, counted from 1 as a result gives them."""


class Body(BaseModel):
    # A misspelt "only" or "suggest" must not turn into writing everything as plain edits.
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)
