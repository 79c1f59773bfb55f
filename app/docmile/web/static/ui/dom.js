/** Builds elements. Strings always become text nodes, so nothing is ever parsed as markup. */

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

/**
 * A function under `onclick` and the like is a listener; every other prop is an attribute, left
 * out when false or absent.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * Replaces an element's content. If that removes the focused control, the element takes the focus,
 * so that a keyboard user is not sent back to the top of the page.
 *
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  element.replaceChildren();
  for (const child of children.flat()) if (child) element.append(child);
  if (hadFocus && !element.contains(document.activeElement)) {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * Fills an element only if what it shows has changed, so that focus and a screen reader's place
 * stay put. If a control had the focus, the one that takes its place gets it.
 *
 * @param {HTMLElement} element
 * @param {unknown} facts Everything that the content depends on.
 * @param {() => Child | Child[]} content
 */
export function redraw(element, facts, content) {
  const now = JSON.stringify([facts]);
  if (drawn.get(element) === now) return;
  drawn.set(element, now);
  const focused = controls(element).findIndex((control) => control === document.activeElement);
  fill(element, content());
  controls(element)[focused]?.focus();
}

/** @param {HTMLElement} element */
function controls(element) {
  return /** @type {HTMLElement[]} */ ([...element.querySelectorAll("a, button")]);
}

/**
 * The address, if a link may safely lead there.
 *
 * @param {string | null} address
 */
export function safeUrl(address) {
  if (!address || !URL.canParse(address)) return null;
  const url = new URL(address);
  return ["http:", "https:", "mailto:"].includes(url.protocol) ? url.href : null;
}

let lastId = 0;

/** An id for tying a label or a description to its control. */
export function uniqueId() {
  return `docmile-${++lastId}`;
}
