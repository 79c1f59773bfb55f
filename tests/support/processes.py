"""``docmile`` as a process of its own, with none of the developer's settings."""

import os
import resource
import subprocess
from contextlib import contextmanager

import requests

from tests.support.commands import DOCMILE
from tests.support.service import free_port
from tests.support.web import Client


def environment(google, home, **settings):
    """Variables for an offline Docmile whose Google is the sandbox."""
    usual = {
        "home": home,
        "model": "offline",
        "google_url": google.url,
        "access_token": google.access_token(),
        "addon_client_ids": google.client_id,
        "log_level": "warning",
    }
    ours = {f"DOCMILE_{name.upper()}": str(value) for name, value in (usual | settings).items()}
    return ours | {"PATH": os.environ["PATH"]}


def start(arguments, variables, memory=None, **options):
    """``memory`` caps its address space in bytes, from before it has loaded anything."""
    # Otherwise each thread sets aside 64 MB of addresses that it will never use.
    capped = {"MALLOC_ARENA_MAX": "1"} if memory else {}
    process = subprocess.Popen([*DOCMILE, *map(str, arguments)], env=variables | capped, **options)
    if memory:
        resource.prlimit(process.pid, resource.RLIMIT_AS, (memory, memory))
    return process


@contextmanager
def running_server(variables, memory=None):
    """``docmile serve`` with one worker. Yields its address and process before it ``is_up``."""
    port = free_port()
    with start(["serve", "--port", port, "--workers", 1], variables, memory) as process:
        try:
            yield f"http://127.0.0.1:{port}", process
        finally:
            process.terminate()


def is_up(url):
    try:
        with Client(url) as client:
            return client.get("/health").ok
    except requests.ConnectionError:
        return False
