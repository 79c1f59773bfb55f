"""Docmile for Python programs: the commands of the command line, as methods."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

from docmile import limits
from docmile.errors import BadInput, TooLarge
from docmile.service.files import is_file, with_file
from docmile.service.local import local_caller
from docmile.settings import load_settings
from docmile.store.database import database_failure_as, open_database

if TYPE_CHECKING:
    from os import PathLike

    from docmile.checks.finding import CheckName
    from docmile.messages import Language
    from docmile.service.schemas.ask import AskResult, Listener
    from docmile.service.schemas.check import CheckResult
    from docmile.service.schemas.compare import Comparison
    from docmile.service.schemas.documents import DocumentView
    from docmile.service.schemas.results import ApplyResult, CommentResult, History, Preview
    from docmile.service.schemas.threads import ThreadList

    Source = str | PathLike[str]


_database_errors = database_failure_as("DATABASE_UNAVAILABLE.unwritten")
"""The writer words its own failures once it has sent anything."""


def _refuse_file(doc: "Source") -> None:
    if is_file(doc):
        raise BadInput("FILE_NOT_WRITTEN")


class Docmile:
    """Reads, asks about and edits Google Docs, with the command line's credentials and history.

    ``doc`` is a document's id or URL or, for what only reads, a file's path. Results have the
    fields of the HTTP API's objects, and expected failures raise ``DocmileError``.

        with Docmile(access_token=token) as docmile:
            preview = docmile.ask(doc, "Corregeix les faltes")
            docmile.accept(preview.proposal_id)
    """

    # Each method imports its use case, so that a program loads only what it uses.

    @_database_errors
    def __init__(self, **settings: Any) -> None:
        """A keyword overrides the variable of that name: ``model`` for ``DOCMILE_MODEL``."""
        loaded = load_settings(**settings)
        self._caller = local_caller(loaded, open_database(loaded))

    @property
    def language(self) -> "Language":
        """The language of messages, unless an instruction is in another."""
        return self._caller.language

    @_database_errors
    def read(self, doc: "Source") -> "DocumentView":
        from docmile.service.read import read

        return read(*with_file(self._caller, doc))

    @_database_errors
    def check(self, doc: "Source", *, checks: "Sequence[CheckName] | None" = None) -> "CheckResult":
        """Run these checks, or all that need no model. Nothing is written."""
        from docmile.service.check import check

        return check(*with_file(self._caller, doc), checks)

    @_database_errors
    def compare(self, old: "Source", new: "Source") -> "Comparison":
        """What differs between two versions, with changes of fact or meaning first."""
        from docmile.service.compare import compare

        caller, old = with_file(self._caller, old)
        caller, new = with_file(caller, new)
        return compare(caller, old, new)

    @_database_errors
    def ask(
        self,
        doc: "Source",
        instruction: str,
        *,
        selection: str | None = None,
        tab: str | None = None,
        with_documents: "Sequence[Source]" = (),
        mode: Literal["edit", "chat"] = "edit",
        apply: bool = False,
        suggest: bool = False,
        confirm: bool = False,
        dry_run: bool = False,
        conversation_id: str | None = None,
        listener: "Listener | None" = None,
    ) -> "AskResult":
        """Answer, highlight or propose. Nothing is written without ``apply`` or ``suggest``."""
        from pydantic import ValidationError

        from docmile.service.ask import AskRequest, ask

        if len(instruction) > limits.INSTRUCTION_CHARACTERS:
            raise TooLarge("TOO_LARGE.instruction", limit=limits.INSTRUCTION_CHARACTERS)
        if len(with_documents) > limits.OTHER_DOCUMENTS:
            raise TooLarge("TOO_MANY_DOCUMENTS", limit=limits.OTHER_DOCUMENTS)
        caller, others = self._caller, []
        for other in with_documents:
            caller, name = with_file(caller, other)
            others.append(name)
        try:
            request = AskRequest(
                with_documents=others,
                instruction=instruction,
                selection=selection,
                tab=tab,
                mode=mode,
                apply=apply,
                suggest=suggest,
                confirm=confirm,
                dry_run=dry_run,
                conversation_id=conversation_id,
            )
        except ValidationError as error:
            first = error.errors()[0]
            raise BadInput("BAD_ARGUMENT", name=first["loc"][0], problem=first["msg"]) from None
        if apply or suggest:
            _refuse_file(doc)
        return ask(*with_file(caller, doc), request, listener)

    @_database_errors
    def preview(self, doc: str, changes: Sequence[Mapping[str, Any]]) -> "Preview":
        """Check changes as a model's are, meaning included, and keep them for ``accept``."""
        from docmile.service.preview import preview

        _refuse_file(doc)
        return preview(self._caller, doc, changes)

    @_database_errors
    def accept(
        self,
        proposal_id: str,
        *,
        only: Sequence[int] | None = None,
        suggest: bool = False,
        leave_out: Mapping[int, Sequence[int]] | None = None,
        name_held: bool = False,
    ) -> "ApplyResult":
        """Write what ``ask`` previewed, or only the changes with these numbers.

        ``leave_out`` gives, by a change's number, those of its ``occurrences`` to spare.
        With ``name_held``, a ``held`` change must be in ``only`` even if there is no other.
        """
        from docmile.service.apply import accept

        return accept(
            self._caller,
            proposal_id,
            only,
            suggest=suggest,
            leave_out=leave_out,
            name_held=name_held,
        )

    @_database_errors
    def apply(
        self, doc: str, changes: Sequence[Mapping[str, Any]], *, suggest: bool = False
    ) -> "ApplyResult":
        """Write the given changes. Those that cannot be made are listed in ``rejected``."""
        from docmile.service.apply import apply_changes

        _refuse_file(doc)
        return apply_changes(self._caller, doc, list(changes), suggest=suggest)

    @_database_errors
    def comment(self, reply_id: str, *, only: Sequence[int] | None = None) -> "CommentResult":
        """Post a reply's highlights as comments anchored to their text."""
        from docmile.service.comments import post_comments

        return post_comments(self._caller, reply_id, only)

    @_database_errors
    def comments(self, doc: str) -> "ThreadList":
        """A document's comments and pending suggestions, with their authors, places and state."""
        from docmile.service.threads import list_threads

        _refuse_file(doc)
        return list_threads(self._caller, doc)

    @_database_errors
    def undo(self, doc: str, edit_id: str | None = None) -> "ApplyResult":
        """Take back an edit: by default, the newest one still standing."""
        from docmile.service.undo import undo

        _refuse_file(doc)
        return undo(self._caller, doc, edit_id)

    @_database_errors
    def history(self, doc: str) -> "History":
        from docmile.service.history import history

        _refuse_file(doc)
        return history(self._caller, doc)

    def close(self) -> None:
        """Release the database's connections."""
        self._caller.db.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()
