"""Starts ``docmile`` as a process of its own, without the developer's settings, and waits on it."""

import os
import re
import resource
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import requests

from tests.support.web import Client

DOCMILE = [sys.executable, "-m", "docmile"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=90):
    """What ``condition`` returns once it is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.05)
    return value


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


def peak_megabytes_of(process):
    """Linux only."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def cpu_seconds_of(process):
    """Linux only."""
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
