"""A throwaway document to try requests on, and short ways to write those requests."""

from typing import Any

from docmile.workspace.docs import Docs
from docmile.workspace.errors import InvalidRequest, NoAccess
from docmile.workspace.transport import ApiJson


def span(start: int, end: int) -> ApiJson:
    return {"startIndex": start, "endIndex": end}


def insert(index: int, text: str) -> ApiJson:
    return {"insertText": {"location": {"index": index}, "text": text}}


def delete(start: int, end: int) -> ApiJson:
    return {"deleteContentRange": {"range": span(start, end)}}


def restyle(start: int, end: int, fields: str = "", **style: Any) -> ApiJson:
    request = {"range": span(start, end), "textStyle": style, "fields": fields or ",".join(style)}
    return {"updateTextStyle": request}


def name_style(index: int, name: str) -> ApiJson:
    style = {"paragraphStyle": {"namedStyleType": name}, "fields": "namedStyleType"}
    return {"updateParagraphStyle": {"range": span(index, index + 1)} | style}


def bullets(start: int, end: int) -> ApiJson:
    request = {"range": span(start, end), "bulletPreset": "BULLET_DISC_CIRCLE_SQUARE"}
    return {"createParagraphBullets": request}


class Scratch:
    """Reads the document back after every write, as raw JSON, so no parser stands in between."""

    def __init__(self, docs: Docs, document_id: str) -> None:
        self._docs = docs
        self._id = document_id
        self.document = docs.get(document_id)

    def start(self, text: str, *requests: ApiJson) -> ApiJson:
        """Make plain ``text`` the whole body, from index 1, and apply ``requests`` to it.

        It is all one batch, because Google allows 60 a minute.
        """
        old_end = self.end
        end = len(text.encode("utf-16-le")) // 2 + 2
        plain = {"range": span(1, end), "paragraphStyle": {"namedStyleType": "NORMAL_TEXT"}}
        return self.write(
            *([delete(1, old_end)] if old_end > 1 else []),
            insert(1, text),
            {"deleteParagraphBullets": {"range": span(1, end)}},
            {"updateParagraphStyle": plain | {"fields": "namedStyleType,indentStart"}},
            restyle(1, end, "*"),
            *requests,
        )

    def write(
        self, *requests: ApiJson, revision: str | None = None, suggest: bool = False
    ) -> ApiJson:
        revision = revision or self.revision
        reply = self._docs.batch_update(self._id, requests, revision, suggest=suggest)
        self.read()
        return reply

    def read(self) -> None:
        self.document = self._docs.get(self._id)

    def refuses(self, *requests: ApiJson) -> bool:
        try:
            self.write(*requests)
        except InvalidRequest:
            return True
        return False

    @property
    def end(self) -> int:
        """The index of the last newline."""
        return int(self.tab["body"]["content"][-1]["endIndex"]) - 1

    @property
    def is_blank(self) -> bool:
        return self.end == 1

    @property
    def revision(self) -> str:
        if "revisionId" not in self.document:
            raise NoAccess("NO_ACCESS.write")
        return str(self.document["revisionId"])

    @property
    def tab(self) -> ApiJson:
        tab: ApiJson = self.document["tabs"][0]["documentTab"]
        return tab

    @property
    def paragraphs(self) -> list[ApiJson]:
        return [each["paragraph"] for each in self.tab["body"]["content"] if "paragraph" in each]

    @property
    def text(self) -> str:
        return "".join(element["textRun"]["content"] for element in self._elements())

    def run(self, index: int) -> ApiJson:
        """The text run that holds an index."""
        run: ApiJson = next(
            each["textRun"] for each in self._elements() if each["endIndex"] > index
        )
        return run

    def style(self, index: int) -> ApiJson:
        return dict(self.run(index).get("textStyle", {}))

    def _elements(self) -> list[ApiJson]:
        return [element for paragraph in self.paragraphs for element in paragraph["elements"]]
