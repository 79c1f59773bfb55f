/** Choices remembered in this browser. Storage is often refused to a frame; then none are. */

/** @typedef {"localStorage" | "sessionStorage"} Lifetime The second ends with the window. */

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
    window[storage].setItem(`docmile.${name}`, value);
  } catch {
    // The choice still holds until the page is closed.
  }
}
