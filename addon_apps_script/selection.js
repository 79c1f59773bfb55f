/** Describes what is selected. The server finds it in the document, and checks it. */

/**
 * @typedef {object} Part Some of a paragraph, in UTF-16 units of its pieces.
 * @property {DocElement} paragraph
 * @property {number} start
 * @property {number} end
 */

/** @returns {Wire.Outcome<Wire.EditorSelection | null>} */
function selection_() {
  const document = DocumentApp.getActiveDocument();
  const range = document.getSelection();
  const cursor = range ? null : document.getCursor();
  if (!range && !cursor) return { value: null };
  const parts = cursor ? partsAt_(cursor) : range.getRangeElements().flatMap(partsOf_);
  const first = parts[0]?.paragraph;
  const last = parts[parts.length - 1]?.paragraph;
  if (!first || !last) return { failure: "SELECTION_UNREADABLE" };
  const { region, sizes } = pathTo_(first);
  /** @param {DocElement | null} paragraph */
  const textOf = (paragraph) => paragraph && piecesOf_(paragraph).join("");
  return {
    value: {
      tab_id: document.getActiveTab().getId(),
      region,
      sizes,
      paragraphs: merged_(parts),
      before: textOf(neighbour_(first, "before")),
      after: textOf(neighbour_(last, "after")),
      cursor: !range,
    },
  };
}

/**
 * @param {GoogleAppsScript.Document.RangeElement} selected
 * @returns {Part[]}
 */
function partsOf_(selected) {
  const element = selected.getElement();
  const paragraphs = paragraphsIn_(element);
  if (paragraphs.length)
    return paragraphs.map((paragraph) => ({ paragraph, start: 0, end: Infinity }));
  const piece = pieceAround_(element);
  if (!piece) return [];
  if (!piece.isText || !selected.isPartial()) return [piece];
  const start = piece.start + selected.getStartOffset();
  return [{ ...piece, start, end: piece.start + selected.getEndOffsetInclusive() + 1 }];
}

/**
 * A position counts characters in a text, and children in anything else.
 *
 * @param {GoogleAppsScript.Document.Position} cursor
 * @returns {Part[]}
 */
function partsAt_(cursor) {
  const [element, offset] = [cursor.getElement(), cursor.getOffset()];
  /** @type {(paragraph: DocElement, start: number) => Part[]} */
  const at = (paragraph, start) => [{ paragraph, start, end: start }];
  if (isParagraph_(element))
    return at(element, piecesOf_(element).slice(0, offset).join("").length);
  const piece = pieceAround_(element);
  if (piece) return at(piece.paragraph, piece.start + (piece.isText ? offset : 0));
  const [paragraph] = paragraphsIn_(childAt_(element, offset) ?? element);
  return paragraph ? at(paragraph, 0) : [];
}

/**
 * The child of a paragraph that is this element or, as an equation may, holds it.
 *
 * @param {DocElement} element
 * @returns {(Part & {isText: boolean}) | null}
 */
function pieceAround_(element) {
  if (regionOf_(element)) return null;
  const paragraph = element.getParent();
  if (!isParagraph_(paragraph)) return pieceAround_(paragraph);
  const pieces = piecesOf_(paragraph).slice(0, paragraph.getChildIndex(element) + 1);
  const end = pieces.join("").length;
  return { paragraph, start: end - (pieces.pop() ?? "").length, end, isText: isText_(element) };
}

/**
 * One entry for each paragraph, though the editor lists its texts and objects one by one.
 *
 * @param {Part[]} parts
 */
function merged_(parts) {
  /** @type {Map<string, Wire.EditorParagraph>} */
  const byPath = new Map();
  for (const { paragraph, start, end } of parts) {
    const { path } = pathTo_(paragraph);
    const known = byPath.get(path.join());
    const text = known?.text ?? piecesOf_(paragraph).join("");
    byPath.set(path.join(), {
      path,
      text,
      start: Math.min(start, known?.start ?? start),
      end: Math.min(Math.max(end, known?.end ?? end), text.length),
    });
  }
  return [...byPath.values()];
}
