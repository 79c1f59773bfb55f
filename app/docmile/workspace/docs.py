"""The Google Docs API: read a document, write one batch, create a document."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from docmile.errors import BadInput
from docmile.workspace.endpoints import Endpoint
from docmile.workspace.errors import FeatureUnavailable, InvalidRequest, NoAccess
from docmile.workspace.transport import ApiJson, Client, collection

_INLINE = {"suggestionsViewMode": "SUGGESTIONS_INLINE"}
_INLINE_WITH_COMMENTS = _INLINE | {"commentsViewMode": "COMMENTS_VIEW_MODE_INCLUDED"}
_REVIEW = re.compile("Comment|Suggestion")

_projects_without_comments: set[tuple[str | None, str | None]] = set()


class Docs(Client):
    api = "docs"

    def get(self, document_id: str) -> ApiJson:
        """The document with all its tabs, inline suggestions and comments, in one call.

        It takes another where Google withholds comments, or suggestions from someone who may only
        view. Only an editor's copy has a ``revisionId``.
        """
        try:
            return self._get_fullest(document_id)
        except InvalidRequest:
            # With comments left out, all that can be wrong in a read is the file's type.
            raise BadInput("NOT_A_DOCUMENT") from None

    def check_access(self, document_id: str) -> None:
        """Raises unless the account can still open the document, which is not fetched."""
        request = self._documents.get(documentId=document_id, fields="documentId")
        self._execute(request, "read", document_id)

    def _get_fullest(self, document_id: str) -> ApiJson:
        try:
            return self._get_inline(document_id)
        except NoAccess:
            return self._get(document_id, {})

    def _get_inline(self, document_id: str) -> ApiJson:
        project = self._settings.google_url, self._settings.client_id
        if project in _projects_without_comments:
            return self._get(document_id, _INLINE)
        try:
            return self._get(document_id, _INLINE_WITH_COMMENTS)
        except (FeatureUnavailable, InvalidRequest):
            document = self._get(document_id, _INLINE)
        # Only now is it sure that comments were the trouble, and not this file or this person.
        _projects_without_comments.add(project)
        return document

    def _get(self, document_id: str, view: Mapping[str, str]) -> ApiJson:
        request = self._documents.get(
            documentId=document_id, includeTabsContent=True, prettyPrint=False, **view
        )
        document = self._execute(request, "read", document_id)
        if "commentsViewMode" not in view:
            # Having no comments and not being shown them must not look alike.
            document.setdefault("commentsViewMode", "COMMENTS_VIEW_MODE_OMITTED")
        return document

    def batch_update(
        self,
        document_id: str,
        requests: Sequence[Mapping[str, Any]],
        revision_id: str | None,
        *,
        suggest: bool = False,
    ) -> ApiJson:
        """Apply all of ``requests`` or none, and only to that revision of the document.

        After ``LostReply`` the outcome is unknown. Any other failure, ``StaleRevision`` and
        ``FeatureUnavailable`` among them, means that this call wrote nothing.

        Google gives no revision to someone who may only comment, so suggestions and comments, and
        nothing else, may go without one.
        """
        about_review = all(_REVIEW.search(kind) for each in requests for kind in each)
        if not (revision_id or suggest or about_review):
            raise NoAccess("NO_ACCESS.write")
        control = {"requiredRevisionId": revision_id} if revision_id else {}
        if suggest:
            control["writeMode"] = "SUGGEST"
        body = {"requests": list(requests), "writeControl": control}
        request = self._documents.batchUpdate(documentId=document_id, body=body, prettyPrint=False)
        return self._execute(request, "write", document_id)

    def create(self, title: str) -> ApiJson:
        """A new, empty document in the account's Drive."""
        request = self._documents.create(body={"title": title}, prettyPrint=False)
        return self._execute(request, "write")

    @property
    def _documents(self) -> Any:
        return collection("docs", "v1", "documents", Endpoint.DOCS.url(self._settings))
