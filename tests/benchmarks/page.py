"""How the web app responds on a long document: the CPU time of the browser's main thread."""

import random
import tempfile
from statistics import median

from docmile.sandbox import Sandbox
from tests.support.browser import opened_page, running_browser
from tests.support.panel import DocumentPage, sign_in
from tests.support.web import running_web

PAGE_CHARACTERS = 3_000
SIZES = (10, 100, 300)
REPEATS = 5
TARGET_MS = 100
VOCABULARY = "the board agreed that each member will review a report before next meeting"


def markdown(pages):
    """Headings, styled prose, lists and tables, with a few numbered items to find and change."""
    chance, words = random.Random(pages), VOCABULARY.split()

    def prose(count):
        return " ".join(chance.choices(words, k=count)).capitalize()

    def section(number):
        paragraphs = (f"{prose(30)} **{prose(3)}** {prose(20)}." for _ in range(4))
        items = "\n".join(f"- {prose(10)}." for _ in range(3))
        table = f"| {prose(2)} | {prose(2)} |\n|---|---|\n| {prose(5)} | {prose(5)} |"
        return "\n\n".join([f"## Section {number}", *paragraphs, items, table])

    sections = [section(number) for number in range(pages * PAGE_CHARACTERS // len(section(0)))]
    for number in range(REPEATS):
        sections[len(sections) * number // REPEATS] += f"\n\nItem{number} is pending."
    return "\n\n".join(sections)


class Meter:
    def __init__(self, page):
        self.page = page
        self.session = page.context.new_cdp_session(page)
        self.session.send("Performance.enable", {"timeDomain": "threadTicks"})
        self.samples = {}

    def measure(self, name, action):
        before = self._milliseconds()
        result = action()
        self.samples.setdefault(name, []).append(self._milliseconds() - before)
        return result

    def _milliseconds(self):
        """Read once the next frame is drawn."""
        self.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
        metrics = self.session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")


def work_on(document, meter, number):
    """Select an item, change it, go to the change and accept it."""
    page = document.page
    line = page.get_by_text(f"Item{number} is pending.").element_handle()
    select = "line => getSelection().selectAllChildren(line)"
    meter.measure("select a paragraph", lambda: line.evaluate(select))
    document.box.focus()
    meter.measure("type a letter", lambda: page.keyboard.type("a"))
    desk = page.locator(".desk").element_handle()
    meter.measure("scroll a screen", lambda: desk.evaluate("desk => desk.scrollBy(0, 700)"))

    turn = document.ask('Change "pending" to "done"')
    link = turn.get_by_role("link").element_handle()
    meter.measure("go to a change", lambda: link.evaluate("link => link.click()"))
    page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")

    accept = turn.get_by_role("button", name="Accept").element_handle()
    press = """(button) => new Promise((done) => {
      new MutationObserver(() => done()).observe(button.closest("li"), { childList: true });
      button.click();
    })"""
    meter.measure("accept it and redraw", lambda: accept.evaluate(press))
    assert page.get_by_text(f"Item{number} is done.").count()


def costs(browser, web, pages):
    document_id = web.google.add_markdown(markdown(pages), title=f"{pages} pages")
    with opened_page(browser) as page:
        page.set_default_timeout(180_000)
        sign_in(page, web)
        meter = Meter(page)
        document = meter.measure("open", lambda: DocumentPage(page, web, document_id))
        for number in range(REPEATS):
            work_on(document, meter, number)
        return {name: median(samples) for name, samples in meter.samples.items()}


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        Sandbox() as google,
        running_web(google, home=home) as web,
        running_browser() as browser,
    ):
        results = {pages: costs(browser, web, pages) for pages in SIZES}
    print(f"Main-thread CPU in ms. Target at 100 pages: under {TARGET_MS} for all but opening.")
    print(f"{'':22}" + "".join(f"{pages:>6} pages" for pages in SIZES) + "    100 ÷ 10")
    for name in results[10]:
        figures = "".join(f"{results[pages][name]:12.0f}" for pages in SIZES)
        print(f"{name:22}{figures}{results[100][name] / results[10][name]:12.1f}")


if __name__ == "__main__":
    main()
