/** Choices remembered in this browser. Storage is often refused to a frame; then none are. */

/** @typedef {"localStorage" | "sessionStorage"} Lifetime The second ends with the window. */

/** Once someone has left, nothing on their page may store anything again as it closes. */
let forgotten = false;

/**
 * @param {string} name
 * @param {Lifetime} [storage]
 */
export function recall(name, storage = "localStorage") {
  try {
    return window[storage].getItem(`docmile.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @param {Lifetime} [storage]
 */
export function remember(name, value, storage = "localStorage") {
  try {
    if (!forgotten || name === "language") window[storage].setItem(`docmile.${name}`, value);
  } catch {
    // The choice still holds until the page is closed.
  }
}

/**
 * @param {string} name
 * @param {Lifetime} [storage]
 */
export function forget(name, storage = "localStorage") {
  if (recall(name, storage) !== null) window[storage].removeItem(`docmile.${name}`);
}

/** Leaves nothing in this browser for the next person: no choices and no drafts. */
export function forgetAll() {
  forgotten = true;
  try {
    for (const storage of [localStorage, sessionStorage]) {
      const ours = Object.keys(storage).filter((key) => key.startsWith("docmile."));
      for (const key of ours) storage.removeItem(key);
    }
  } catch {
    // Storage that is refused holds nothing.
  }
}
