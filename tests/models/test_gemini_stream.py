"""Gemini's stream events may leave out whatever their type already says."""

import json

import pytest

from docmile.models import Prompt, open_model
from docmile.settings import Settings
from tests.support.models import Fails


@pytest.mark.parametrize("summary", [{}, {"interaction": {"id": "i"}}])
def test_a_stream_that_says_it_completed_needs_no_more_detail(model_server, summary):
    events = [
        {"event_type": "step.start", "index": 0},
        {"event_type": "step.delta", "index": 0, "delta": {"type": "text", "text": "Sí."}},
        {"event_type": "interaction.completed", **summary},
    ]
    body = "".join(f"data: {json.dumps(event)}\n\n" for event in events) + "data: [DONE]\n\n"
    model_server.queue(Fails(200, headers={"Content-Type": "text/event-stream"}, body=body))
    pieces = []
    reply = open_model(Settings(**model_server.settings())).text(Prompt("", "?", 0), pieces.append)
    assert (reply.value, pieces) == ("Sí.", ["Sí."])
