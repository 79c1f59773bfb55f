/** Carries a person's unsaved changes over to a style that was saved elsewhere meanwhile. */

/** @import { HouseStyle } from "../api/schema.js" */

/**
 * `theirs`, with what `mine` added to `base` and without what it removed. Where both changed one
 * entry, both versions stay, for the person to choose. Rows of `mine` stay the same objects.
 *
 * @param {HouseStyle} base
 * @param {HouseStyle} mine
 * @param {HouseStyle} theirs
 * @returns {HouseStyle}
 */
export function merged(base, mine, theirs) {
  const lines = (/** @type {HouseStyle} */ { notes }) => notes.split("\n");
  return {
    accepted: mergedList(base.accepted, mine.accepted, theirs.accepted),
    preferred: mergedList(base.preferred, mine.preferred, theirs.preferred),
    banned: mergedList(base.banned, mine.banned, theirs.banned),
    notes: mergedList(lines(base), lines(mine), lines(theirs)).join("\n"),
    disabled_rules: mergedList(base.disabled_rules, mine.disabled_rules, theirs.disabled_rules),
    dismissed: mergedList(base.dismissed, mine.dismissed, theirs.dismissed),
  };
}

/**
 * @template {string | object} Entry
 * @param {Entry[]} base
 * @param {Entry[]} mine
 * @param {Entry[]} theirs
 */
function mergedList(base, mine, theirs) {
  const [inBase, inMine, inTheirs] = [keys(base), keys(mine), keys(theirs)];
  return [
    ...mine.filter((entry) => inTheirs.has(key(entry)) || !inBase.has(key(entry))),
    ...theirs.filter((entry) => !inBase.has(key(entry)) && !inMine.has(key(entry))),
  ];
}

/** @param {(string | object)[]} entries */
function keys(entries) {
  return new Set(entries.map(key));
}

/**
 * The same for an entry as it was typed and as the server stores it.
 *
 * @param {string | object} entry
 */
function key(entry) {
  /** @type {string[]} */
  const texts = typeof entry === "string" ? [entry] : Object.values(entry);
  return texts.map((text) => text.normalize().trim().replace(/\s+/g, " ")).join("\n");
}
