/**
 * Carries the selection over to a newer revision without asking the server. It
 * gives up rather than guess; the server checks the selection's text again in any case.
 */

/** @import { ParagraphLayout, SelectedSpan } from "../api/schema.js" */

/**
 * @param {ParagraphLayout[]} before Their ids count from 1, like those of `after`.
 * @param {ParagraphLayout[]} after
 * @returns {(span: SelectedSpan) => SelectedSpan | null}
 */
export function follower(before, after) {
  const [oldTexts, newTexts] = [before.map(({ text }) => text), after.map(({ text }) => text)];
  const { head, tail } = sharedEnds(oldTexts, newTexts);
  const oldPlaces = placesByText(oldTexts, head, tail);
  const newPlaces = placesByText(newTexts, head, tail);

  /** @param {number} index */
  function newIndex(index) {
    if (index < head) return index;
    if (index >= before.length - tail) return index + after.length - before.length;
    const text = oldTexts[index] ?? "";
    const [was, is] = [oldPlaces.get(text) ?? [], newPlaces.get(text) ?? []];
    if (was.length === 1 && is.length === 1) return is[0];
    const editedInPlace = before.length === after.length && !oldPlaces.has(newTexts[index] ?? "");
    return editedInPlace ? index : undefined;
  }

  return (span) => {
    const [from, to] = [
      before[span.paragraph_id - 1],
      after[newIndex(span.paragraph_id - 1) ?? -1],
    ];
    return from && to ? within(span, from, to) : null;
  };
}

/**
 * The span in a paragraph's new text, if what changed is wholly before, after or inside it.
 *
 * @param {SelectedSpan} span
 * @param {ParagraphLayout} from
 * @param {ParagraphLayout} to
 */
function within({ start, end }, from, to) {
  const [oldText, newText] = [[...from.text], [...to.text]];
  const { head, tail } = sharedEnds(oldText, newText);
  const [changeEnd, growth] = [oldText.length - tail, newText.length - oldText.length];
  const paragraph_id = to.id;
  if (end <= head) return { paragraph_id, start, end };
  if (start >= changeEnd) return { paragraph_id, start: start + growth, end: end + growth };
  const inside = start <= head && changeEnd <= end && start < end + growth;
  return inside ? { paragraph_id, start, end: end + growth } : null;
}

/**
 * How many items two lists share at their start, and how many more at their end.
 *
 * @param {string[]} a
 * @param {string[]} b
 */
function sharedEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return { head, tail };
}

/**
 * Where each text stands, between the ends that did not change.
 *
 * @param {string[]} texts
 * @param {number} head
 * @param {number} tail
 */
function placesByText(texts, head, tail) {
  return Map.groupBy([...texts.keys()].slice(head, texts.length - tail), (index) => texts[index]);
}
