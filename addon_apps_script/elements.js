/** Walks the editor's tree of elements. Nothing in the add-on changes it. */

/** @typedef {GoogleAppsScript.Document.Element} DocElement */
/** @typedef {GoogleAppsScript.Document.ContainerElement} DocContainer */

/** Stands for a child of a paragraph that is not text: an image, a chip, a footnote's mark. */
const OBJECT = "\ufffc";

/** @param {DocElement} element */
function isText_(element) {
  return element.getType() === DocumentApp.ElementType.TEXT;
}

/** @param {DocElement} element */
function isParagraph_(element) {
  const { PARAGRAPH, LIST_ITEM } = DocumentApp.ElementType;
  return [PARAGRAPH, LIST_ITEM].includes(element.getType());
}

/**
 * What an element is the root of, if anything.
 *
 * @param {DocElement} element
 * @returns {Wire.Region | null}
 */
function regionOf_(element) {
  const types = DocumentApp.ElementType;
  const type = element.getType();
  if (type === types.BODY_SECTION) return "body";
  if (type === types.HEADER_SECTION) return "header";
  if (type === types.FOOTER_SECTION) return "footer";
  return type === types.FOOTNOTE_SECTION ? "footnote" : null;
}

/**
 * @param {DocElement} element
 * @returns {DocContainer | null}
 */
function asContainer_(element) {
  return "getNumChildren" in element ? /** @type {DocContainer} */ (element) : null;
}

/** @param {DocElement} element */
function childCount_(element) {
  return asContainer_(element)?.getNumChildren() ?? 0;
}

/**
 * @param {DocElement} element
 * @param {number} index
 */
function childAt_(element, index) {
  return index < childCount_(element) ? (asContainer_(element)?.getChild(index) ?? null) : null;
}

/** @param {DocElement} element */
function children_(element) {
  const container = asContainer_(element);
  if (!container) return [];
  return Array.from({ length: container.getNumChildren() }, (_, index) =>
    container.getChild(index),
  );
}

/**
 * @param {DocElement} element
 * @returns {DocElement[]} In reading order; a paragraph holds itself.
 */
function paragraphsIn_(element) {
  return isParagraph_(element) ? [element] : children_(element).flatMap(paragraphsIn_);
}

/**
 * The text of each child of a paragraph. `getText()` on the whole would hide where its objects are.
 *
 * @param {DocElement} paragraph
 */
function piecesOf_(paragraph) {
  return children_(paragraph).map((child) => (isText_(child) ? child.asText().getText() : OBJECT));
}

/**
 * The child indexes from an element's region down to it, and how many children each step has.
 *
 * @param {DocElement} element
 */
function pathTo_(element) {
  const path = [];
  const sizes = [];
  let root = element;
  let region;
  while (!(region = regionOf_(root))) {
    const parent = root.getParent();
    path.unshift(parent.getChildIndex(root));
    sizes.unshift(parent.getNumChildren());
    root = parent;
  }
  return { region, path, sizes };
}

/**
 * The paragraph just before or after an element in reading order, into and out of tables.
 *
 * @param {DocElement} element
 * @param {"before" | "after"} side
 * @returns {DocElement | null}
 */
function neighbour_(element, side) {
  if (regionOf_(element)) return null;
  const sibling = side === "before" ? element.getPreviousSibling() : element.getNextSibling();
  if (!sibling) return neighbour_(element.getParent(), side);
  let inner = sibling;
  while (!isParagraph_(inner)) {
    const child = childAt_(inner, side === "before" ? Math.max(childCount_(inner) - 1, 0) : 0);
    if (!child) return neighbour_(inner, side);
    inner = child;
  }
  return inner;
}
