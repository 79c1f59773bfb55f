"""Nothing is written for someone who has pressed Stop."""

import json
import socket
import threading
from urllib.parse import urlsplit

from tests.support.models import Says
from tests.support.processes import wait_for


def test_closing_the_stream_just_before_the_model_replies_writes_nothing(
    google, model_server, make_web
):
    doc, resume = google.add_text("We recieve the report on Friday."), threading.Event()
    fix = {"paragraph_id": 1, "find": "recieve", "replace": "receive"}
    model_server.default = Says(json.dumps({"changes": [fix]}), hold=resume)
    web = make_web(**model_server.settings("openai"))
    body, address = json.dumps({"instruction": "Fix the typos", "apply": True}), urlsplit(web.url)
    headers = web.headers() | {"Host": address.netloc, "Accept": "text/event-stream"}
    headers |= {"Content-Type": "application/json", "Content-Length": len(body)}
    lines = [
        f"POST /api/v1/documents/{doc}/ask HTTP/1.1",
        *(f"{k}: {v}" for k, v in headers.items()),
    ]
    with socket.create_connection((address.hostname, address.port)) as connection:
        connection.sendall("\r\n".join([*lines, "", body]).encode())
        wait_for(lambda: model_server.calls)
        connection.recv(65536)
    [work] = [thread for thread in threading.enumerate() if thread.name == "docmile-stream"]
    resume.set()
    work.join()
    with web.db.connect() as db:
        assert db.exec_driver_sql("SELECT * FROM replies").all()
    assert google.writes == []
