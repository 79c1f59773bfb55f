/** Shows text by selecting it, which leaves the document and its colours as they are. */

/**
 * @param {Wire.EditorTarget} target
 * @returns {Wire.Outcome<null>}
 */
function reveal_(target) {
  const document = DocumentApp.getActiveDocument();
  const active = document.getActiveTab();
  const tab = (target.tab_id ? document.getTab(target.tab_id) : active)?.asDocumentTab();
  const paragraph = tab && paragraphOf_(rootsOf_(tab, target), target);
  if (!paragraph) return { failure: "PLACE_LOST" };
  if (target.tab_id && target.tab_id !== active.getId()) document.setActiveTab(target.tab_id);

  const range = tab.newRange();
  const letters = lettersOf_(paragraph);
  const [first, last] = [letters[target.start], letters[target.end - 1]];
  if (target.whole && childCount_(paragraph)) {
    document.setSelection(range.addElement(paragraph).build());
  } else if (first && last && target.start < target.end) {
    range.addElementsBetween(first.text, first.offset, last.text, last.offset);
    document.setSelection(range.build());
  } else {
    document.setCursor(
      last ? tab.newPosition(last.text, last.offset + 1) : tab.newPosition(paragraph, 0),
    );
  }
  return { value: null };
}

/**
 * @param {GoogleAppsScript.Document.DocumentTab} tab
 * @param {Wire.EditorTarget} target
 * @returns {DocElement[]}
 */
function rootsOf_(tab, { region, footnote }) {
  if (region === "body") return [tab.getBody()];
  if (region === "footnote") {
    return tab
      .getFootnotes()
      .filter((_, number) => number === footnote)
      .map((mark) => mark.getFootnoteContents());
  }
  // `getHeader()` misses those of the first page and of even pages.
  return children_(tab.getBody().getParent()).filter((root) => regionOf_(root) === region);
}

/**
 * The paragraph at the target's path or, if the editor is ahead of the API, the only one like it.
 *
 * @param {DocElement[]} roots
 * @param {Wire.EditorTarget} target
 */
function paragraphOf_(roots, target) {
  /** @param {DocElement | null} element */
  const fits = (element) => element && isParagraph_(element) && wordsOf_(element) === target.text;
  /** @type {(from: DocElement | null, index: number) => DocElement | null} */
  const descend = (from, index) => from && childAt_(from, index);
  const placed = roots.flatMap((root) =>
    target.paths
      .filter(({ blocks }) => blocks === childCount_(root))
      .map(({ path }) => path.reduce(descend, root))
      .filter(fits),
  );
  const found = placed.length ? placed : roots.flatMap(paragraphsIn_).filter(fits);
  return found.length === 1 ? found[0] : null;
}

/** @param {DocElement} paragraph */
function wordsOf_(paragraph) {
  return lettersOf_(paragraph)
    .map(({ unit }) => unit)
    .join("")
    .replace(/[\r\n]/g, "\v");
}

/**
 * Each UTF-16 unit that the server counts as text, with where it is.
 *
 * @param {DocElement} paragraph
 */
function lettersOf_(paragraph) {
  return children_(paragraph)
    .filter(isText_)
    .map((child) => child.asText())
    .flatMap((text) =>
      text
        .getText()
        .split("")
        .map((unit, offset) => ({ unit, text, offset })),
    )
    .filter(({ unit }) => !/[\ufffc\ue000-\uf8ff]/.test(unit));
}
