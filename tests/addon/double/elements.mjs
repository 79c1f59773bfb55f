/**
 * DocumentApp's tree of elements, built from Docs JSON. Only methods that read are here, so a script
 * that changes or paints anything fails. Every unit remembers its REST index, for tests to judge by.
 */

const OBJECTS = {
  dateElement: "DATE",
  equation: "EQUATION",
  footnoteReference: "FOOTNOTE",
  horizontalRule: "HORIZONTAL_RULE",
  inlineObjectElement: "INLINE_IMAGE",
  pageBreak: "PAGE_BREAK",
  person: "PERSON",
  richLink: "RICH_LINK",
};

export class Element {
  /** `units` are `{character, index}`; the index is null for what the API has not seen. */
  constructor(type, units = []) {
    Object.assign(this, { type, units, parent: null });
  }
  getType() {
    return this.type;
  }
  getParent() {
    return this.parent;
  }
  getNextSibling() {
    return this.parent.children[this.parent.getChildIndex(this) + 1] ?? null;
  }
  getPreviousSibling() {
    return this.parent.children[this.parent.getChildIndex(this) - 1] ?? null;
  }
  get isParagraph() {
    return this.type === "PARAGRAPH" || this.type === "LIST_ITEM";
  }
  /** This element and all below it, in reading order. */
  get all() {
    return [this, ...(this.children ?? []).flatMap((child) => child.all)];
  }
  /** A copy that the API has not seen. */
  duplicate() {
    if (this.children) {
      return new Container(
        this.type,
        this.children.map((child) => child.duplicate()),
      );
    }
    return new this.constructor(
      this.type,
      this.units.map((unit) => ({ ...unit, index: null })),
    );
  }
}

export class Text extends Element {
  asText() {
    return this;
  }
  getText() {
    return this.units.map((unit) => unit.character).join("");
  }
}

export class Container extends Element {
  constructor(type, children, more = {}) {
    super(type);
    Object.assign(this, { children }, more);
    for (const child of children) child.parent = this;
  }
  getNumChildren() {
    return this.children.length;
  }
  getChild(index) {
    if (!this.children[index]) throw new Error(`Child index (${index}) is out of range.`);
    return this.children[index];
  }
  getChildIndex(child) {
    return this.children.indexOf(child);
  }
}

/** A tab's body, headers and footers under one root, and its footnotes. */
export function buildTab(tab, behaviour) {
  const section = (type, segmentId, { content = [] }) =>
    new Container(type, blocks(content, behaviour), { segmentId });
  const sections = (type, held = {}) =>
    Object.entries(held).map(([id, segment]) => section(type, id, segment));
  const body = section("BODY_SECTION", null, tab.body);
  const margins = [
    ...sections("HEADER_SECTION", tab.headers),
    ...sections("FOOTER_SECTION", tab.footers),
  ];
  const root = new Container("DOCUMENT", [body, ...margins]);
  const notes = new Map(sections("FOOTNOTE_SECTION", tab.footnotes).map((n) => [n.segmentId, n]));
  const footnotes = body.all.flatMap((element) => notes.get(element.footnoteId) ?? []);
  return { body, footnotes, sections: [...root.children, ...notes.values()] };
}

function blocks(content, behaviour) {
  const holder = (type, inner = []) => new Container(type, blocks(inner, behaviour));
  const row = ({ tableCells }) =>
    new Container(
      "TABLE_ROW",
      tableCells.map((cell) => holder("TABLE_CELL", cell.content)),
    );
  return content.flatMap((block, position) => {
    if (block.paragraph) return paragraph(block, behaviour);
    if (block.table) return new Container("TABLE", block.table.tableRows.map(row));
    if (block.tableOfContents) return holder("TABLE_OF_CONTENTS", block.tableOfContents.content);
    return position > 0 && behaviour.listsSectionBreaks ? new Element("UNSUPPORTED") : [];
  });
}

function paragraph({ paragraph: { elements, bullet }, startIndex = 0, endIndex }, behaviour) {
  const children = [];
  for (const element of elements) {
    const child = element.textRun ? text(element, endIndex, behaviour) : object(element, behaviour);
    const last = children.at(-1);
    if (!child?.units.length) continue;
    if (child instanceof Text && last instanceof Text && !behaviour.splitsTextByStyle) {
      last.units = last.units.concat(child.units);
    } else children.push(child);
  }
  return new Container(bullet ? "LIST_ITEM" : "PARAGRAPH", children, { startIndex });
}

function text({ textRun, startIndex = 0 }, paragraphEnd, behaviour) {
  if (textRun.suggestedDeletionIds && behaviour.hidesSuggestedDeletions) return null;
  const content = behaviour.breaksLinesWithReturn
    ? textRun.content.replaceAll("\v", "\r")
    : textRun.content;
  const units = content
    .split("")
    .map((character, offset) => ({ character, index: startIndex + offset }))
    .filter(({ index }) => index < paragraphEnd - 1)
    .filter(({ character }) => character !== "\ue907" || behaviour.showsHiddenElements);
  return new Text("TEXT", units);
}

function object(element, behaviour) {
  const type = OBJECTS[Object.keys(element).find((key) => key in OBJECTS)];
  if (!type && !behaviour.listsUnsupportedObjects) return null;
  const made = new Element(type ?? "UNSUPPORTED", [
    { character: "\ufffc", index: element.startIndex ?? 0 },
  ]);
  return Object.assign(made, { footnoteId: element.footnoteReference?.footnoteId });
}
