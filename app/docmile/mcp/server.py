"""Puts the server together."""

import inspect
import json
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations

from docmile.client import Docmile
from docmile.errors import DocmileError
from docmile.mcp.tools import McpTools
from docmile.messages import Language

_INSTRUCTIONS = (
    "Reads, checks and edits Google Docs. To edit: read_document, preview_changes, show the person "
    "the preview, and then accept_proposal. Every edit keeps its formatting and can be undone."
)
_READS = ToolAnnotations(read_only_hint=True, destructive_hint=False)
_WRITES = ToolAnnotations(read_only_hint=False, destructive_hint=True)


def create_server(client: Docmile, *, read_only: bool, folder: Path | None) -> MCPServer:
    # At its usual level the library logs why a call failed, which may quote the document.
    server = MCPServer(
        "docmile", instructions=_INSTRUCTIONS, version=version("docmile"), log_level="WARNING"
    )
    tools = McpTools(client, folder)
    reading: tuple[Callable[..., Any], ...] = (
        tools.read_document,
        tools.check_document,
        tools.ask_document,
        tools.compare_documents,
        tools.preview_changes,
        tools.list_comments,
        tools.list_history,
    )
    writing = () if read_only else (tools.accept_proposal, tools.undo_edit)
    for tool in (*reading, *writing):
        server.add_tool(
            _with_error_object(tool, client.language),
            description=inspect.getdoc(tool),
            annotations=_WRITES if tool in writing else _READS,
        )
    return server


def _with_error_object(tool: Callable[..., Any], language: Language) -> Callable[..., Any]:
    """An expected failure becomes the API's error object, for the assistant to act on."""

    @wraps(tool)
    def call(**arguments: Any) -> Any:
        try:
            return tool(**arguments)
        except DocmileError as error:
            failure = {"error": {"code": error.code, "message": error.notice.text(language)}}
            text = TextContent(type="text", text=json.dumps(failure, ensure_ascii=False))
            return CallToolResult(content=[text], structured_content=failure, is_error=True)

    return call
