/** One document open in the editor: what a script sees of it, and what a person does in it. */

import { buildTab, Text } from "./elements.mjs";

export class Editor {
  range = null;
  cursor = null;

  constructor(json, behaviour) {
    const flat = (tabs) => tabs.flatMap((tab) => [tab, ...flat(tab.childTabs ?? [])]);
    const tabs = flat(json.tabs ?? [{ tabProperties: { tabId: "t.0" }, documentTab: json }]);
    this.tabs = new Map(
      tabs.map((tab) => [tab.tabProperties.tabId, buildTab(tab.documentTab, behaviour)]),
    );
    [this.activeTab] = this.tabs.keys();
    Object.assign(this, { id: json.documentId, behaviour });
  }

  /** What `DocumentApp.getActiveDocument()` returns. */
  get document() {
    return {
      getId: () => this.id,
      getActiveTab: () => this.#tab(this.activeTab),
      getTab: (id) => this.#tab(id),
      setActiveTab: (id) => void Object.assign(this, { activeTab: id, range: null, cursor: null }),
      getSelection: () => this.range && { getRangeElements: () => this.range.map(rangeElement) },
      getCursor: () =>
        this.cursor && {
          getElement: () => this.cursor.element,
          getOffset: () => this.cursor.offset,
        },
      setSelection: (range) => this.#show(range[0].element, { range, cursor: null }),
      setCursor: (cursor) => this.#show(cursor.element, { range: null, cursor }),
    };
  }

  #tab(id) {
    const tab = this.tabs.get(id);
    const documentTab = {
      getBody: () => tab.body,
      getFootnotes: () => tab.footnotes.map((note) => ({ getFootnoteContents: () => note })),
      newPosition: (element, offset) => ({ element, offset }),
      newRange: () => this.#rangeBuilder(),
    };
    return tab ? { getId: () => id, asDocumentTab: () => documentTab } : null;
  }

  #rangeBuilder() {
    const range = [];
    const builder = {
      addElement: (element) => (range.push({ element }), builder),
      addElementsBetween: (first, start, last, end) => {
        const units = first.parent.children.flatMap((child) => child.units);
        const [from, to] = [units.indexOf(first.units[start]), units.indexOf(last.units[end])];
        if (from < 0 || to < from) throw new Error("Invalid range.");
        range.push(...piecesHolding(first.parent, new Set(units.slice(from, to + 1))));
        return builder;
      },
      build: () => range,
    };
    return builder;
  }

  #show(element, state) {
    if (!this.tabs.get(this.activeTab).sections.includes(sectionOf(element))) {
      throw new Error("The element is not in the active tab.");
    }
    Object.assign(this, state);
  }

  #section({ tab, segment }) {
    this.activeTab = tab ?? this.activeTab;
    return this.tabs.get(this.activeTab).sections.find(({ segmentId }) => segmentId === segment);
  }

  /** Drags from one REST index to another, over whatever has been typed between them. */
  select({ start, end, ...place }) {
    const section = this.#section(place);
    const paragraphs = section.all.filter((element) => element.isParagraph);
    const at = (index) => paragraphs.findLastIndex(({ startIndex }) => startIndex <= index);
    const covered = paragraphs.slice(at(start), at(end) + 1);
    const units = covered.flatMap((paragraph) => paragraph.all.flatMap((piece) => piece.units));
    const from = units.findLastIndex(({ index }) => index !== null && index < start) + 1;
    const to = units.findIndex(({ index }) => index !== null && index >= end);
    this.#select(covered, new Set(units.slice(from, to < 0 ? undefined : to)), units[from]);
  }

  /** Selects the first occurrence of some text, seen by the API or not. */
  selectText({ text, ...place }) {
    const piece = this.#section(place).all.find(
      (e) => e instanceof Text && e.getText().includes(text),
    );
    const start = piece.getText().indexOf(text);
    this.#select([piece.parent], new Set(piece.units.slice(start, start + text.length)));
  }

  #select(paragraphs, chosen, unitAfterCursor) {
    if (!chosen.size && paragraphs.length === 1) {
      Object.assign(this, { range: null, cursor: this.#position(paragraphs[0], unitAfterCursor) });
      return;
    }
    const isWhole = (element) =>
      element.all.every(
        (e) =>
          e.units.every((unit) => chosen.has(unit)) && (!e.isParagraph || paragraphs.includes(e)),
      );
    const range = paragraphs.flatMap((paragraph) => {
      const pieces = piecesHolding(paragraph, chosen);
      if (!isWhole(paragraph) || (pieces.length && !this.behaviour.selectsContainers))
        return pieces;
      let element = paragraph;
      while (
        this.behaviour.selectsContainers &&
        element.parent.type.startsWith("TABLE") &&
        isWhole(element.parent)
      ) {
        element = element.parent;
      }
      return [{ element }];
    });
    const distinct = range.filter(({ element }, n) => element !== range[n - 1]?.element);
    Object.assign(this, { range: distinct, cursor: null });
  }

  #position(paragraph, unit) {
    const child =
      paragraph.children.find(({ units }) => units.includes(unit)) ?? paragraph.children.at(-1);
    if (!child) return { element: paragraph, offset: 0 };
    const offset = child.units.includes(unit) ? child.units.indexOf(unit) : child.units.length;
    const atEdge = offset === 0 || offset === child.units.length;
    return child instanceof Text && !(atEdge && this.behaviour.selectsContainers)
      ? { element: child, offset }
      : { element: paragraph, offset: paragraph.getChildIndex(child) + Math.sign(offset) };
  }

  /** Edits that the API has not seen, near a REST index: `type`, `copy`, `copyRow` or `remove`. */
  edit({ kind, index, text, ...place }) {
    const paragraph = this.#section(place).all.findLast(
      (e) => e.isParagraph && e.startIndex <= index,
    );
    const block =
      kind === "copyRow" && paragraph.parent.type === "TABLE_CELL"
        ? paragraph.parent.parent
        : paragraph;
    const siblings = block.parent.children;
    if (kind === "type") {
      const piece = paragraph.children.findLast(
        (e) => e instanceof Text && e.units[0].index <= index,
      );
      const typed = text.split("").map((character) => ({ character, index: null }));
      piece?.units.splice(piece.units.filter((unit) => unit.index < index).length, 0, ...typed);
    } else if (kind !== "remove") {
      const copy = Object.assign(block.duplicate(), { parent: block.parent });
      siblings.splice(siblings.indexOf(block) + 1, 0, copy);
    } else if (siblings[0] !== block && block.getPreviousSibling().isParagraph) {
      siblings.splice(siblings.indexOf(block), 1);
    }
  }

  /** What is selected, or what the cursor has passed in its paragraph, by REST index. */
  get shown() {
    const elements = this.range?.map(({ element }) => element) ?? [this.cursor?.element];
    if (!elements[0]) return null;
    const indexesIn = (element) => element.all.flatMap((e) => e.units.map((unit) => unit.index));
    const units = (this.range ?? []).flatMap(({ element, start, end }) =>
      element.all.flatMap((e) => e.units).slice(start, end === undefined ? end : end + 1),
    );
    const { element, offset } = this.cursor ?? {};
    const paragraph = element?.isParagraph ? element : element?.parent;
    const earlier = paragraph?.children.slice(
      0,
      element === paragraph ? offset : paragraph.getChildIndex(element),
    );
    return {
      tab: this.activeTab,
      segment: sectionOf(elements[0]).segmentId,
      text: units.map((unit) => unit.character).join(""),
      indexes: units.map((unit) => unit.index),
      cursor: this.cursor && {
        paragraph: paragraph.startIndex ?? null,
        passed: [
          ...earlier.flatMap(indexesIn),
          ...(element === paragraph ? [] : indexesIn(element).slice(0, offset)),
        ],
      },
    };
  }

  /** Those of some REST indexes that the editor has something at. */
  visible({ indexes, ...place }) {
    const all = new Set(this.#section(place).all.flatMap((e) => e.units.map((unit) => unit.index)));
    return indexes.filter((index) => all.has(index));
  }
}

function sectionOf(element) {
  return "segmentId" in element ? element : sectionOf(element.parent);
}

function piecesHolding(paragraph, chosen) {
  return paragraph.children.flatMap((element) => {
    const start = element.units.findIndex((unit) => chosen.has(unit));
    const end = element.units.findLastIndex((unit) => chosen.has(unit));
    if (start < 0) return [];
    return end - start + 1 === element.units.length ? { element } : { element, start, end };
  });
}

function rangeElement({ element, start = -1, end = -1 }) {
  return {
    getElement: () => element,
    isPartial: () => start >= 0,
    getStartOffset: () => start,
    getEndOffsetInclusive: () => end,
  };
}
