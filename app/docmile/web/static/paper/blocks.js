/**
 * Paragraphs as HTML. Each becomes one `[data-paragraph]` element whose text is as long as the
 * paragraph's, character for character, so that offsets in one are offsets in the other.
 */

/** @import { CellLayout, ParagraphLayout, RunLayout } from "../api/schema.js" */

import { h, safeUrl } from "../ui/dom.js";
import { t } from "./strings.js";

/** @typedef {[ParagraphLayout, ...ParagraphLayout[]]} Block A paragraph, or all those of a list or a table. */

const HEADINGS = /** @type {const} */ (["h2", "h3", "h4", "h5", "h6", "h6"]);
const UNNAMED = /** @type {const} */ (["image", "hidden", "dropdown"]);
const REGIONS = /** @type {const} */ (["header", "footer", "footnote"]);

/** @type {Record<string, keyof HTMLElementTagNameMap>} */
const MARK_TAGS = {
  bold: "strong",
  italic: "em",
  underline: "u",
  strikethrough: "s",
  superscript: "sup",
  subscript: "sub",
  code: "code",
  "suggested-insertion": "ins",
  "suggested-deletion": "del",
};

/**
 * Divides a tab's paragraphs into the blocks that are drawn, and redrawn, as one.
 *
 * @param {ParagraphLayout[]} paragraphs
 */
export function blocksOf(paragraphs) {
  return consecutive(paragraphs, (paragraph) => paragraph.segment_id ?? holderOf(paragraph, 0));
}

/** @param {Block} block */
export function drawBlock(block) {
  const region = REGIONS.find((kind) => kind === block[0].kind);
  if (!region) return draw(block, 0);
  const { footnote } = block[0];
  if (!footnote) return h("div", { class: "region", "data-label": t(region) }, drawAll(block, 0));
  const label = t("backToText", { number: footnote });
  const back = jump(`note-${footnote}`, `note-${footnote}-mark`, label);
  back.append(footnote);
  return h("div", { class: "region footnote" }, back, h("div", {}, drawAll(block, 0)));
}

/**
 * A link to elsewhere on the sheet, which leaves the address and the browser's history alone.
 *
 * @param {string} id
 * @param {string} targetId
 * @param {string} label
 */
function jump(id, targetId, label) {
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault();
    const target = document.getElementById(targetId);
    target?.scrollIntoView({ block: "center" });
    target?.focus();
  }
  return h("a", { id, href: `#${targetId}`, title: label, "aria-label": label, onclick });
}

/**
 * @param {ParagraphLayout[]} paragraphs
 * @param {number} depth How many tables they are inside.
 * @returns {HTMLElement[]}
 */
function drawAll(paragraphs, depth) {
  const blocks = consecutive(paragraphs, (paragraph) => holderOf(paragraph, depth));
  return blocks.map((block) => draw(block, depth));
}

/**
 * @param {Block} block
 * @param {number} depth
 */
function draw(block, depth) {
  const holder = holderOf(block[0], depth);
  if (holder === null) return drawParagraph(block[0]);
  if (holder === "list") return h("div", { class: "list" }, drawLists(block));
  if (holder === "code") return h("div", { class: "code" }, block.map(drawParagraph));
  return drawTable(block, depth);
}

/**
 * What a paragraph shares with its neighbours: a table's number, a list, code, or nothing.
 *
 * @param {ParagraphLayout} paragraph
 * @param {number} depth
 */
function holderOf({ cells, list_depth, code }, depth) {
  return cells[depth]?.table ?? (list_depth !== null ? "list" : code ? "code" : null);
}

/**
 * Runs of neighbours with the same key. A null key stands alone.
 *
 * @param {ParagraphLayout[]} paragraphs
 * @param {(paragraph: ParagraphLayout) => unknown} keyOf
 */
function consecutive(paragraphs, keyOf) {
  /** @type {Block[]} */
  const runs = [];
  for (const paragraph of paragraphs) {
    const [run, key] = [runs.at(-1), keyOf(paragraph)];
    if (run && key !== null && key === keyOf(run[0])) run.push(paragraph);
    else runs.push([paragraph]);
  }
  return runs;
}

/**
 * @param {Block} block
 * @param {number} depth
 */
function drawTable(block, depth) {
  // Google still lists the empty cells that a merged one covers.
  const covered = new Set();
  /** @param {Block} paragraphs */
  function drawCell(paragraphs) {
    const { row, column, row_span, column_span } = /** @type {CellLayout} */ (
      paragraphs[0].cells[depth]
    );
    const hidden = covered.has(`${row},${column}`) && paragraphs.every(({ text }) => !text);
    for (let down = 0; down < row_span; down++) {
      for (let across = 0; across < column_span; across++)
        covered.add(`${row + down},${column + across}`);
    }
    return h(
      "td",
      { rowspan: row_span, colspan: column_span, hidden },
      drawAll(paragraphs, depth + 1),
    );
  }
  const rows = consecutive(block, ({ cells }) => cells[depth]?.row).map((row) =>
    h("tr", {}, consecutive(row, ({ cells }) => cells[depth]?.column).map(drawCell)),
  );
  return h("div", { class: "table" }, h("table", {}, h("tbody", {}, rows)));
}

/** @param {Block} items */
function drawLists(items) {
  /** @type {HTMLElement[]} */
  const outermost = [];
  /** @type {{list: HTMLElement, depth: number}[]} */
  let open = [];
  for (const item of items) {
    const depth = item.list_depth ?? 0;
    const tag = item.list_number === null ? "ul" : "ol";
    open = open.filter(
      (each) => each.depth < depth || (each.depth === depth && each.list.localName === tag),
    );
    if (open.at(-1)?.depth !== depth) {
      const [list, parent] = [h(tag), open.at(-1)?.list.lastElementChild];
      if (parent) parent.append(list);
      else outermost.push(list);
      open.push({ list, depth });
    }
    open.at(-1)?.list.append(h("li", { value: item.list_number }, drawParagraph(item)));
  }
  return outermost;
}

/** @param {ParagraphLayout} paragraph */
function drawParagraph({ kind, heading_level, alignment, text, runs }) {
  // The page's own h1 is the document's name.
  const tag = (heading_level && text.trim() && HEADINGS[heading_level - 1]) || "p";
  const props = { "data-paragraph": kind, "data-align": alignment, dir: "auto" };
  return h(tag, props, runs.map(drawRun));
}

/** @param {RunLayout} run */
function drawRun(run) {
  const { text, kind, marks, link } = run;
  /** @type {Node | string} */
  let node = kind === "text" ? text.replaceAll("\v", "\n") : drawObject(kind, text);
  node = styled(node, run);
  for (const mark of marks) {
    const tag = MARK_TAGS[mark];
    node = tag ? h(tag, {}, node) : h("span", { class: mark }, node);
  }
  const href = text.trim() && safeUrl(link);
  return href
    ? h("a", { href, target: "_blank", rel: "noreferrer", draggable: "false" }, node)
    : node;
}

/**
 * Black on white is left to the theme, and a link's colour to the page.
 *
 * @param {Node | string} node
 * @param {RunLayout} run
 */
function styled(node, { color, highlight, size, link, marks }) {
  const isOwn = !link && !marks.some((mark) => mark.startsWith("suggested"));
  const looks = Object.entries({
    color: isOwn && color !== "#000000" && color,
    highlight: highlight !== "#ffffff" && highlight,
    size,
  }).filter(([, value]) => value);
  if (!looks.length) return node;
  const element = h("span", { class: looks.map(([name]) => `own-${name}`).join(" ") }, node);
  for (const [name, value] of looks) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * An image, chip or other object: its placeholder stays in the text, unseen, behind a label.
 *
 * @param {string} kind
 * @param {string} placeholder Such as `⟨footnote 2⟩`.
 */
function drawObject(kind, placeholder) {
  const name = placeholder.slice(1, -1).replace(/^footnote /, "");
  const label = UNNAMED.find((each) => each === name);
  const element =
    kind === "footnote"
      ? jump(`note-${name}-mark`, `note-${name}`, t("goToFootnote", { number: name }))
      : h("span", { title: kind === "hidden" && t("hiddenTitle") });
  Object.assign(element.dataset, { object: kind, label: label ? t(label) : name });
  element.append(h("span", { hidden: true }, placeholder));
  return element;
}
