"""Requests that add or remove a segment: those for tabs, and ``createFootnote``."""

from docmile.importers import JsonDict
from docmile.importers.defaults import empty_body, empty_paragraph, points
from docmile.sandbox.docs.deletion import number_footnotes
from docmile.sandbox.docs.edit import Edit
from docmile.sandbox.docs.insertion import insertion_point, new_look
from docmile.sandbox.docs.load import load_segment, load_tab, new_seam
from docmile.sandbox.docs.model import new_id
from docmile.sandbox.docs.segment import OBJECT
from docmile.sandbox.errors import Invalid


def add_document_tab(edit: Edit, request: JsonDict) -> JsonDict:
    tabs, asked = edit.document.tabs, request.get("tabProperties", {})
    parent = edit.tab(asked["parentTabId"]) if asked.get("parentTabId") else None
    siblings = [tab for tab in tabs if tab.properties.get("parentTabId") == (parent and parent.id)]
    index = asked.get("index", len(siblings))
    if not 0 <= index <= len(siblings):
        raise Invalid(f"The tab index must be between 0 and {len(siblings)}.")
    properties = {"title": f"Tab {len(tabs) + 1}"} | asked | {"tabId": new_id("t."), "index": index}
    if properties["title"] in (tab.properties.get("title") for tab in tabs):
        raise Invalid("Tab title must be unique")
    if parent:
        properties["nestingLevel"] = parent.properties.get("nestingLevel", 0) + 1
    styles = {k: v for k, v in tabs[0].fields.items() if k in ("documentStyle", "namedStyles")}
    later = siblings[index:]
    tab = load_tab(properties, {"body": empty_body()} | styles)
    tabs.insert(tabs.index(later[0]) if later else len(tabs), tab)
    for place, sibling in enumerate(later, index + 1):
        sibling.properties = sibling.properties | {"index": place}
    return {"addDocumentTab": {"tabProperties": properties}}


def delete_tab(edit: Edit, request: JsonDict) -> JsonDict:
    tabs, doomed = edit.document.tabs, edit.tab(request.get("tabId") or "none")
    gone = {doomed.id}
    for tab in tabs:
        gone |= {tab.id} if tab.properties.get("parentTabId") in gone else set()
    if len(gone) == len(tabs):
        raise Invalid("A document must keep one tab.")
    tabs[:] = [tab for tab in tabs if tab.id not in gone]
    parent = doomed.properties.get("parentTabId")
    for index, tab in enumerate(t for t in tabs if t.properties.get("parentTabId") == parent):
        tab.properties = tab.properties | {"index": index}
    return {}


def create_footnote(edit: Edit, request: JsonDict) -> JsonDict:
    where = insertion_point(edit, request)
    tab, body = where.tab, where.segment
    if body is not tab.segments[""]:
        raise Invalid("Footnote references can only be inserted in the body.")
    footnote_id = new_id("kix.")
    note = empty_paragraph(" \n", {"fontSize": points(10)}, lineSpacing=100)
    tab.segments[footnote_id] = load_segment({"footnoteId": footnote_id, "content": [note]})
    look = new_look(edit, where, {}).having(footnoteId=footnote_id)
    reference = look._replace(kind="footnoteReference", seam=new_seam())
    number, offset = body.find(where.start)
    body.replace(number, 1, [body.blocks[number].spliced(offset, offset, OBJECT, (reference,))])
    number_footnotes(tab)
    return {"createFootnote": {"footnoteId": footnote_id}}
