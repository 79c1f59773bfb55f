"""How documents are shown: faithfully, and never as markup."""

from playwright.sync_api import expect

from tests.support.corpus import RECORDED

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script><b>&amp;</b>'

RICH = """# Plan

Some **bold**, *slanted* and [linked](https://example.org/a) words.

1. First
   - Inner
2. Second

| Item | Price |
|---|---|
| Tea | 3 |
"""

# Draws every tab, and returns the paragraphs whose text or offsets do not come back as they were.
MISDRAWN = """async (layout) => {
  const { Sheet } = await import("/static/paper/sheet.js");
  const sheet = new Sheet();
  document.body.append(sheet.element);
  const wrong = layout.tabs.flatMap((tab) => {
    const paragraphs = layout.paragraphs.filter(({ tab_id }) => tab_id === tab.id);
    sheet.show(paragraphs);
    return paragraphs.filter(({ id, text }) => {
      if (sheet.line(id)?.textContent !== text.replaceAll("\\v", "\\n")) return true;
      if (!text) return false;
      const end = [...text].length;
      const span = { paragraph_id: id, start: end >> 1, end };
      const [range, drawn] = [new Range(), sheet.rangeOf(span)];
      range.setStart(drawn.startContainer, drawn.startOffset);
      range.setEnd(drawn.endContainer, drawn.endOffset);
      return JSON.stringify(sheet.spansOf(range)) !== JSON.stringify([span]);
    });
  });
  sheet.element.remove();
  return wrong.map(({ id }) => id);
}"""


def test_headings_lists_tables_and_emphasis_keep_their_meaning(open_document):
    sheet = open_document(RICH).sheet
    expect(sheet.get_by_role("heading")).to_have_text("Plan")
    expect(sheet.locator("p").first.locator("strong, em")).to_have_text(["bold", "slanted"])
    expect(sheet.get_by_role("link")).to_have_attribute("href", "https://example.org/a")
    expect(sheet.locator("ol > li > p")).to_have_text(["First", "Second"])
    expect(sheet.locator("ul > li")).to_have_text("Inner")
    expect(sheet.get_by_role("row").last.get_by_role("cell")).to_have_text(["Tea", "3"])


def test_every_recorded_paragraph_is_drawn_with_its_own_offsets(page, web, google, load_recorded):
    page.goto(web.url)
    client = web.bearer()
    for path in RECORDED:
        document = google.add_document(load_recorded(path.stem))
        layout = client.get(f"/api/v1/documents/{document}/layout").text
        assert page.evaluate(f"json => ({MISDRAWN})(JSON.parse(json))", layout) == [], path.stem


def test_a_highlight_in_another_tab_opens_that_tab(open_document):
    from docmile.importers import text_document

    content, annex = text_document("Nothing of note."), text_document("We will recieve it.")
    annex["tabs"][0]["tabProperties"] |= {"tabId": "t.annex", "title": "Annex", "index": 1}
    content["tabs"] += annex["tabs"]
    document = open_document(content)
    expect(document.sheet).to_have_text("Nothing of note.")
    document.ask("Are there any mistakes?").get_by_role("link").click()
    expect(document.page.get_by_role("button", name="Annex")).to_have_attribute(
        "aria-current", "page"
    )
    assert document.painted("revealed") == ["recieve"]


def test_html_stays_text_in_documents_titles_links_and_model_output(
    open_document, google, model_server
):
    from docmile.importers import text_document

    model_server.queue(
        f"{MARKUP} [[§1]]",
        {"changes": [{"paragraph_id": 2, "new_text": f"Second {MARKUP}"}]},
    )
    content = text_document(f"{MARKUP}\nSecond", title=MARKUP)
    first_run = content["tabs"][0]["documentTab"]["body"]["content"][1]["paragraph"]["elements"][0]
    first_run["textRun"]["textStyle"] = {"link": {"url": " JavaScript:document.title=1"}}
    document = open_document(content, **model_server.settings("openai"))
    page, intruders = document.page, document.page.locator("body :is(img, script, b)")

    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(document.sheet.locator("p").first).to_have_text(MARKUP)
    expect(document.sheet.locator("a")).to_have_count(0)
    expect(document.ask(f"What is {MARKUP}?").locator(".answer")).to_contain_text(MARKUP)
    document.select("Second")
    turn = document.ask("Rewrite it")
    expect(turn.locator(".diff")).to_contain_text(MARKUP)
    turn.get_by_role("button", name="Confirm").click()
    expect(turn).to_contain_text("1 change applied.")
    document.choose("History")
    expect(page.locator(".entry")).to_contain_text(MARKUP)
    expect(intruders).to_have_count(0)
    expect(page).to_have_title(f"{MARKUP} · Docmile")

    page.goto(document.web.url)
    expect(page.locator(".recent")).to_contain_text(MARKUP)
    expect(intruders).to_have_count(0)


def test_an_edit_to_a_long_document_redraws_one_paragraph_and_keeps_the_place(open_document):
    lines = [f"Point {number} was noted without remark." for number in range(300)]
    lines[150] = "We will recieve it."
    document = open_document("\n\n".join(lines))
    turn = document.ask("Fix the mistakes")
    turn.get_by_role("link").click()
    document.sheet.evaluate("sheet => [...sheet.children].forEach((p) => (p.dataset.old = ''))")
    with document.page.expect_response("**/state") as update:
        turn.get_by_role("button", name="Accept").click()
    assert len(update.value.json()["layout"]["paragraphs"]) < len(lines) / 3
    expect(document.sheet.locator("p:not([data-old])")).to_have_text(["We will receive it."])
    expect(document.sheet.get_by_text("We will receive it.")).to_be_in_viewport()


def test_on_a_phone_nothing_overflows_and_the_panel_folds_away(open_document, assert_accessible):
    phone = {"viewport": {"width": 320, "height": 640}}
    document = open_document(f"{RICH}\nWe will recieve {'it' * 100}.", window=phone)
    page = document.page
    document.ask("Are there any mistakes?")
    for part in ("html", "main", ".desk", ".conversation .feed"):
        assert page.locator(part).evaluate("part => part.scrollWidth <= part.clientWidth"), part
    assert_accessible(page)
    page.get_by_role("button", name="Show or hide the assistant").click()
    expect(document.box).to_be_hidden()


def test_footnotes_are_numbered_and_linked_and_unreadable_chips_are_labelled(
    open_document, google, load_recorded
):
    document = open_document(load_recorded("child-tabs-chips-code-suggestions"))
    page = document.page
    layout = document.web.bearer().get(f"/api/v1/documents/{document.id}/layout").json()
    chip = next(p for p in layout["paragraphs"] if p["text"].startswith("Status Chip"))
    page.goto(f"{page.url.partition('?')[0]}?tab={chip['tab_id']}")
    label = document.sheet.locator("[data-paragraph]", has_text="Status Chip").locator(
        "[data-object]"
    )
    expect(label).to_be_visible()
    expect(label).to_have_attribute("data-label", "chip")

    noted = google.add_text("\n".join(["Filler."] * 60))
    google.edit(noted, [{"createFootnote": {"location": {"index": index}}} for index in (16, 8)])
    page.goto(f"{document.web.url}/d/{noted}")
    expect(document.sheet.locator(".footnote > a")).to_have_text(["1", "2"])
    mark = document.sheet.get_by_role("link", name="Footnote 2", exact=True)
    mark.click()
    expect(document.sheet.get_by_role("link", name="text of footnote 2")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(mark).to_be_focused()


def test_colours_sizes_and_alignment_are_drawn(open_document, google, assert_accessible):
    document = open_document("Urgent notice")
    first_word = {"startIndex": 1, "endIndex": 7}
    style = {
        "foregroundColor": {"color": {"rgbColor": {"red": 0.6}}},
        "backgroundColor": {"color": {"rgbColor": {"red": 1, "green": 1}}},
        "fontSize": {"magnitude": 22, "unit": "PT"},
    }
    centre = {"paragraphStyle": {"alignment": "CENTER"}, "fields": "alignment"}
    restyle = {"textStyle": style, "fields": ",".join(style)}
    requests = {"updateTextStyle": restyle, "updateParagraphStyle": centre}
    google.edit(
        document.id, [{name: each | {"range": first_word}} for name, each in requests.items()]
    )
    document.page.get_by_role("button", name="Load the latest version").click()
    word = document.sheet.get_by_text("Urgent", exact=True)
    expect(word).to_have_css("color", "rgb(153, 0, 0)")
    expect(word).to_have_css("background-color", "rgb(255, 255, 0)")
    expect(word).to_have_css("font-size", "34px")
    expect(word).to_have_css("text-align", "center")
    assert_accessible(document.page)


def test_comment_threads_open_from_the_margin_beside_their_text(
    open_document, google, assert_accessible
):
    document = open_document("First remark.\n\nSecond remark.\n\nThird remark.")
    comment = {"range": {"startIndex": 15, "endIndex": 21}, "content": MARKUP}
    google.edit(document.id, [{"insertComment": comment}])
    document.page.get_by_role("button", name="Load the latest version").click()
    marker = document.page.get_by_label("1 comment")
    marker.click()
    expect(document.page.locator(".threads p")).to_have_text(MARKUP)
    assert document.painted("comment") == ["Second"]
    line = document.sheet.get_by_text("Second remark.")
    assert abs(marker.bounding_box()["y"] - line.bounding_box()["y"]) < 2
    assert_accessible(document.page)
    document.page.keyboard.press("Escape")
    expect(document.page.locator(".threads")).to_be_hidden()
