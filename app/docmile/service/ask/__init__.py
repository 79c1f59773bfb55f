"""Ask: from an instruction to an answer, highlights or changes."""

from docmile.service.ask.flow import ask
from docmile.service.schemas.ask import AskRequest, AskResult, Event, Listener

__all__ = ["AskRequest", "AskResult", "Event", "Listener", "ask"]
