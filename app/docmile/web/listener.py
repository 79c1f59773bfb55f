"""The socket that a server listens on, opened early so that a taken port is one clear line."""

import socket

from docmile.errors import Misconfigured


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise Misconfigured("PORT_IN_USE.serve", host=host, port=port, cause=cause) from None
