"""Drives the assistant panel and the web app's pages as a person would, in English."""

import pytest

from tests.support.web import USER

_SELECT = """([first, last]) => {
  const sheet = document.querySelector(".sheet");
  const point = (text, atEnd) => {
    const walker = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(text));
    return [walker.currentNode, walker.currentNode.data.indexOf(text) + (atEnd ? text.length : 0)];
  };
  getSelection().setBaseAndExtent(...point(first, false), ...point(last, true));
}"""
_PAINTED = """name => [...(CSS.highlights.get(name) ?? [])].map((painted) => {
  const range = new Range();
  range.setStart(painted.startContainer, painted.startOffset);
  range.setEnd(painted.endContainer, painted.endOffset);
  return range.toString();
})"""


class PanelDriver:
    """The panel in a page or a frame."""

    def __init__(self, page):
        self.page = page
        self.chip = page.locator(".chip")
        self.box = page.get_by_role("textbox", name="Instruction")
        self.turns = page.locator(".turn")

    def send(self, instruction):
        """Returns the new turn, which may still be under way."""
        turn = self.turns.nth(self.turns.count())
        self.box.fill(instruction)
        self.box.press("Enter")
        return turn

    def ask(self, instruction):
        """Returns the new turn once it has ended."""
        turn = self.send(instruction)
        turn.and_(self.page.locator("[aria-busy=false]")).wait_for()
        return turn

    def choose(self, name):
        """Sets a switch: ``Edit`` or ``Chat``, ``Assistant`` or ``History``."""
        self.page.get_by_role("radio", name=name).check()


class DocumentPage(PanelDriver):
    """The web app, showing one document of the sandbox."""

    def __init__(self, page, web, document_id):
        super().__init__(page)
        self.web, self.id = web, document_id
        self.sheet = page.get_by_role("region", name="Document", exact=True).locator(".sheet")
        page.goto(f"{web.url}/d/{document_id}")
        self.box.wait_for()

    def select(self, first, last=None):
        """From the start of one piece of text to the end of another."""
        self.page.evaluate(_SELECT, [first, last or first])
        self.page.locator(".chip.some", has_text=first).wait_for()

    def click_on(self, text):
        """With the mouse, on those very words."""
        self.page.evaluate(_SELECT, [text, text])
        box = self.page.evaluate("getSelection().getRangeAt(0).getBoundingClientRect().toJSON()")
        self.page.evaluate("getSelection().removeAllRanges()")
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def painted(self, name):
        """The pieces of text coloured as ``selection``, ``error``, ``change``, ``revealed``…"""
        return self.page.evaluate(_PAINTED, name)

    def stored_text(self):
        """The document as Google now has it."""
        from tests.support.snapshots import texts

        return "\n".join(texts(self.web.google.document(self.id)))


def row(turn, text):
    return turn.get_by_role("listitem").filter(has_text=text)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def consent(page, link):
    page.get_by_role("link", name=link).click()
    page.get_by_role("radio", name=USER).check()
    press(page, "Allow")


def sign_in(page, web, **account):
    """Gives the page a session without going through the consent page."""
    cookies = web.sign_in(**account).cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": web.url} for n, v in cookies])


@pytest.fixture
def open_document(new_page, make_web, google):
    """``open_document(markdown_or_json, **settings)``; ``window`` takes the context's options."""

    def open_(content, *, title="Minutes", window=None, **settings):
        page, web = new_page(**window or {}), make_web(**settings)
        sign_in(page, web)
        if isinstance(content, str):
            return DocumentPage(page, web, google.add_markdown(content, title=title))
        return DocumentPage(page, web, google.add_document(content))

    return open_
