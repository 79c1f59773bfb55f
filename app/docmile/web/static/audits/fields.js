/** The groups and choices of a form, and its state as a draft. */

/** @import { Child, Props } from "../ui/dom.js" */

import { h, uniqueId } from "../ui/dom.js";

/**
 * @param {string} legend
 * @param {...Child} children
 */
export function group(legend, ...children) {
  return h("fieldset", { class: "card stack" }, h("legend", {}, legend), ...children);
}

/**
 * A check box or a radio button, with a line that explains it.
 *
 * @param {string} label
 * @param {string} hint
 * @param {Props} props
 */
export function choice(label, hint, props) {
  const id = uniqueId();
  const names = { "aria-labelledby": id, "aria-describedby": `${id}-hint` };
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", ...names, ...props }),
    h("span", {}, h("strong", { id }, label), h("span", { class: "hint", id: `${id}-hint` }, hint)),
  );
}

/** @param {HTMLFormElement} form */
export function controlsOf(form) {
  return /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
}

/**
 * @param {HTMLInputElement} control
 * @returns {[key: string, state: string | boolean]}
 */
function stateOf({ type, name, value, checked }) {
  return type === "checkbox" || type === "radio" ? [`${name}=${value}`, checked] : [name, value];
}

/**
 * @param {HTMLFormElement} form
 * @param {string | null} draft
 */
export function restore(form, draft) {
  const states = new Map(JSON.parse(draft ?? "[]"));
  for (const control of controlsOf(form)) {
    const state = states.get(stateOf(control)[0]);
    if (typeof state === "boolean") control.checked = state;
    else if (typeof state === "string") control.value = state;
  }
}

/** @param {HTMLFormElement} form */
export function draftOf(form) {
  return JSON.stringify(controlsOf(form).map(stateOf));
}

/**
 * Shows a field, or hides it and excuses it from validation.
 *
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {boolean} wanted
 */
export function offer(control, wanted) {
  control.disabled = !wanted;
  control.parentElement?.toggleAttribute("hidden", !wanted);
}
