"""Prometheus metrics. Labels are fixed words, never a user, a document or its text.

With ``PROMETHEUS_MULTIPROC_DIR`` set before this module is imported, as ``docmile serve`` does,
the figures add up across processes.
"""

from prometheus_client import Counter, Histogram, start_http_server

from docmile.errors import Misconfigured

_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120)

STAGE_SECONDS = Histogram(
    "docmile_stage_seconds", "Time in each stage of the flow.", ["stage"], buckets=_SECONDS
)
REQUEST_SECONDS = Histogram(
    "docmile_request_seconds", "Time per HTTP request.", ["endpoint", "status"], buckets=_SECONDS
)
TOKENS = Counter("docmile_model_tokens", "Model tokens.", ["task", "direction"])
ROUTES = Counter("docmile_routes", "Instructions, by mode and by who routed.", ["mode", "router"])
VERDICTS = Counter("docmile_validator_verdicts", "Changes judged.", ["verdict", "code"])
EDIT_TOOLS = Counter("docmile_edit_tools", "Changes, by tool and outcome.", ["tool", "outcome"])
GOOGLE_RETRIES = Counter("docmile_google_retries", "Calls to Google made again.", ["cause"])


def serve_metrics(host: str, port: int) -> None:
    """Serves the metrics of a process with no web application, to whoever can reach the port."""
    try:
        start_http_server(port, host)
    except OSError as error:
        cause = str(error.strerror)
        raise Misconfigured("PORT_IN_USE.metrics", host=host, port=port, cause=cause) from None
