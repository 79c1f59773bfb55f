"""Tells an audit's owner how it went, by mail and by webhook. Both carry titles but no text."""

import logging
import smtplib
import ssl
from email.message import EmailMessage
from typing import Any
from urllib.parse import unquote, urlsplit

import requests

from docmile.audits.auditor import Auditor
from docmile.audits.export import summary
from docmile.audits.manage import get
from docmile.audits.report import report
from docmile.audits.views import DocumentReport
from docmile.messages import Notice
from docmile.settings import Settings

log = logging.getLogger(__name__)

_WORST = 10
_TIMEOUT_SECONDS = 20


def send_summary(auditor: Auditor) -> None:
    language = auditor.caller.language
    found = report(auditor.caller, auditor.audit_id, limit=_WORST)
    worst = [document for document in found.documents if document.findings or document.error]
    lines = [
        f"- {d.title or d.id}: {d.error.message if _unread(d) and d.error else len(d.findings)}"
        for d in worst
    ]
    listed = [
        d.model_dump(include={"id", "title", "url", "status"}) | {"open": len(d.findings)}
        for d in worst
    ]
    heading = Notice("DIGEST_SUBJECT", name=_name(auditor), new=found.totals.new)
    if found.warning:
        heading = Notice("DIGEST_SUBJECT.incomplete", name=_name(auditor))
    subject = heading.text(language)
    details = {
        "complete": found.warning is None,
        "totals": found.totals.model_dump(),
        "documents": listed,
    }
    _send(auditor, "audit.finished", subject, summary(found, language), lines, details)


def send_pause_notice(auditor: Auditor, reason: Notice) -> None:
    language = auditor.caller.language
    subject = Notice("DIGEST_SUBJECT.paused", name=_name(auditor)).text(language)
    text = Notice("AUDIT_PAUSED", reason=reason.text(language)).text(language)
    _send(auditor, "audit.paused", subject, text, [], {"code": reason.code})


def _unread(document: DocumentReport) -> bool:
    return document.status == "failed" or not document.findings


def _name(auditor: Auditor) -> str:
    return auditor.definition.name or auditor.audit_id


def _send(
    auditor: Auditor, event: str, subject: str, text: str, lines: list[str], details: dict[str, Any]
) -> None:
    """A channel that fails is logged. The run is over either way, and the web app shows it."""
    settings, owner = auditor.settings, get(auditor.caller, auditor.audit_id).owner
    link = settings.public_url and f"{settings.public_url.rstrip('/')}/audits/{auditor.audit_id}"
    if settings.smtp_url and owner:
        body = "\n\n".join(filter(None, (text, "\n".join(lines), link)))
        try:
            _mail(settings, settings.smtp_url.get_secret_value(), owner, subject, body)
        except (OSError, ValueError) as error:
            _log_unsent(auditor, "smtp", error)
    if settings.webhook_url:
        # Chat services render `text`, so it holds nothing that a user wrote.
        payload = {
            "event": event,
            "text": text,
            "name": _name(auditor),
            "owner": owner,
            "url": link,
        }
        try:
            requests.post(
                settings.webhook_url.get_secret_value(),
                json=payload | {"audit_id": auditor.audit_id} | details,
                timeout=_TIMEOUT_SECONDS,
                allow_redirects=False,
            ).raise_for_status()
        except (OSError, ValueError) as error:
            _log_unsent(auditor, "webhook", error)


def _log_unsent(auditor: Auditor, channel: str, error: Exception) -> None:
    """Without the error's message: it quotes the address, which is a secret."""
    details = {"channel": channel, "audit_id": auditor.audit_id}
    log.error("digest not sent by %s (%s)", channel, type(error).__name__, extra=details)


def _mail(settings: Settings, url: str, recipient: str, subject: str, body: str) -> None:
    mail = EmailMessage()
    mail["From"], mail["To"] = settings.smtp_from or recipient, recipient
    mail["Subject"] = " ".join(subject.split())
    mail.set_content(body)
    server, tls = urlsplit(url), ssl.create_default_context()
    host = server.hostname or ""
    with (
        smtplib.SMTP_SSL(host, server.port or 465, timeout=_TIMEOUT_SECONDS, context=tls)
        if server.scheme == "smtps"
        else smtplib.SMTP(host, server.port or 587, timeout=_TIMEOUT_SECONDS)
    ) as session:
        session.ehlo()
        # A password never travels in the clear; a relay that wants none may do without TLS.
        if server.scheme == "smtp" and (server.username or session.has_extn("starttls")):
            session.starttls(context=tls)
        if server.username:
            session.login(unquote(server.username), unquote(server.password or ""))
        session.send_message(mail)
