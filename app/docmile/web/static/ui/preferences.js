/** Choices remembered in this browser. Storage is often refused to a frame; then none are. */

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`docmile.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`docmile.${name}`, value);
  } catch {
    // The choice still holds until the page is closed.
  }
}
