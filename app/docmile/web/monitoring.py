"""Request ids, a log line and a timing for each request, ``/health`` and ``/metrics``."""

import logging
import os
import re
import secrets
import time
from collections.abc import Iterator

from flask import Blueprint, Response, g, request
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from sqlalchemy import Engine, select

from docmile.errors import Misconfigured, Unauthenticated
from docmile.metrics import REQUEST_SECONDS
from docmile.store import audit_documents
from docmile.store.database import FAILURES
from docmile.web import logs
from docmile.web.context import site
from docmile.web.guard import bearer_token
from docmile.web.headers import REQUEST_ID

log = logging.getLogger("docmile.requests")
blueprint = Blueprint("monitoring", __name__)

_HEALTH_SECONDS = 3
_PLAIN_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")


@blueprint.before_app_request
def _begin() -> None:
    given = request.headers.get(REQUEST_ID, "")
    logs.request_id.set(given if _PLAIN_ID.fullmatch(given) else secrets.token_hex(8))
    g.started = time.perf_counter()


@blueprint.after_app_request
def _record(response: Response) -> Response:
    seconds = time.perf_counter() - g.started
    response.headers[REQUEST_ID] = logs.request_id.get() or ""
    REQUEST_SECONDS.labels(request.endpoint or "unknown", response.status_code).observe(seconds)
    # The route's pattern stands for the address, which may hold a sign-in code or a file's name.
    fields = {
        "method": request.method,
        "route": request.url_rule and request.url_rule.rule,
        "status": response.status_code,
        "code": g.get("error_code"),
        "user_id": g.caller.user_id if "caller" in g else None,
        "seconds": round(seconds, 4),
    }
    routine = request.endpoint in ("static", "monitoring.health", "monitoring.metrics")
    log.log(logging.DEBUG if routine else logging.INFO, "request", extra=fields)
    return response


@blueprint.teardown_app_request
def _end(_: BaseException | None) -> None:
    logs.request_id.set(None)


@blueprint.get("/health")
def health() -> dict[str, str]:
    probe = site().prober.submit(_ask_database, site().db)
    try:
        probe.result(_HEALTH_SECONDS)
    except (TimeoutError, *FAILURES) as error:
        probe.cancel()
        raise Misconfigured("DATABASE_UNAVAILABLE.request") from error
    return {"status": "ok"}


def _ask_database(db: Engine) -> None:
    with db.connect() as connection:
        connection.execute(select(1))


@blueprint.get("/metrics")
def metrics() -> Response:
    expected, given = site().settings.metrics_token, bearer_token() or ""
    if not expected or not secrets.compare_digest(
        expected.get_secret_value().encode(), given.encode()
    ):
        raise Unauthenticated("UNAUTHENTICATED.metrics")
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    figures = generate_latest(registry) + generate_latest(_Backlog())
    return Response(figures, content_type=CONTENT_TYPE_LATEST)


class _Backlog(Collector):
    """Counted in the database at each scrape, so every copy of the server reports the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        waiting = audit_documents.backlog(site().db)
        yield GaugeMetricFamily("docmile_audit_backlog", "Documents waiting for an audit.", waiting)
