"""Ask: from an instruction to an answer, highlights or changes."""

from docmile.service.ask_types import AskRequest, AskResult, Event, Listener

__all__ = ["AskRequest", "AskResult", "Event", "Listener"]
