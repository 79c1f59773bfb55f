/** Finds in a diff the words whose meaning may have changed. */

/** @import { DiffPart, Message } from "../api/schema.js" */

/**
 * For each part, the stretches of it that the warnings quote.
 *
 * @param {DiffPart[]} parts
 * @param {Message[]} warnings
 */
export function doubtedStretches(parts, warnings) {
  const oldPhrases = warnings.flatMap(({ old_text }) => old_text || []);
  const newPhrases = warnings.flatMap(({ new_text }) => new_text || []);
  const sides = [stretchesOf(parts, "delete", oldPhrases), stretchesOf(parts, "insert", newPhrases)];
  return parts.map((_, index) => sides.flatMap((side) => side[index] ?? []));
}

/**
 * For each part, where in it some phrases of the old text, or of the new, are. A phrase may run
 * over several parts, and of its occurrences the one that is changed is meant.
 *
 * @param {DiffPart[]} parts
 * @param {"delete" | "insert"} side
 * @param {string[]} phrases
 */
function stretchesOf(parts, side, phrases) {
  let whole = "";
  const placed = parts.map(({ kind, text }) => {
    const start = whole.length;
    if (kind === "keep" || kind === side) whole += text;
    return { kind, start, end: whole.length };
  });
  /** @param {{start: number, end: number}} found */
  const isChanged = (found) =>
    placed.some(
      ({ kind, start, end }) => kind !== "keep" && start <= found.end && found.start <= end,
    );
  const stretches = phrases.flatMap((phrase) => occurrences(phrase, whole).find(isChanged) ?? []);
  return placed.map((part) =>
    part.start === part.end
      ? []
      : stretches.map(({ start, end }) => ({ start: start - part.start, end: end - part.start })),
  );
}

/**
 * @param {string} phrase
 * @param {string} text
 */
function occurrences(phrase, text) {
  const found = [];
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
    found.push({ start: at, end: at + phrase.length });
  }
  return found;
}
